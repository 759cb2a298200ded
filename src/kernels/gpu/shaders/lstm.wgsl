fn compute(at: u32) {
    let size = sizes[1];
    let i = at / size * 4u * size + at % size;
    let f = i + size;
    let g = f + size;
    let o = g + size;
    gates[i] = sigmoid(x[i] + h[i]);
    gates[f] = sigmoid(x[f] + h[f]);
    gates[g] = safe_tanh(x[g] + h[g]);
    gates[o] = sigmoid(x[o] + h[o]);
    cell[at] = gates[f] * last[at] + gates[i] * gates[g];
    state[at] = gates[o] * safe_tanh(cell[at]);
}
