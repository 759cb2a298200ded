// A thread norms one row. The sizes are a row's width, whether this is layer norm, and epsilon's bits.
fn compute(row: u32) {
    let size = sizes[1];
    let start = row * size;
    let centred = f32(sizes[2]);
    var total = 0.0;
    for (var unit = 0u; unit < size; unit++) {
        total += x[start + unit];
    }
    let mean = centred * total / f32(size);
    var squares = 0.0;
    for (var unit = 0u; unit < size; unit++) {
        squares += (x[start + unit] - mean) * (x[start + unit] - mean);
    }
    let factor = inverseSqrt(squares / f32(size) + bitcast<f32>(sizes[3]));
    for (var unit = 0u; unit < size; unit++) {
        y[start + unit] = (x[start + unit] - mean) * factor * gain[unit] + centred * bias[unit];
    }
}
