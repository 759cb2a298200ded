// The sizes are the width of a row, and then which rows to take.
fn compute(at: u32) {
    let width = sizes[1];
    rows[at] = table[sizes[2u + at / width] * width + at % width];
}
