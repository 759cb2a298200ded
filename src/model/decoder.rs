//! s_i = Cell([embed(y_{i-1}); c_i], s_{i-1}), and the logits that follow from it.

use burn::module::{Module, Param};
use burn::tensor::{Bool, Tensor};

use super::attention::{self, Attention};
use super::cell::{Cell, State, Update};
use super::config::{Config, ContextKind};
use super::encoder::Encoded;
use super::layers::{Embedding, Linear, Site, Taps, Weights};
use super::matrix::{Matrix, concatenate, indices, take_rows, tanh};
use crate::fault::Result;

/// What the decoder may read of the source at every step.
#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "there is one of these for a whole batch")]
pub enum Memory {
    Nothing,
    /// `[batch, annotation]`
    Summary(Tensor<2>),
    Annotations {
        /// h_j: `[batch, source, annotation]`
        annotations: Tensor<3>,
        /// U h_j + b: `[batch, source, hidden]`
        keys: Tensor<3>,
        padding: Option<Tensor<2, Bool>>,
    },
}

impl Memory {
    /// c_i: `[batch, annotation]`.
    pub fn context(&self, alignment: Option<&Alignment>) -> Option<Tensor<2>> {
        match (self, alignment) {
            (Self::Annotations { annotations, .. }, Some(Alignment { weights, applied, .. })) => {
                Some(attention::context(
                    applied.as_ref().unwrap_or(weights).clone(),
                    annotations.clone(),
                ))
            }
            (Self::Summary(summary), _) => Some(summary.clone()),
            _ => None,
        }
    }

    /// The memory of these sentences of the batch, one for each hypothesis.
    pub fn of(&self, sentences: &[usize]) -> Self {
        match self.clone() {
            Self::Nothing => Self::Nothing,
            Self::Summary(summary) => Self::Summary(take_rows(summary, sentences)),
            Self::Annotations { annotations, keys, padding } => Self::Annotations {
                annotations: take_rows(annotations, sentences),
                keys: take_rows(keys, sentences),
                padding: padding
                    .map(|all| all.clone().select(0, indices(sentences, &all.device()))),
            },
        }
    }
}

/// One step's attention. Each part is `[batch, source]`.
pub struct Alignment {
    /// e_ij
    pub scores: Tensor<2>,
    /// α_ij
    pub weights: Tensor<2>,
    /// Weights to use instead, for a student who asks "what if?".
    pub applied: Option<Tensor<2>>,
}

/// Everything that one output step computes.
pub struct Step {
    /// embed(y_{i-1}): `[batch, embedding]`
    pub embedded: Tensor<2>,
    pub alignment: Option<Alignment>,
    /// c_i: `[batch, annotation]`
    pub context: Option<Tensor<2>>,
    /// s_i and its gates, layer by layer.
    pub updates: Vec<Update>,
    /// `[batch, vocabulary]`
    pub logits: Tensor<2>,
}

impl Step {
    /// s_i, layer by layer.
    pub fn state(&self) -> Vec<State> {
        self.updates.iter().map(|update| update.state.clone()).collect()
    }
}

#[derive(Module, Debug)]
pub struct Decoder {
    pub embedding: Embedding,
    pub layers: Vec<Cell>,
    attention: Option<Attention>,
    /// There wherever there is a context.
    readout: Option<Linear>,
    /// Absent where the output layer is tied to the embedding.
    output_weight: Option<Matrix>,
    output_bias: Param<Tensor<1>>,
}

