// WGSL has no erf. This is formula 7.1.26 of Abramowitz and Stegun, which is within 1.5e-7 of it.
fn compute(at: u32) {
    let z = abs(x[at]) * 0.70710678;
    let t = 1.0 / (1.0 + 0.3275911 * z);
    let series = 0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429)));
    let tail = 0.5 * t * series * exp(-z * z);
    y[at] = x[at] * select(1.0 - tail, tail, x[at] < 0.0);
}
