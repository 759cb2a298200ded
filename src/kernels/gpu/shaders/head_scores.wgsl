// The sizes are the length, the heads, a head's units, the divisor's bits, and each query's sequence.
fn compute(at: u32) {
    let heads = sizes[2];
    let size = sizes[3];
    let row = at / sizes[1];
    let key = ((sizes[5u + row / heads] * sizes[1] + at % sizes[1]) * heads + row % heads) * size;
    var sum = 0.0;
    for (var unit = 0u; unit < size; unit++) {
        sum += queries[row * size + unit] * keys[key + unit];
    }
    scores[at] = sum / bitcast<f32>(sizes[4]);
}
