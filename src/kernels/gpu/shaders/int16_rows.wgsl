// The sizes are the matrix's shape, and then which rows to take.
fn compute(at: u32) {
    let row = sizes[3u + at / sizes[2]];
    let column = at % sizes[2];
    let pair = words[column / 8u * sizes[1] + row][column % 8u / 2u];
    y[at] = f32(extractBits(bitcast<i32>(pair), column % 2u * 16u, 16u)) * scales[row];
}
