//! The file in which `train` keeps a run's checkpoint.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::files;
use crate::train::Trainer;
use crate::train::checkpoint::{Checkpoints, is_checkpoint};

const EXTENSION: &str = "checkpoint";

pub struct Checkpoint {
    path: PathBuf,
    run: Checkpoints,
}

/// Where the run that writes the model `out` keeps its checkpoint.
pub fn path_beside(out: &Path) -> PathBuf {
    out.with_added_extension(EXTENSION)
}

/// Refuses to write a model over another run's checkpoint.
pub fn check_not_at(out: &Path) -> Result<()> {
    let is_taken = out.extension().is_some_and(|extension| extension == EXTENSION)
        && std::fs::read(out).is_ok_and(|bytes| is_checkpoint(&bytes));
    ensure!(
        !is_taken,
        "{} is a checkpoint; to resume its run, give `train` the --out {}",
        out.display(),
        out.with_extension("").display()
    );
    Ok(())
}

impl Checkpoint {
    /// `trainer` has made no update yet.
    pub fn beside(out: &Path, trainer: &Trainer) -> Self {
        Self { path: path_beside(out), run: Checkpoints::of(trainer) }
    }

    pub fn remove(self) -> Result<()> {
        std::fs::remove_file(&self.path).with_context(|| self.path.display().to_string())
    }

    pub fn save(&self, trainer: &Trainer) -> Result<()> {
        files::write_atomically(&self.path, &self.run.write(trainer))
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
        self.run.restore(&files::read(&self.path)?, trainer).with_context(advice)
    }
}
