// The sum over j of weight j times vector j.
fn compute(at: u32) {
    let size = sizes[2];
    let start = at / size * sizes[1];
    var sum = 0.0;
    for (var j = start; j < start + sizes[1]; j++) {
        sum += weights[j] * vectors[j * size + at % size];
    }
    sums[at] = sum;
}
