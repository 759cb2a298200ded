//! The decoder: one step from s_{i-1} to s_i, and the logits that follow from it.

use burn::tensor::Tensor;

use super::attention::Attention;
use super::cell::{Cell, LayerState};
use super::design::{Context, Order, PredictsFrom, RecurrentDecoder, Sizes};
use super::encoder::Encoded;
use super::state::{DecoderState, Memory, top};
use crate::fault::Result;
use crate::kernels::{concatenate, tanh, zeros};
use crate::model::copying::{Logits, Pointer};
use crate::model::layers::{Embedding, Linear, OutputLayer};
use crate::model::record::Part;
use crate::model::{Hooks, Site, Weights};

/// Whose decoder this is, with the layers that only that one has.
pub enum Kind {
    Sutskever,
    Cho { readout: Readout },
    Bahdanau { attention: Attention, readout: Readout },
    Luong { attention: Attention, readout: Linear, input_feeding: bool },
}

/// What fc_out reads, in Cho's and Bahdanau's decoders. Many tutorials leave out the papers' layer.
pub enum Readout {
    /// tanh(readout [s_i; c_i; embed(y_{i-1})])
    Layer(Linear),
    /// [s_i; c_i; embed(y_{i-1})]
    All,
    /// s_i
    State,
}

impl Readout {
    /// Its input, from s_i, c_i and embed(y_{i-1}).
    fn input(&self, read: [&Tensor<2>; 3]) -> Tensor<2> {
        if let Self::State = self { read[0].clone() } else { join(read) }
    }
}

pub struct Decoder {
    pub embedding: Embedding,
    pub layers: Vec<Cell>,
    pub kind: Kind,
    #[allow(dead_code, reason = "only the page's inspector reads it")]
    pub sizes: Sizes,
    output: OutputLayer,
    /// Only a model that copies has it.
    copy_gate: Option<Linear>,
}

/// What [`Decoder::logits`] predicts y_i from.
#[derive(Clone)]
pub struct Output {
    pub features: Tensor<2>,
    pub pointer: Option<Pointer>,
}

impl Decoder {
    /// From y_{i-1} and s_{i-1} to s_i and the logits of y_i.
    pub async fn predict(
        &self,
        previous: &DecoderState,
        tokens: &[u32],
        hooks: &mut impl Hooks,
    ) -> Result<(DecoderState, Logits)> {
        let embedded = hooks.dropout(self.embedding.forward(tokens));
        let (state, output) = self.step(embedded, previous, hooks).await?;
        Ok((state, self.logits(output, hooks)))
    }

    /// One whole step. `embedded` is embed(y_{i-1}), `[batch, embedding]`.
    pub async fn step(
        &self,
        embedded: Tensor<2>,
        previous: &DecoderState,
        hooks: &mut impl Hooks,
    ) -> Result<(DecoderState, Output)> {
        hooks.record(Part::Embedding, &embedded);
        Ok(match (&self.kind, &*previous.memory) {
            // Sutskever, section 2: s_i = Cell(embed(y_{i-1}), s_{i-1})
            (Kind::Sutskever, _) => {
                let layers = self.update(embedded, previous, hooks);
                let features = top(&layers);
                (previous.next(layers, None), Output { features, pointer: None })
            }
            // Cho, section 2.2: s_i = Cell([embed(y_{i-1}); c], s_{i-1})
            (Kind::Cho { readout }, Memory::Summary(context)) => {
                hooks.record(Part::Context, context);
                let layers = self.update(join([&embedded, context]), previous, hooks);
                let features = readout.input([&top(&layers), context, &embedded]);
                (previous.next(layers, None), Output { features, pointer: None })
            }
            // Bahdanau, section 3.1: c_i from s_{i-1}, then s_i = Cell([embed(y_{i-1}); c_i], s_{i-1})
            (Kind::Bahdanau { attention, readout }, Memory::Annotations(source)) => {
                let (context, weights) =
                    attention.attend(top(&previous.layers), source, hooks).await?;
                let layers = self.update(join([&embedded, &context]), previous, hooks);
                let read = [&top(&layers), &context, &embedded];
                let output =
                    Output { features: readout.input(read), pointer: self.point(read, weights) };
                (previous.next(layers, None), output)
            }
            // Luong, sections 3.1 and 3.3: s_i = Cell([embed(y_{i-1}); s̃_{i-1}], s_{i-1}), then c_i
            // from s_i, then s̃_i = tanh(readout [s_i; c_i])
            (Kind::Luong { attention, readout, input_feeding }, Memory::Annotations(source)) => {
                let mut input = embedded.clone();
                if let Some(fed) = &previous.input_feed {
                    hooks.record(Part::InputFeed, fed);
                    input = join([&input, fed]);
                }
                let layers = self.update(input, previous, hooks);
                let (context, weights) = attention.attend(top(&layers), source, hooks).await?;
                let attentional = tanh(readout.forward(join([&top(&layers), &context])));
                hooks.record(Part::Attentional, &attentional);
                let pointer = self.point([&top(&layers), &context, &embedded], weights);
                let fed = input_feeding.then(|| attentional.clone());
                (previous.next(layers, fed), Output { features: attentional, pointer })
            }
            _ => unreachable!("`start` gives each kind of decoder the memory that it reads"),
        })
    }

