fn compute(at: u32) {
    y[at] = clamp(x[at] / 6.0 + 0.5, 0.0, 1.0);
}
