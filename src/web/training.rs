//! The trainer as the Train tab's worker sees it.

use wasm_bindgen::prelude::*;

use super::{from_js, to_js};
use crate::fault::Result;
use crate::format::write::Arrays;
use crate::text::pairs::{self, file::Text};
use crate::train::checkpoint::Checkpoints;
use crate::train::releases::trainer_for;
use crate::train::tasks::Task;
use crate::train::{Recipe, Scores, Trainer};
use crate::{Run, RunSpec};

/// When the snapshots hold more numbers than this, every second snapshot is dropped.
const MAX_SNAPSHOT_VALUES: usize = 16_000_000;

/// One table, or two aligned files; each is a name and its bytes.
#[wasm_bindgen]
pub fn read_pairs(
    names: Vec<String>,
    contents: Vec<js_sys::Uint8Array>,
    layout: JsValue,
) -> Result<JsValue> {
    let read = |(name, bytes): (String, js_sys::Uint8Array)| {
        Text::read(name, std::io::Cursor::new(bytes.to_vec()))
    };
    let texts =
        names.into_iter().zip(contents).map(read).collect::<std::result::Result<Vec<_>, _>>()?;
    to_js(&pairs::read(&texts, from_js(layout)?)?)
}

#[wasm_bindgen]
pub fn task_pairs(task: JsValue) -> Result<JsValue> {
    to_js(&from_js::<Task>(task)?.pairs())
}

#[wasm_bindgen]
pub struct Training {
    trainer: Trainer,
    checkpoints: Checkpoints,
    /// The scores of the present weights, if they have been validated.
    scores: Option<Scores>,
    /// Each is a number of updates and the weights after them. With these, the page can show how any
    /// sentence's translation changed during the run.
    snapshots: Vec<(usize, Arrays)>,
}

#[wasm_bindgen]
impl Training {
    /// `stored` is a checkpoint or a snapshot of the run, if that was begun earlier.
    #[wasm_bindgen(constructor)]
    pub fn new(pairs: JsValue, recipe: JsValue, stored: Option<Vec<u8>>) -> Result<Training> {
        let (pairs, recipe): (Vec<_>, Recipe) = (from_js(pairs)?, from_js(recipe)?);
        let trainer = trainer_for(stored.as_deref(), |release| {
            Trainer::new(release.data(pairs.clone(), None, &recipe)?, recipe.clone())
        })?;
        let checkpoints = Checkpoints::of(&trainer);
        Ok(Self { trainer, checkpoints, scores: None, snapshots: vec![] })
    }

    pub fn checkpoint(&self) -> Vec<u8> {
        self.checkpoints.write(&self.trainer)
    }

    /// Takes a new run to where `checkpoint` was made. False means that it cannot go on from there.
    pub fn resume(&mut self, checkpoint: &[u8]) -> bool {
        self.checkpoints.restore(checkpoint, &mut self.trainer).is_ok()
    }

    /// The weights that were kept after exactly that update, for the page to store.
    pub fn snapshot(&self, update: usize) -> Option<Vec<u8>> {
        let (_, weights) = self.snapshots.iter().find(|&&(after, _)| after == update)?;
        Some(self.checkpoints.write_snapshot(update, weights))
    }

    /// Takes back a stored snapshot, oldest first, and returns its update. One that cannot be read
    /// is left out.
    pub fn restore_snapshot(&mut self, snapshot: &[u8]) -> Option<usize> {
        let (update, weights) =
            self.checkpoints.read_weights(snapshot, &self.trainer.weights).ok()?;
        self.snapshots.push((update, weights));
        Some(update)
    }

    pub fn facts(&self) -> Result<JsValue> {
        to_js(&self.trainer.facts())
    }

    pub fn update(&mut self, open: bool) -> Result<JsValue> {
        self.scores = None;
        to_js(&self.trainer.step(open)?)
    }

    pub fn validate(&mut self) -> Result<JsValue> {
        to_js(self.scores.insert(self.trainer.validate()?))
    }

    /// Keeps the present weights. Returns the updates after which weights are kept.
    pub fn remember(&mut self) -> Vec<usize> {
        if self.snapshots.len() > 2
            && self.snapshots.len() * self.trainer.facts().parameters > MAX_SNAPSHOT_VALUES
        {
            self.snapshots = std::mem::take(&mut self.snapshots).into_iter().step_by(2).collect();
        }
        self.snapshots.push((self.trainer.made, self.trainer.weights.clone()));
        self.snapshots.iter().map(|&(update, _)| update).collect()
    }

    /// A greedy run with the last weights that were kept by that update.
    pub fn trace(&self, update: usize, text: &str) -> Result<JsValue> {
        let kept = self.snapshots.iter().rfind(|&&(after, _)| after <= update);
        let translator =
            self.trainer.translator(kept.map_or(&self.trainer.weights, |(_, weights)| weights))?;
        to_js(&pollster::block_on(Run::new(translator, RunSpec::new(text))?.into_trace())?)
    }

    pub fn model_file(&self, name: &str) -> Vec<u8> {
        self.trainer.model_file(serde_json::json!({"name": name}), self.scores.as_ref())
    }
}
