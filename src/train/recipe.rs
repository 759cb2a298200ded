//! Everything that decides a training run, besides its pairs.

use serde::{Deserialize, Serialize};

pub use crate::config::Shape;
use crate::fault::{RecipeFault, Result};
use crate::limits::MAX_TOKENS;
use crate::text::learn::Tokens;

const MAX_LAYERS: usize = 16;
pub const MAX_UNITS: usize = 4096;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    pub model: Shape,
    pub tokens: Tokens,
    /// The most tokens in the source's vocabulary and the target's. By default it grows with the data.
    pub vocab: Option<(usize, usize)>,
    /// A pair with a longer side is left out.
    pub max_tokens: usize,
    /// At most one of these two sets the run's length.
    pub updates: Option<usize>,
    pub epochs: Option<usize>,
    /// About how many target tokens make a batch.
    pub batch_tokens: usize,
    /// How many batches are sorted by length together. More means less padding, and batches that
    /// are less mixed.
    pub pool: usize,
    /// The learning rate at its peak.
    pub rate: f32,
    /// Updates over which the rate rises. By default a tenth of the run, and at most 300.
    pub warm_up: Option<usize>,
    pub weight_decay: f32,
    /// The largest norm of all gradients together.
    pub clip: f32,
    pub dropout: f32,
    pub label_smoothing: f32,
    pub teacher_forcing: f32,
    /// Added at the start to the bias of an LSTM's forget gates.
    pub forget_bias: f32,
    pub seed: u32,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            model: Shape::default(),
            tokens: Tokens::Pieces,
            vocab: None,
            max_tokens: 100,
            updates: None,
            epochs: None,
            batch_tokens: 600,
            pool: 20,
            rate: 5e-3,
            warm_up: None,
            weight_decay: 0.01,
            clip: 1.0,
            dropout: 0.1,
            label_smoothing: 0.1,
            teacher_forcing: 1.0,
            forget_bias: 1.0,
            seed: 1,
        }
    }
}

impl Recipe {
    pub fn check(&self) -> Result<()> {
        let Shape { layers, embedding, hidden, .. } = self.model;
        let config = self.model.config(0, 0);
        for (name, size) in config.optional_sizes() {
            let limit = if name == "decoder_layers" { MAX_LAYERS } else { MAX_UNITS };
            if !(1..=limit).contains(&size) {
                return Err(RecipeFault::SettingSize { name: name.into(), limit }.into());
            }
        }
        let architecture = config.parse()?;
        let share = |value: f32| (0.0..1.0).contains(&value);
        let rules = [
            ((1..=MAX_LAYERS).contains(&layers), RecipeFault::LayerCount { limit: MAX_LAYERS }),
            (
                [embedding, hidden].iter().all(|size| (1..=MAX_UNITS).contains(size)),
                RecipeFault::LayerSize { limit: MAX_UNITS },
            ),
            (!self.model.tied || architecture.can_be_tied(), RecipeFault::TiedNeedsEqualSizes),
            (
                self.vocab.is_none_or(|(source, target)| source.min(target) > 4),
                RecipeFault::VocabSize,
            ),
            (
                (1..=MAX_TOKENS).contains(&self.max_tokens),
                RecipeFault::MaxTokens { limit: MAX_TOKENS },
            ),
            (self.updates.is_none() || self.epochs.is_none(), RecipeFault::UpdatesAndEpochs),
            (self.updates.or(self.epochs) != Some(0), RecipeFault::NoUpdates),
            ((1..=100_000).contains(&self.batch_tokens), RecipeFault::BatchTokens),
            (self.rate > 0.0 && self.clip > 0.0, RecipeFault::RateOrClip),
            (
                [self.dropout, self.label_smoothing, self.weight_decay].into_iter().all(share),
                RecipeFault::Regularisation,
            ),
            ((0.0..=1.0).contains(&self.teacher_forcing), RecipeFault::TeacherForcing),
            (self.forget_bias.is_finite(), RecipeFault::ForgetBias),
        ];
        rules.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, fault)| Err(fault.into()))
    }
}
