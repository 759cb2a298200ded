fn compute(at: u32) {
    y[at] = safe_tanh(x[at]);
}
