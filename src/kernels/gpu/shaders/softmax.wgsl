// Each thread sums its row again. A row is one sentence, so that is cheaper than a second dispatch.
fn compute(at: u32) {
    let start = at - at % sizes[1];
    let end = start + sizes[1];
    var most = scores[start];
    for (var j = start; j < end; j++) {
        most = max(most, scores[j]);
    }
    var total = 0.0;
    for (var j = start; j < end; j++) {
        total += exp(scores[j] - most);
    }
    weights[at] = exp(scores[at] - most) / total;
}