impl Decoder {
    pub fn new(config: &Config, weights: &mut impl Weights) -> Result<Self> {
        let Config { target_vocab, embedding, hidden, .. } = *config;
        let d_context = config.d_context();
        let layer = |layer: usize| {
            let d_input = if layer == 0 { embedding + d_context } else { hidden };
            Cell::new(config, weights, "decoder", &format!("l{layer}"), d_input)
        };
        let readout = [embedding, hidden + d_context + embedding];
        Ok(Self {
            layers: (0..config.layers).map(layer).collect::<Result<_>>()?,
            embedding: Embedding::new(weights, "decoder", [target_vocab, embedding])?,
            attention: (config.context == ContextKind::Attention)
                .then(|| Attention::new(config, weights))
                .transpose()?,
            readout: (d_context > 0)
                .then(|| Linear::new(weights, "decoder.readout", readout))
                .transpose()?,
            output_weight: (!config.tied)
                .then(|| {
                    weights.matrix("decoder.fc_out.weight", [target_vocab, config.d_features()])
                })
                .transpose()?,
            output_bias: weights.take("decoder.fc_out.bias", [target_vocab])?,
        })
    }

    pub fn memory(&self, encoded: &Encoded) -> Memory {
        match (&self.attention, &self.readout) {
            (Some(attention), _) => Memory::Annotations {
                annotations: encoded.annotations.clone(),
                keys: attention.keys(encoded.annotations.clone()),
                padding: encoded.padding.clone(),
            },
            (None, Some(_)) => Memory::Summary(encoded.summary.clone()),
            (None, None) => Memory::Nothing,
        }
    }

    /// Attend: score each source position against the top layer's s_{i-1}.
    pub fn align(&self, previous: &[State], memory: &Memory) -> Option<Alignment> {
        let Memory::Annotations { keys, padding, .. } = memory else {
            return None;
        };
        let scores = self.attention.as_ref()?.scores(previous.last()?.hidden.clone(), keys.clone());
        let weights = attention::weights(scores.clone(), padding.clone());
        Some(Alignment { scores, weights, applied: None })
    }

    /// Update: s_i = Cell([embed(y_{i-1}); c_i], s_{i-1}), layer by layer. Also returns what the
    /// output layer reads: the top s_i, or with a context [s_i; c_i; embed(y_{i-1})].
    pub fn update(
        &self,
        embedded: Tensor<2>,
        context: Option<Tensor<2>>,
        previous: &[State],
        i: usize,
        taps: &mut impl Taps,
    ) -> (Vec<Update>, Tensor<2>) {
        let mut below = match &context {
            Some(context) => concatenate(vec![embedded.clone(), context.clone()], 1),
            None => embedded.clone(),
        };
        let mut updates = Vec::with_capacity(self.layers.len());
        for (layer, (cell, state)) in self.layers.iter().zip(previous).enumerate() {
            let input = if layer > 0 { taps.dropout(below) } else { below };
            let mut update = cell.step(cell.input.forward(input), state.clone());
            update.state.hidden =
                taps.state(Site { decoder: true, layer, backward: false }, i, update.state.hidden);
            below = update.state.hidden.clone();
            updates.push(update);
        }
        let reading = match context {
            Some(context) => concatenate(vec![below, context, embedded], 1),
            None => below,
        };
        (updates, reading)
    }

    /// Predict: fc_out s_i, or with a context, fc_out tanh(readout [s_i; c_i; embed(y_{i-1})]).
    pub fn logits(&self, reading: Tensor<2>, taps: &mut impl Taps) -> Tensor<2> {
        let features = match &self.readout {
            Some(readout) => tanh(readout.forward(reading)),
            None => reading,
        };
        let weight = self.output_weight.as_ref().unwrap_or(&self.embedding.weight);
        weight.affine(taps.dropout(features), Some(self.output_bias.val()))
    }

    /// Update and predict, for translation. `tokens` is y_{i-1}, `previous` is s_{i-1}, and
    /// `alignment` comes from [`Self::align`].
    pub fn step(
        &self,
        tokens: &[u32],
        previous: &[State],
        memory: &Memory,
        alignment: Option<Alignment>,
    ) -> Step {
        let embedded = self.embedding.forward(tokens);
        let context = memory.context(alignment.as_ref());
        let (updates, reading) =
            self.update(embedded.clone(), context.clone(), previous, 0, &mut ());
        Step { embedded, alignment, context, updates, logits: self.logits(reading, &mut ()) }
    }
}
