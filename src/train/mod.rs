//! Maximum-likelihood training, on the CPU. The command line and the page share all of it.

mod adamw;
mod batches;
pub mod checkpoint;
mod data;
mod loss;
mod parameters;
#[cfg(test)]
mod pytorch_tests;
mod recipe;
#[cfg(any(test, feature = "web"))]
pub mod tasks;
#[cfg(test)]
mod tests;
mod trainer;
mod validation;

pub use data::Data;
#[cfg(test)]
pub use loss::{OpenedRow, Sweep};
pub use recipe::*;
pub use trainer::*;
pub use validation::*;

/// A generator for one purpose, so that a run can resume at any update and go on as it would have.
fn random(seed: u32, purpose: [usize; 3]) -> fastrand::Rng {
    let bytes = purpose.map(|part| (part as u64).to_le_bytes());
    fastrand::Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(
        bytes.as_flattened(),
        seed.into(),
    ))
}
