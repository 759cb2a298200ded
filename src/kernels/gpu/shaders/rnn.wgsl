fn compute(at: u32) {
    state[at] = safe_tanh(x[at] + h[at]);
}
