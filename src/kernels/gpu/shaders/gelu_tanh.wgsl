fn compute(at: u32) {
    let value = x[at];
    y[at] = 0.5 * value * (1.0 + safe_tanh(0.7978846 * value * (1.0 + 0.044715 * value * value)));
}
