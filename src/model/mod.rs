//! The one interface to a model: encode, step, select rows, and score a given output.
//!
//! Searching, queries and training use nothing else. Each family of models is a private module
//! with its equations, and a variant of [`Model`] and of [`State`].

pub mod config;
mod copying;
mod hooks;
mod layers;
mod record;
mod recurrent;

use crate::fault::Result;
use config::Config;
pub use hooks::{Handover, Hooks, Site};
pub use layers::Weights;
pub use record::{Prediction, Recorder};
#[cfg(any(test, all(feature = "web", target_arch = "wasm32")))]
pub use {inspection::Side, recurrent::sums::*};
#[cfg(feature = "train")]
pub use {recurrent::initial::Initial, training::Scored};

/// An encoder and a decoder, with their weights.
pub enum Model {
    Recurrent(recurrent::Seq2Seq),
}

/// All that a decoder needs for its next step, with a row for each hypothesis.
pub enum State {
    Recurrent(recurrent::DecoderState),
}

impl Model {
    pub fn new(config: &Config, weights: &mut impl Weights) -> Result<Self> {
        recurrent::Seq2Seq::new(config, weights).map(Self::Recurrent)
    }

    /// Reads sources of any lengths, each from `<sos>` to `<eos>`. The state has a row for each.
    pub fn encode(&self, sources: &[Vec<u32>], hooks: &mut impl Hooks) -> State {
        let Self::Recurrent(model) = self;
        State::Recurrent(model.encode(sources, hooks))
    }

    /// Feeds each row its last token, y_{i-1}, and predicts y_i. The prediction, and whatever the
    /// hooks record, come back from the device in one read.
    pub async fn step(
        &self,
        state: &State,
        tokens: &[u32],
        hooks: &mut impl Hooks,
    ) -> Result<(State, Prediction)> {
        let (Self::Recurrent(model), State::Recurrent(state)) = (self, state);
        let (state, logits) = model.step(state, tokens, hooks).await?;
        let prediction = Prediction::read(logits, state.sources(), hooks).await?;
        Ok((State::Recurrent(state), prediction))
    }
}

impl State {
    /// These rows, in this order. A row is taken once for each hypothesis that grows from it.
    pub fn select(&self, rows: &[usize]) -> Self {
        let Self::Recurrent(state) = self;
        Self::Recurrent(state.select(rows))
    }
}

#[cfg(feature = "train")]
mod training {
    use burn::tensor::Tensor;

    use super::*;

    /// A model's predictions along given outputs. Row `i × batch + b` is step i of output b.
    pub struct Scored {
        /// log P(y_i): `[steps × batch, vocabulary]`. It stays on the device, for the gradient.
        pub log_p: Tensor<2>,
        /// The token that each row should predict, which is `<pad>` past the end of its output.
        pub wanted: Vec<u32>,
    }

    impl Model {
        /// Scores each target, from `<sos>` to `<eos>`, as the output for its source.
        pub async fn score(
            &self,
            sources: &[Vec<u32>],
            targets: &[&[u32]],
            hooks: &mut impl Hooks,
        ) -> Result<Scored> {
            let steps = targets.iter().map(|target| target.len() - 1).max().unwrap_or(0);
            let at = |i: usize| {
                targets.iter().map(move |target| *target.get(i).unwrap_or(&crate::text::PAD))
            };
            let fed: Vec<u32> = (0..steps).flat_map(at).collect();
            let Self::Recurrent(model) = self;
            let log_p = model.score(sources, &fed, hooks).await?;
            Ok(Scored { log_p, wanted: (1..=steps).flat_map(at).collect() })
        }

        /// How the parameter of this name and shape is drawn before training.
        pub fn initial(config: &Config, name: &str, shape: &[usize]) -> Initial {
            Initial::of(config, name, shape)
        }
    }
}

/// What the page's inspector may ask about a model's weights.
#[cfg(any(test, all(feature = "web", target_arch = "wasm32")))]
mod inspection {
    use super::*;
    use crate::kernels::Matrix;

    questions! {
        #[derive(Clone, Copy)]
        #[serde(rename_all = "snake_case")]
        pub enum Side {
            Encoder,
            Decoder,
        }
    }

    impl Model {
        /// One side's table of embeddings: `[vocabulary, embedding]`.
        pub fn embeddings(&self, side: Side) -> &Matrix {
            let Self::Recurrent(model) = self;
            model.embeddings(side)
        }

        pub async fn unit_sums(&self, query: &UnitQuery) -> Result<UnitSums> {
            let Self::Recurrent(model) = self;
            model.unit_sums(query).await
        }

        pub async fn score_sum(&self, query: &ScoreQuery) -> Result<ScoreSum> {
            let Self::Recurrent(model) = self;
            model.score_sum(query).await
        }
    }
}
