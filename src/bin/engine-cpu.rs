//! The browser's small bundle, which computes on the CPU.

fn main() {
    #[cfg(target_arch = "wasm32")]
    unrolled::web::start();
}
