// y = W x + b. A thread makes one output for up to four rows of x, and loads eight weights at a time.

// Past the row's end the weights are 0, and the last input stands in.
fn four(first: u32, last: u32) -> vec4<f32> {
    let at = min(first + vec4(0u, 1u, 2u, 3u), vec4(last));
    return vec4(x[at.x], x[at.y], x[at.z], x[at.w]);
}

fn product(even: vec4<f32>, odd: vec4<f32>, row: u32, column: u32) -> f32 {
    let first = row * sizes[2] + column;
    let last = (row + 1u) * sizes[2] - 1u;
    return dot(vec4(even.x, odd.x, even.y, odd.y), four(first, last))
        + dot(vec4(even.z, odd.z, even.w, odd.w), four(first + 4u, last));
}

fn compute(at: u32) {
    let outputs = sizes[1];
    let output = at % outputs;
    let row = at / outputs * 4u;
    let rows = min(4u, sizes[3] - row);
    var sums = vec4(0.0);
    for (var column = 0u; column < sizes[2]; column += 8u) {
        let pairs = words[column / 8u * outputs + output];
        let even = vec4<f32>(bitcast<vec4<i32>>(pairs << vec4(16u)) >> vec4(16u));
        let odd = vec4<f32>(bitcast<vec4<i32>>(pairs) >> vec4(16u));
        sums.x += product(even, odd, row, column);
        if rows > 1u { sums.y += product(even, odd, row + 1u, column); }
        if rows > 2u { sums.z += product(even, odd, row + 2u, column); }
        if rows > 3u { sums.w += product(even, odd, row + 3u, column); }
    }
    let added = select(0.0, bias[output], sizes[4] == 1u);
    for (var r = 0u; r < rows; r++) {
        y[(row + r) * outputs + output] = sums[r] * scales[output] + added;
    }
}
