// What every shader starts with. `mod.rs` declares its buffers.

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) thread: vec3<u32>) {
    let at = thread.y * ACROSS * THREADS + thread.x;
    if at < sizes[0] {
        compute(at);
    }
}

// Some GPUs give NaN for tanh of a large number.
fn safe_tanh(value: f32) -> f32 {
    return tanh(clamp(value, -15.0, 15.0));
}

fn sigmoid(value: f32) -> f32 {
    return 1.0 / (1.0 + exp(min(-value, 80.0)));
}

