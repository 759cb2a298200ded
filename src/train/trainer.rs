//! The training loop: a batch, its gradient, clipping, and AdamW's update.

use std::collections::BTreeMap;

use burn::tensor::Device;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::adamw::{AdamW, StepSettings};
use super::data::Example;
use super::loss::{self, OpenedRow, Sweep, TrainingHooks};
use super::parameters::{self, Leaves};
use super::{Data, Recipe, Scores, batches, random};
use crate::Config;
use crate::fault::{Fault, Result};
use crate::format::write::{self, Arrays};
use crate::model::Architecture;
use crate::text::{PAD, Vocabulary};

/// A run whose length is not given lasts ten epochs, or this many updates if that is more.
const USUAL_UPDATES: usize = 1500;
/// Label smoothing stops this far through a run, so that the finished probabilities are not flattened.
const SMOOTHED_SHARE: f32 = 0.9;
/// Weights count as diverged where their loss is this many times that of guessing.
const DIVERGED: f32 = 3.0;
/// A batch is shared among threads in parts of at least this many examples.
const LEAST_SHARD: usize = 8;

records! {
    /// The size of a run.
    pub struct Facts {
        pub parameters: usize,
        pub pairs: usize,
        pub held_out: usize,
        pub left_out: usize,
        /// Updates.
        pub planned: usize,
        pub marks_words: [bool; 2],
    }

    /// What one update did.
    pub struct Report {
        /// How many have been made, this one included.
        pub update: usize,
        /// The batch's mean −log P, before the update.
        pub loss: f32,
        /// Of all gradients together, before clipping.
        pub norm: f32,
        pub rate: f32,
        /// Empty unless the batch's details were asked for.
        pub rows: Vec<OpenedRow>,
    }
}

/// The losses and gradients of one thread's part of a batch.
pub(super) struct Shard {
    pub losses: Vec<Vec<f32>>,
    pub gradients: Vec<Vec<f32>>,
    sweeps: Vec<Vec<Sweep>>,
}

pub struct Trainer {
    pub recipe: Recipe,
    pub config: Config,
    pub(super) architecture: Architecture,
    pub data: Data,
    pub weights: Arrays,
    pub optimizer: AdamW,
    /// Updates so far, and in the whole run.
    pub made: usize,
    pub planned: usize,
    epoch_length: usize,
    /// The last weights that had not diverged.
    good: Arrays,
    /// The epochs begun, the batches drawn, and what is left of the present epoch.
    epochs: usize,
    drawn: usize,
    waiting: Vec<Vec<usize>>,
}

impl Trainer {
    pub fn new(data: Data, recipe: Recipe) -> Result<Self> {
        let config = recipe.model.config(data.source.vocabulary.size(), data.target.size());
        let architecture = config.parse()?;
        let weights = parameters::initial(&architecture, &recipe)?;
        let epoch_length = batches::epoch(&data.examples, &recipe, 0).len();
        let by_epochs = recipe.epochs.map(|epochs| epochs.saturating_mul(epoch_length));
        let planned =
            recipe.updates.or(by_epochs).unwrap_or((10 * epoch_length).max(USUAL_UPDATES));
        let (optimizer, good) = (AdamW::new(&weights), weights.clone());
        Ok(Self {
            recipe,
            config,
            architecture,
            data,
            weights,
            optimizer,
            made: 0,
            planned,
            epoch_length,
            good,
            epochs: 0,
            drawn: 0,
            waiting: vec![],
        })
    }

    /// The batch of the next update. After a resumption, it first passes over those already used.
    fn draw(&mut self) -> Vec<usize> {
        loop {
            if self.waiting.is_empty() {
                self.waiting = batches::epoch(&self.data.examples, &self.recipe, self.epochs);
                self.epochs += 1;
            }
            let batch = self.waiting.pop().expect("an epoch has a batch");
            self.drawn += 1;
            if self.drawn > self.made {
                return batch;
            }
        }
    }

    /// For how many updates the rate rises.
    pub fn warm_up(&self) -> usize {
        self.recipe.warm_up.unwrap_or((self.planned / 10).min(300)).max(1)
    }

    /// A linear rise, under a cosine that falls to 0 at the end of the run.
    pub(super) fn rate(&self) -> f32 {
        let rise = ((self.made + 1) as f32 / self.warm_up() as f32).min(1.0);
        self.recipe.rate * rise * (1.0 + (std::f32::consts::PI * self.progress()).cos()) / 2.0
    }

    fn progress(&self) -> f32 {
        self.made as f32 / self.planned as f32
    }

    /// The share that `examples` have in the gradient of their batch's mean loss. The whole batch
    /// has `tokens` to predict.
    pub(super) fn shard(
        &self,
        examples: &[&Example],
        index: usize,
        tokens: usize,
        open: bool,
    ) -> Result<Shard> {
        let Recipe { seed, label_smoothing, .. } = self.recipe;
        let (model, leaves) =
            Leaves::model(&self.architecture, &self.weights, Device::flex().autodiff())?;
        let mut hooks = TrainingHooks {
            recipe: &self.recipe,
            update: self.made,
            random: random(seed, [3, self.made, index]),
            probes: open.then(BTreeMap::new),
        };
        let smoothing = if self.progress() < SMOOTHED_SHARE { label_smoothing } else { 0.0 };
        let pass = loss::forward(&model, examples, smoothing, &mut hooks)?;
        let all = (pass.objective / tokens as f32).backward();
        Ok(Shard {
            losses: pass.losses,
            gradients: leaves.gradients(&all)?,
            sweeps: hooks.sweeps(&all, examples)?,
        })
    }

