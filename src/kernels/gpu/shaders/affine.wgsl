// y = W x + b
fn compute(at: u32) {
    let output = at % sizes[1];
    let columns = sizes[2];
    let row = at / sizes[1] * columns;
    var sum = 0.0;
    for (var column = 0u; column < columns; column++) {
        sum += weight[output * columns + column] * x[row + column];
    }
    y[at] = sum + select(0.0, bias[output], sizes[3] == 1u);
}
