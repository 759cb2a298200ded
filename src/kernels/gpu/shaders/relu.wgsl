fn compute(at: u32) {
    y[at] = max(x[at], 0.0);
}
