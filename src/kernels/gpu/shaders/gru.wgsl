fn compute(at: u32) {
    let size = sizes[1];
    let r = at / size * 3u * size + at % size;
    let z = r + size;
    let n = z + size;
    gates[r] = sigmoid(x[r] + h[r]);
    gates[z] = sigmoid(x[z] + h[z]);
    gates[n] = safe_tanh(x[n] + gates[r] * h[n]);
    state[at] = (1.0 - gates[z]) * gates[n] + gates[z] * last[at];
}
