//! What the decoder carries from one step to the next.

use std::sync::Arc;

use burn::tensor::Tensor;

use super::attention::Annotations;
use super::cell::LayerState;
use crate::kernels::take_rows;

/// What the decoder may read of the source at every step.
#[expect(clippy::large_enum_variant, reason = "there is one of these for a whole batch")]
pub enum Memory {
    Nothing,
    /// c, the encoder's final state: `[batch, annotation]`.
    Summary(Tensor<2>),
    Annotations(Annotations),
}

/// Every tensor has a row for each hypothesis.
pub struct DecoderState {
    /// s_i, layer by layer.
    pub(super) layers: Vec<LayerState>,
    /// s̃_i, where the next step is fed it: `[batch, embedding]`.
    pub(super) input_feed: Option<Tensor<2>>,
    pub(super) memory: Arc<Memory>,
    /// The tokens of each source of the batch.
    tokens: Arc<[Vec<u32>]>,
    /// Which of those sources each row translates.
    sources: Vec<usize>,
    /// i, the number of steps so far.
    pub(super) position: usize,
}

impl DecoderState {
    pub(super) fn new(
        layers: Vec<LayerState>,
        input_feed: Option<Tensor<2>>,
        memory: Memory,
        sources: &[Vec<u32>],
    ) -> Self {
        Self {
            layers,
            input_feed,
            memory: memory.into(),
            tokens: sources.into(),
            sources: (0..sources.len()).collect(),
            position: 0,
        }
    }

    /// The state one step later.
    pub(super) fn next(&self, layers: Vec<LayerState>, input_feed: Option<Tensor<2>>) -> Self {
        let (memory, tokens) = (self.memory.clone(), self.tokens.clone());
        let (sources, position) = (self.sources.clone(), self.position + 1);
        Self { layers, input_feed, memory, tokens, sources, position }
    }

    /// Each row's source.
    pub fn sources(&self) -> impl Iterator<Item = &[u32]> {
        self.sources.iter().map(|&source| &self.tokens[source][..])
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        let take = |tensor: &Tensor<2>| take_rows(tensor.clone(), rows);
        let sources: Vec<usize> = rows.iter().map(|&row| self.sources[row]).collect();
        let memory = match &*self.memory {
            // Hypotheses of one source have equal rows of the memory, so it seldom has to be copied.
            _ if sources == self.sources => self.memory.clone(),
            Memory::Nothing => self.memory.clone(),
            Memory::Summary(summary) => Memory::Summary(take(summary)).into(),
            Memory::Annotations(annotations) => {
                Memory::Annotations(annotations.select(rows)).into()
            }
        };
        Self {
            layers: self.layers.iter().map(|layer| layer.map(take)).collect(),
            input_feed: self.input_feed.as_ref().map(take),
            memory,
            tokens: self.tokens.clone(),
            sources,
            position: self.position,
        }
    }
}

/// The top layer's state, which is the one that attention and the output layer read.
pub fn top(layers: &[LayerState]) -> Tensor<2> {
    layers.last().expect("there is at least one layer").hidden.clone()
}