    /// s_i = Cell(input, s_{i-1}) in the first layer. Each higher layer reads the one below it.
    fn update(
        &self,
        input: Tensor<2>,
        previous: &DecoderState,
        hooks: &mut impl Hooks,
    ) -> Vec<LayerState> {
        let mut layers: Vec<LayerState> = vec![];
        for (layer, (cell, state)) in self.layers.iter().zip(&previous.layers).enumerate() {
            let below = layers.last().map(|below| hooks.dropout(below.hidden.clone()));
            let mut update = cell.step(cell.input.forward(below.unwrap_or(input.clone())), state);
            let site = Site::decoder(layer);
            update.state.hidden = hooks.state(site, previous.position, update.state.hidden);
            update.record(site, hooks);
            layers.push(update.state);
        }
        layers
    }

    /// See, Liu and Manning 2017, equation 8: g_i = σ(w · [s_i; c_i; embed(y_{i-1})] + b).
    fn point(&self, read: [&Tensor<2>; 3], weights: Tensor<2>) -> Option<Pointer> {
        Some(Pointer { gate: self.copy_gate.as_ref()?.forward(join(read)), weights })
    }

    /// The logits of y_i, for any number of rows of [`Self::step`]'s output.
    ///
    /// ```text
    /// Sutskever        fc_out s_i
    /// Cho, Bahdanau    fc_out tanh(readout [s_i; c_i; embed(y_{i-1})])
    /// Luong            fc_out s̃_i
    /// ```
    ///
    /// Cho and Bahdanau have a maxout layer where ours has tanh. Luong's two layers have no biases,
    /// and his s̃ has the size of a state. Ours has an embedding's size, so that fc_out can be tied.
    pub fn logits(&self, output: Output, hooks: &mut impl Hooks) -> Logits {
        let Output { mut features, pointer } = output;
        if let Kind::Cho { readout } | Kind::Bahdanau { readout, .. } = &self.kind
            && let Readout::Layer(readout) = readout
        {
            features = tanh(readout.forward(features));
        }
        Logits { vocabulary: self.output.forward(hooks.dropout(features)), pointer }
    }

