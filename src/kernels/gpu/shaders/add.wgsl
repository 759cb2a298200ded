fn compute(at: u32) {
    y[at] = a[at] + b[at % sizes[1]];
}
