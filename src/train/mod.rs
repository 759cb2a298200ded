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
pub mod releases;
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

/// A random generator that depends only on the seed and on `purpose`, which is a number for the use,
/// and two counters such as the update. A resumed run then draws what an unbroken one would.
fn random(seed: u32, purpose: [usize; 3]) -> fastrand::Rng {
    let bytes = purpose.map(|part| (part as u64).to_le_bytes());
    fastrand::Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(
        bytes.as_flattened(),
        seed.into(),
    ))
}
