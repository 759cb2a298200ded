//! The browser's bundle for training, which adds autodiff and the writing of model files to the CPU's.

fn main() {
    #[cfg(target_arch = "wasm32")]
    unrolled::web::start();
}
