//! The Transformer, each part beside its equation. Sections are those of Vaswani et al. 2017,
//! "Attention Is All You Need", unless they name T5: Raffel et al. 2020, "Exploring the Limits of
//! Transfer Learning with a Unified Text-to-Text Transformer".
//!
//! | | The paper's form, which is also Marian's | T5's form |
//! |---|---|---|
//! | Positions | Sinusoids, added to the embeddings | A learned bias, added to the scores |
//! | Norm | Layer norm, after each sum | RMS norm, before each sub-layer and at the end |
//! | Scores | q · k / √d | q · k |
//! | Biases | In every linear layer | None |
//!
//! A tensor has a row for each position: those of the first sequence, then of the second, and so on.

mod attention;
pub mod design;
mod feed_forward;
#[cfg(feature = "train")]
pub mod initial;
#[cfg(any(test, all(feature = "web", target_arch = "wasm32")))]
pub mod inspection;
mod positions;
mod residual;
mod stack;
mod state;

use std::sync::Arc;

use burn::tensor::Tensor;

use super::layers::{Embedding, Linear, OutputLayer};
use super::record::Part;
use super::{Hooks, Weights};
use crate::fault::Result;
use design::{LayerDesign, Style};
use stack::{Batch, Stack};
pub use state::DecoderState;
use state::Source;

pub struct Transformer {
    encoder: Stack,
    decoder: Stack,
    output: OutputLayer,
}

impl Transformer {
    /// Reads all positions of all sources at once. The decoder's attention to the source needs keys
    /// and values in each layer. No step changes those, so they are computed here, once.
    pub fn encode(&self, sources: &[Vec<u32>], hooks: &mut impl Hooks) -> DecoderState {
        let lengths: Vec<usize> = sources.iter().map(Vec::len).collect();
        let longest = lengths.iter().copied().max().unwrap_or(0);
        // No query sees past the end of its source, so any token will do there.
        let padded = |source: &'_ Vec<u32>| [source, &vec![0; longest - source.len()][..]].concat();
        let tokens: Vec<u32> = sources.iter().flat_map(padded).collect();
        let batch = Batch { tokens: &tokens, positions: 0..longest, past: &[], source: None };
        let (encoded, _) = self.encoder.forward(batch, |row, _| lengths[row], hooks);
        hooks.record(Part::Annotations, &encoded);
        let memories = self.decoder.read_source(&encoded, sources.len());
        DecoderState::new(Arc::new(Source { memories, lengths }))
    }

    /// Feeds each row of `previous` one more token, and gives the logits of the next. Earlier
    /// positions are not computed again, since their keys and values are in the state.
    pub fn step(
        &self,
        previous: &DecoderState,
        tokens: &[u32],
        hooks: &mut impl Hooks,
    ) -> (DecoderState, Tensor<2>) {
        let (state, features) = self.decode(previous, tokens, hooks);
        (state, self.output.forward(features))
    }

    /// Feeds each row the same number of tokens. Section 3.2.3: the causal mask lets position i see
    /// the positions up to i, and none that is later.
    fn decode(
        &self,
        previous: &DecoderState,
        tokens: &[u32],
        hooks: &mut impl Hooks,
    ) -> (DecoderState, Tensor<2>) {
        let positions =
            previous.position..previous.position + tokens.len() / previous.sources.len();
        let source = Some((&*previous.source, &previous.sources[..]));
        let batch = Batch { tokens, positions: positions.clone(), past: &previous.past, source };
        let (features, past) = self.decoder.forward(batch, |_, i| i + 1, hooks);
        (previous.next(past, positions.end), features)
    }

    /// log P(y_i) at every step of given outputs. `fed` is y_{i-1} for each source at the first
    /// step, then at the second, and so on, and the result has a row for each of these.
    ///
    /// Thanks to the causal mask, all steps are computed at once.
    #[cfg(feature = "train")]
    pub async fn score(
        &self,
        sources: &[Vec<u32>],
        fed: &[u32],
        hooks: &mut impl Hooks,
    ) -> Result<Tensor<2>> {
        use crate::kernels::{log_softmax, take_rows};

        let (batch, steps) = (sources.len(), fed.len() / sources.len());
        let start = self.encode(sources, hooks);
        let fed = self.with_own_tokens(&start, fed, hooks).await?;
        let transposed = |rows: usize, columns: usize| {
            (0..rows * columns).map(move |at| at % rows * columns + at / rows)
        };
        let by_source: Vec<u32> = transposed(steps, batch).map(|at| fed[at]).collect();
        let (_, features) = self.decode(&start, &by_source, hooks);
        let by_step = take_rows(features, &Vec::from_iter(transposed(batch, steps)));
        Ok(log_softmax(self.output.forward(by_step)))
    }

    /// `fed`, with the model's own choices at the steps that the teacher does not force. Those are
    /// found step by step.
    #[cfg(feature = "train")]
    async fn with_own_tokens(
        &self,
        start: &DecoderState,
        fed: &[u32],
        hooks: &mut impl Hooks,
    ) -> Result<Vec<u32>> {
        let (batch, mut fed) = (start.sources.len(), fed.to_vec());
        let mut state = start.next(vec![], 0);
        for i in (1..fed.len() / batch).filter(|&i| !hooks.teacher_forces(i)) {
            let features;
            while state.position + 1 < i {
                (state, _) = self.decode(&state, &fed[state.position * batch..][..batch], &mut ());
            }
            (state, features) = self.decode(&state, &fed[(i - 1) * batch..][..batch], &mut ());
            let own = super::training::likeliest(self.output.forward(features).detach()).await?;
            fed[i * batch..][..batch].copy_from_slice(&own);
        }
        Ok(fed)
    }

    pub fn new(design: &design::Transformer, weights: &mut impl Weights) -> Result<Self> {
        let design::Transformer { layer, encoder, decoder } = design;
        let own = (!encoder.shares_embedding).then_some([encoder.reading.vocabulary, layer.width]);
        let [source, target] = Embedding::of_both_sides(own, decoder.target, weights)?;
        let has_bias = layer.style == Style::Paper;
        Ok(Self {
            encoder: Stack::new(layer, false, encoder.layers, source, weights)?,
            decoder: Stack::new(layer, true, decoder.layers, target.clone(), weights)?,
            output: OutputLayer::new(decoder.target, &target, layer.width, has_bias, weights)?,
        })
    }
}

/// A linear layer, with a bias unless it is T5's.
fn linear(
    design: &LayerDesign,
    weights: &mut impl Weights,
    name: &str,
    shape: [usize; 2],
) -> Result<Linear> {
    match design.style {
        Style::Paper => Linear::new(weights, name, shape),
        Style::T5 { .. } => Linear::without_bias(weights, name, shape),
    }
}
