//! Checkpoint format 1: a run's weights, its optimiser's moments, and how far it has come.

use burn::tensor::Device;
use safetensors::SafeTensors;
use serde_json::json;

use super::Trainer;
use crate::fault::Fault;
use crate::format::tensors::StoredWeights;
use crate::format::write::{self, Arrays};

const FORMAT_KEY: &str = "unrolled_checkpoint";
const FORMAT: &str = "1";

/// Why a run cannot go on from a checkpoint.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("it is not in checkpoint format {FORMAT}")]
    Format,
    #[error("it is of a run with other pairs or settings")]
    OtherRun,
    #[error(transparent)]
    Tensors(#[from] Fault),
}

/// Writes and reads the checkpoints of one run.
pub struct Checkpoints {
    /// A hash of the pairs, the recipe and the first weights: only the same run may resume.
    run: String,
}

/// A key of a safetensors file's metadata.
fn metadata(bytes: &[u8], key: &str) -> Option<String> {
    SafeTensors::read_metadata(bytes).ok()?.1.metadata().as_ref()?.get(key).cloned()
}

/// Whether `bytes` are a checkpoint, of any run and in any format.
#[cfg(feature = "cli")]
pub fn is_checkpoint(bytes: &[u8]) -> bool {
    metadata(bytes, FORMAT_KEY).is_some()
}

/// The stored arrays of one part, which must have the names and shapes of `like`.
fn read_part(bytes: &[u8], part: &str, like: &Arrays) -> Result<Arrays, Refusal> {
    let device = Device::flex();
    let tensors = SafeTensors::deserialize(bytes).map_err(|_| Refusal::Format)?;
    let mut stored = StoredWeights::new(tensors, &device);
    let mut arrays = like.clone();
    for (name, array) in &mut arrays {
        array.values = stored.values(&format!("{part}/{name}"), &array.shape)?;
    }
    Ok(arrays)
}

impl Checkpoints {
    /// `trainer` has made no update yet.
    pub fn of(trainer: &Trainer) -> Self {
        let mut hash = xxhash_rust::xxh3::Xxh3::new();
        hash.update(json!([trainer.recipe, trainer.optimizer.frozen]).to_string().as_bytes());
        let tokens = trainer
            .data
            .examples
            .iter()
            .flat_map(|example| example.source.iter().chain(&example.target).copied());
        let weights = trainer
            .weights
            .values()
            .flat_map(|array| array.values.iter().map(|value| value.to_bits()));
        tokens.chain(weights).for_each(|word| hash.update(&word.to_le_bytes()));
        Self { run: format!("{:016x}", hash.digest()) }
    }

    /// Whether `bytes` are the checkpoint of a run with other pairs or settings.
    pub fn is_of_another_run(&self, bytes: &[u8]) -> bool {
        metadata(bytes, "run").is_some_and(|run| run != self.run)
    }

    fn write_parts(&self, updates: usize, parts: &[(&str, &Arrays)]) -> Vec<u8> {
        let arrays = parts.iter().flat_map(|&(part, arrays)| {
            arrays.iter().map(move |(name, array)| (format!("{part}/{name}"), array))
        });
        let metadata = vec![
            (FORMAT_KEY, FORMAT.to_owned()),
            ("run", self.run.clone()),
            ("updates", updates.to_string()),
        ];
        write::arrays(arrays, metadata)
    }

    pub fn write(&self, trainer: &Trainer) -> Vec<u8> {
        let Trainer { weights, optimizer, made, .. } = trainer;
        self.write_parts(
            *made,
            &[("weight", weights), ("first", &optimizer.first), ("second", &optimizer.second)],
        )
    }

    /// A snapshot is a checkpoint without the moments.
    #[cfg(all(feature = "web", target_arch = "wasm32"))]
    pub fn write_snapshot(&self, updates: usize, weights: &Arrays) -> Vec<u8> {
        self.write_parts(updates, &[("weight", weights)])
    }

    /// The number of updates in a snapshot or checkpoint, and the weights after them.
    pub fn read_weights(&self, bytes: &[u8], like: &Arrays) -> Result<(usize, Arrays), Refusal> {
        if metadata(bytes, FORMAT_KEY).as_deref() != Some(FORMAT) {
            return Err(Refusal::Format);
        }
        if metadata(bytes, "run").as_ref() != Some(&self.run) {
            return Err(Refusal::OtherRun);
        }
        let updates = metadata(bytes, "updates").and_then(|updates| updates.parse().ok());
        Ok((updates.ok_or(Refusal::Format)?, read_part(bytes, "weight", like)?))
    }

    /// Takes a new `trainer` to where the checkpoint was made. A refusal leaves it as it was.
    pub fn restore(&self, bytes: &[u8], trainer: &mut Trainer) -> Result<(), Refusal> {
        let (updates, weights) = self.read_weights(bytes, &trainer.weights)?;
        (trainer.optimizer.first, trainer.optimizer.second) =
            (read_part(bytes, "first", &weights)?, read_part(bytes, "second", &weights)?);
        trainer.weights = weights;
        trainer.resume_at(updates);
        Ok(())
    }
}
