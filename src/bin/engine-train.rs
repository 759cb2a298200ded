//! The browser's bundle for training, which adds autodiff to the CPU's.

fn main() {
    #[cfg(target_arch = "wasm32")]
    unrolled::web::start();
}