    /// Makes one update, with the batch shared among the threads. `open` also reports each
    /// pair's losses and gradients.
    /// If the loss is not finite, the weights go back to the last good ones.
    pub fn step(&mut self, open: bool) -> Result<Report> {
        let indices = self.draw();
        let batch: Vec<&Example> =
            indices.iter().map(|&index| &self.data.examples[index]).collect();
        let tokens = loss::predicted(&batch);
        let size = batch.len().div_ceil(rayon::current_num_threads()).max(LEAST_SHARD);
        let shards = batch
            .par_chunks(size)
            .enumerate()
            .map(|(index, part)| self.shard(part, index, tokens, open));
        let mut shards = shards.collect::<Result<Vec<Shard>>>()?.into_iter();
        let mut whole = shards.next().expect("a batch has an example");
        for shard in shards {
            whole.losses.extend(shard.losses);
            whole.sweeps.extend(shard.sweeps);
            for (sum, part) in whole.gradients.iter_mut().zip(shard.gradients) {
                sum.iter_mut().zip(part).for_each(|(sum, part)| *sum += part);
            }
        }
        let loss = whole.losses.iter().flatten().sum::<f32>() / tokens as f32;
        let rows = if open { self.opened(&batch, whole.losses, whole.sweeps) } else { vec![] };

        self.optimizer.freeze(&self.weights, &mut whole.gradients);
        let norm = whole
            .gradients
            .iter()
            .flatten()
            .map(|&value| f64::from(value).powi(2))
            .sum::<f64>()
            .sqrt() as f32;
        if !loss.is_finite() || !norm.is_finite() {
            return Err(self.fall_back());
        }
        // A loss can stay finite for a while after the weights have exploded.
        // The first weights always count as good: with given word vectors, their loss may be high.
        if self.made == 0 || loss < DIVERGED * (self.config.target_vocab as f32).ln() {
            self.good.clone_from(&self.weights);
        }
        let (rate, scale) = (self.rate(), (self.recipe.clip / norm).min(1.0));
        self.made += 1;
        let settings =
            StepSettings { update: self.made, rate, weight_decay: self.recipe.weight_decay, scale };
        self.optimizer.step(&mut self.weights, &whole.gradients, &settings);
        Ok(Report { update: self.made, loss, norm, rate, rows })
    }

    /// Goes back to the last good weights.
    pub(super) fn fall_back(&mut self) -> Fault {
        self.weights.clone_from(&self.good);
        Fault::Diverged { update: self.made }
    }

    fn opened(
        &self,
        batch: &[&Example],
        losses: Vec<Vec<f32>>,
        sweeps: Vec<Vec<Sweep>>,
    ) -> Vec<OpenedRow> {
        let longest = |side: fn(&Example) -> usize| {
            batch.iter().map(|example| side(example)).max().unwrap_or(0)
        };
        let (sources, targets) =
            (longest(|each| each.source.len()), longest(|each| each.target.len() - 1));
        let padded = |vocabulary: &Vocabulary, tokens: &[u32], length: usize| {
            (0..length).map(|at| vocabulary.spelling(*tokens.get(at).unwrap_or(&PAD))).collect()
        };
        let row = |((example, losses), sweeps): ((&&Example, _), _)| OpenedRow {
            source: padded(&self.data.source.vocabulary, &example.source, sources),
            target: padded(&self.data.target, &example.target[1..], targets),
            losses,
            sweeps,
        };
        batch.iter().zip(losses).zip(sweeps).map(row).collect()
    }

    pub fn facts(&self) -> Facts {
        Facts {
            parameters: self.weights.values().map(|array| array.values.len()).sum(),
            pairs: self.data.examples.len(),
            held_out: self.data.held_out.len(),
            left_out: self.data.left_out,
            planned: self.planned,
            marks_words: [&self.data.source.vocabulary, &self.data.target]
                .map(|side| side.marks_words()),
        }
    }

    /// Goes on from weights and moments that were saved after `made` updates.
    pub(super) fn resume_at(&mut self, made: usize) {
        self.made = made;
        self.good.clone_from(&self.weights);
    }

    /// The present weights as a model file. To what `card` has, it adds how they were made.
    pub fn model_file(&self, mut card: Value, scores: Option<&Scores>) -> Vec<u8> {
        let Facts { parameters, pairs, held_out, .. } = self.facts();
        let epochs = (10.0 * self.made as f64 / self.epoch_length as f64).round() / 10.0;
        card["parameters"] = parameters.into();
        card["pairs"] = pairs.into();
        card["updates"] = self.made.into();
        card["epochs"] = epochs.into();
        card["seed"] = self.recipe.seed.into();
        if let Some(Scores { loss, exact, bleu, .. }) = scores {
            card["held_out"] =
                json!({"pairs": held_out, "loss": loss, "exact_match": exact, "bleu": bleu});
        }
        let sides = [&*self.data.source.vocabulary, &self.data.target];
        write::model(&self.config, &self.weights, sides, &card, |_| write::Precision::F32)
    }
}
