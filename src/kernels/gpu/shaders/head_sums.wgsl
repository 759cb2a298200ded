// The sizes are the length, the heads, a head's units, and each query's sequence.
fn compute(at: u32) {
    let positions = sizes[1];
    let width = sizes[2] * sizes[3];
    let row = at / sizes[3] * positions;
    let first = sizes[4u + at / width] * positions * width + at % width;
    var sum = 0.0;
    for (var j = 0u; j < positions; j++) {
        sum += weights[row + j] * values[first + j * width];
    }
    sums[at] = sum;
}
