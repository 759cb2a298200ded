//! Checkpoint format 1: a run's weights, its optimiser's moments, and how far it has come.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use burn::tensor::Device;
use safetensors::SafeTensors;
use serde_json::json;

use super::files;
use crate::format::tensors::StoredWeights;
use crate::format::write;
use crate::train::Trainer;

const FORMAT: &str = "1";
const EXTENSION: &str = "checkpoint";
const PARTS: [&str; 3] = ["weight", "first", "second"];

pub struct Checkpoint {
    path: PathBuf,
    /// A hash of the pairs, the recipe and the first weights: only the same run may resume.
    run: String,
}

/// A key of a safetensors file's metadata.
fn metadata(bytes: &[u8], key: &str) -> Option<String> {
    SafeTensors::read_metadata(bytes).ok()?.1.metadata().as_ref()?.get(key).cloned()
}

/// Where the run that writes the model `out` keeps its checkpoint.
pub fn path_beside(out: &Path) -> PathBuf {
    out.with_added_extension(EXTENSION)
}

/// Refuses to write a model over another run's checkpoint.
pub fn check_not_at(out: &Path) -> Result<()> {
    let is_checkpoint = out.extension().is_some_and(|extension| extension == EXTENSION)
        && std::fs::read(out).is_ok_and(|bytes| metadata(&bytes, "unrolled_checkpoint").is_some());
    ensure!(
        !is_checkpoint,
        "{} is a checkpoint; to resume its run, give `train` the --out {}",
        out.display(),
        out.with_extension("").display()
    );
    Ok(())
}

impl Checkpoint {
    /// `trainer` has made no update yet.
    pub fn beside(out: &Path, trainer: &Trainer) -> Self {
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
        Self { path: path_beside(out), run: format!("{:016x}", hash.digest()) }
    }

    /// Whether its place holds the checkpoint of a run with other pairs or settings.
    pub fn is_of_another_run(&self) -> bool {
        let stored = std::fs::read(&self.path).ok().and_then(|bytes| metadata(&bytes, "run"));
        stored.is_some_and(|run| run != self.run)
    }

    pub fn remove(self) -> Result<()> {
        std::fs::remove_file(&self.path).with_context(|| self.path.display().to_string())
    }

    pub fn save(&self, trainer: &Trainer) -> Result<()> {
        let parts = PARTS.into_iter().zip([
            &trainer.weights,
            &trainer.optimizer.first,
            &trainer.optimizer.second,
        ]);
        let arrays = parts.flat_map(|(part, arrays)| {
            arrays.iter().map(move |(name, array)| (format!("{part}/{name}"), array))
        });
        let metadata = vec![
            ("unrolled_checkpoint", FORMAT.to_owned()),
            ("run", self.run.clone()),
            ("updates", trainer.made.to_string()),
        ];
        files::write_atomically(&self.path, &write::arrays(arrays, metadata))
    }

    /// Takes `trainer` to where the checkpoint was made, if there is one.
    pub fn resume(&self, trainer: &mut Trainer) -> Result<()> {
        if !self.path.exists() {
            return Ok(());
        }
        let advice = || {
            format!(
                "cannot resume from {}; to start again, delete it or choose another --out",
                self.path.display()
            )
        };
        self.restore(&files::read(&self.path)?, trainer).with_context(advice)
    }

    fn restore(&self, bytes: &[u8], trainer: &mut Trainer) -> Result<()> {
        let entry = |key: &str| metadata(bytes, key).unwrap_or_default();
        ensure!(entry("unrolled_checkpoint") == FORMAT, "it is not in checkpoint format {FORMAT}");
        ensure!(entry("run") == self.run, "it is of a run with other pairs or settings");
        let device = Device::flex();
        let mut stored = StoredWeights::new(SafeTensors::deserialize(bytes)?, &device);
        for (part, arrays) in PARTS.into_iter().zip([
            &mut trainer.weights,
            &mut trainer.optimizer.first,
            &mut trainer.optimizer.second,
        ]) {
            for (name, array) in arrays {
                array.values = stored.values(&format!("{part}/{name}"), &array.shape)?;
            }
        }
        trainer.resume_at(entry("updates").parse()?);
        Ok(())
    }
}
