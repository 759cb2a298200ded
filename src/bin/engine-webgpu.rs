//! The browser's large bundle, which computes on WebGPU.

fn main() {
    #[cfg(target_arch = "wasm32")]
    unrolled::web::start();
}