    /// The state before the first step: s_0, s̃_0 = 0, and what the steps will read of the source.
    pub fn start(
        &self,
        encoded: Encoded,
        sources: &[Vec<u32>],
        hooks: &mut impl Hooks,
    ) -> DecoderState {
        let Encoded { annotations, summary, mut handover, padding } = encoded;
        for (layer, state) in handover.iter_mut().enumerate() {
            *state = state.map(|part| hooks.handover(part.clone()));
            state.record(Site::decoder(layer), hooks);
        }
        let input_feed = matches!(self.kind, Kind::Luong { input_feeding: true, .. }).then(|| {
            zeros([summary.dims()[0], self.embedding.weight.shape()[1]], &summary.device())
        });
        let memory = match &self.kind {
            Kind::Sutskever => Memory::Nothing,
            Kind::Cho { .. } => Memory::Summary(summary),
            Kind::Bahdanau { attention, .. } | Kind::Luong { attention, .. } => {
                Memory::Annotations(attention.prepare(annotations, padding))
            }
        };
        DecoderState::new(handover, input_feed, memory, sources)
    }

    pub fn new(
        design: RecurrentDecoder,
        sizes: Sizes,
        table: Embedding,
        weights: &mut impl Weights,
    ) -> Result<Self> {
        let (embedding, Sizes { state, annotation, .. }) = (design.target.embedding, sizes);
        // The first layer reads this much beside the embedding.
        let d_beside = match design.context {
            Context::Initial => 0,
            Context::Attention { order: Order::After { input_feeding }, .. } => {
                usize::from(input_feeding) * embedding
            }
            Context::Fixed { .. } | Context::Attention { .. } => annotation,
        };
        let layer = |layer: usize| {
            let d_input = if layer == 0 { embedding + d_beside } else { state };
            Cell::new(sizes.cell, weights, "decoder", &format!("l{layer}"), [state, d_input])
        };
        let layers = (0..sizes.layers).map(layer).collect::<Result<_>>()?;
        let linear = |weights: &mut _, d_input| {
            Linear::new(weights, "decoder.readout", [embedding, d_input])
        };
        let readout = |weights: &mut _, predicts_from| match predicts_from {
            PredictsFrom::Readout => {
                linear(weights, state + annotation + embedding).map(Readout::Layer)
            }
            PredictsFrom::All => Ok(Readout::All),
            PredictsFrom::State => Ok(Readout::State),
        };
        let kind = match design.context {
            Context::Initial => Kind::Sutskever,
            Context::Fixed { predicts_from } => {
                Kind::Cho { readout: readout(weights, predicts_from)? }
            }
            Context::Attention { score, order: Order::Before { predicts_from }, .. } => {
                Kind::Bahdanau {
                    attention: Attention::new(score, sizes, weights)?,
                    readout: readout(weights, predicts_from)?,
                }
            }
            Context::Attention { score, order: Order::After { input_feeding }, .. } => {
                Kind::Luong {
                    attention: Attention::new(score, sizes, weights)?,
                    readout: linear(weights, state + annotation)?,
                    input_feeding,
                }
            }
        };
        let output =
            OutputLayer::new(design.target, &table, design.d_features(sizes), true, weights)?;
        let copy_gate = matches!(design.context, Context::Attention { copies: true, .. })
            .then(|| Linear::new(weights, "decoder.gate", [1, state + annotation + embedding]))
            .transpose()?;
        Ok(Self { embedding: table, layers, kind, sizes, output, copy_gate })
    }
}

#[cfg(feature = "train")]
impl Output {
    /// The rows of all these steps, one step after another.
    pub fn stack(steps: Vec<Self>) -> Self {
        let (features, pointers): (Vec<_>, Vec<_>) =
            steps.into_iter().map(|step| (step.features, step.pointer)).unzip();
        let (gates, weights): (Vec<_>, Vec<_>) =
            pointers.into_iter().flatten().map(|pointer| (pointer.gate, pointer.weights)).unzip();
        let pointer = (!gates.is_empty())
            .then(|| Pointer { gate: Tensor::cat(gates, 0), weights: Tensor::cat(weights, 0) });
        Self { features: Tensor::cat(features, 0), pointer }
    }
}

/// [a; b; …]: the vectors of each row, end to end.
fn join<const N: usize>(parts: [&Tensor<2>; N]) -> Tensor<2> {
    concatenate(parts.into_iter().cloned().collect(), 1)
}
