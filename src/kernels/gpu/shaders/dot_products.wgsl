// query · key
fn compute(at: u32) {
    let size = sizes[2];
    let row = at / sizes[1] * size;
    var sum = 0.0;
    for (var unit = 0u; unit < size; unit++) {
        sum += query[row + unit] * keys[at * size + unit];
    }
    products[at] = sum;
}
