// The sizes are the channels, the image's side, and the window's size, stride and stops.
fn compute(at: u32) {
    let channels = sizes[1];
    let side = sizes[2];
    let size = sizes[3];
    let stop = at / channels;
    var sum = 0.0;
    for (var tap = 0u; tap < size * size; tap++) {
        // Before the first pixel these wrap around, and so are past the last.
        let row = stop / sizes[5] * sizes[4] + tap / size - size / 2u;
        let column = stop % sizes[5] * sizes[4] + tap % size - size / 2u;
        if row < side && column < side {
            sum += x[(row * side + column) * channels + at % channels] * filters[tap * channels + at % channels];
        }
    }
    y[at] = sum;
}
