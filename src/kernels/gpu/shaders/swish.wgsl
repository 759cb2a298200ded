fn compute(at: u32) {
    y[at] = x[at] * sigmoid(x[at]);
}
