//! The encoder: h_j = Cell(embed(x_j), h_{j-1}). See Sutskever, section 2, and for the two
//! directions Bahdanau, section 3.2.

use burn::tensor::{Bool, Device, Tensor, TensorData};

use super::cell::{Cell, LayerState};
use super::design::{CellType, Recurrent, Sizes};
use super::state::top;
use crate::fault::Result;
use crate::kernels::{concatenate, take_rows, tanh};
use crate::model::layers::{Embedding, Linear};
use crate::model::record::Part;
use crate::model::{Hooks, Site, Weights};
use crate::text::PAD;

/// What the encoder made of a batch of sources.
pub struct Encoded {
    /// h_j, the top layer's states: `[batch, source, annotation]`.
    pub annotations: Tensor<3>,
    /// The top layer's final state or states, before the bridge: `[batch, annotation]`.
    pub summary: Tensor<2>,
    /// s_0, layer by layer.
    pub handover: Vec<LayerState>,
    /// Set past the end of each source, where any is padded: `[batch, source]`.
    pub padding: Option<Tensor<2, Bool>>,
}

pub struct Encoder {
    pub embedding: Embedding,
    /// By layer, then by direction: forward, and backward if there is one.
    pub layers: Vec<Vec<Cell>>,
    /// A one-way encoder has none, and hands its final states over as they are.
    bridge: Option<Bridge>,
    /// The token that pads sources to a fixed length. The cells read it like any other.
    own_padding: Option<u32>,
}

impl Encoder {
    /// Reads sources of any lengths, each from `<sos>` to `<eos>`.
    pub fn forward(&self, sources: &[Vec<u32>], hooks: &mut impl Hooks) -> Encoded {
        let (embedded, padding) = self.embed(sources, hooks);
        let mut below = hooks.dropout(embedded);
        let mut finals = vec![];
        for (layer, cells) in self.layers.iter().enumerate() {
            let (states, ends): (Vec<_>, Vec<_>) = (cells.iter().zip([false, true]))
                .map(|(cell, backward)| {
                    let site = Site::encoder(layer, backward);
                    sweep(cell, below.clone(), padding.as_ref(), site, hooks)
                })
                .unzip();
            // h_j = [forward; backward], and the final states are joined likewise.
            below = hooks.dropout(concatenate(states, 2));
            finals.extend(
                ends.into_iter().reduce(|a, b| a.zip(b, |a, b| concatenate(vec![a, b], 1))),
            );
        }
        hooks.record(Part::Annotations, &below.clone().flatten(0, 1));
        let summary = top(&finals);
        let handover = match &self.bridge {
            Some(bridge) => finals.into_iter().map(|both| bridge.forward(both)).collect(),
            None => finals,
        };
        let padding = padding.or_else(|| self.own_padding(sources, &below.device()));
        Encoded { annotations: below, summary, handover, padding }
    }

    /// Where sources of a fixed length are padded, if any is.
    fn own_padding(&self, sources: &[Vec<u32>], device: &Device) -> Option<Tensor<2, Bool>> {
        let pad = self.own_padding?;
        let padded = sources.iter().flat_map(|source| {
            let last = source.iter().rposition(|&id| id != pad).unwrap_or(0);
            (0..source.len()).map(move |j| j > last)
        });
        mask(padded.collect(), sources.len(), device)
    }

    /// embed(x_j), `[batch, source, embedding]`, with shorter sources padded, and where they are.
    fn embed(
        &self,
        sources: &[Vec<u32>],
        hooks: &mut impl Hooks,
    ) -> (Tensor<3>, Option<Tensor<2, Bool>>) {
        let length = sources.iter().map(Vec::len).max().unwrap_or(0);
        let slots = || sources.iter().flat_map(|source| (0..length).map(|j| source.get(j)));
        let ids: Vec<u32> = slots().map(|slot| slot.copied().unwrap_or(PAD)).collect();
        let padded: Vec<bool> = slots().map(|slot| slot.is_none()).collect();
        let embedded = self.embedding.forward(&ids);
        hooks.record(Part::Embedding, &embedded);
        let padding = mask(padded, sources.len(), &embedded.device());
        let [_, d_embedding] = embedded.dims();
        (embedded.reshape([sources.len(), length, d_embedding]), padding)
    }

    pub fn new(
        design: &Recurrent,
        embedding: Embedding,
        weights: &mut impl Weights,
    ) -> Result<Self> {
        let (sizes, framing) = (design.sizes(), design.encoder.reading.framing);
        let directions: &[&str] = if sizes.bidirectional { &["", "_reverse"] } else { &[""] };
        let layer = |layer: usize| {
            let d_input = if layer == 0 { embedding.weight.shape()[1] } else { sizes.annotation };
            let shape = [design.encoder.hidden, d_input];
            let names = directions.iter().map(|direction| format!("l{layer}{direction}"));
            names.map(|name| Cell::new(design.cell, weights, "encoder", &name, shape)).collect()
        };
        Ok(Self {
            layers: (0..design.layers).map(layer).collect::<Result<_>>()?,
            embedding,
            bridge: sizes.bidirectional.then(|| Bridge::new(sizes, weights)).transpose()?,
            own_padding: framing.length.map(|_| framing.specials.pad),
        })
    }
}

/// `[batch, source]`, unless nothing is set.
fn mask(set: Vec<bool>, batch: usize, device: &Device) -> Option<Tensor<2, Bool>> {
    let shape = [batch, set.len() / batch];
    set.contains(&true).then(|| Tensor::from_data(TensorData::new(set, shape), device))
}

/// One cell's pass over `inputs`, `[batch, source, d_input]`, from h_0 = 0. Padding changes no
/// state. Returns every h_j, `[batch, source, hidden]`, and the final state.
fn sweep(
    cell: &Cell,
    inputs: Tensor<3>,
    padding: Option<&Tensor<2, Bool>>,
    site: Site,
    hooks: &mut impl Hooks,
) -> (Tensor<3>, LayerState) {
    let [batch, length, d_input] = inputs.dims();
    let mut state = cell.zero_state(batch, &inputs.device());
    let from_inputs = cell.input.forward(inputs.reshape([batch * length, d_input]));
    let mut updates = Vec::with_capacity(length);
    for step in 0..length {
        let j = if site.backward { length - 1 - step } else { step };
        let rows: Vec<usize> = (0..batch).map(|row| row * length + j).collect();
        let mut update = cell.step(take_rows(from_inputs.clone(), &rows), &state);
        update.state.hidden = hooks.state(site, j, update.state.hidden);
        if let Some(padding) = padding {
            update.state = update.state.skip_padding(padding.clone().narrow(1, j, 1), state);
        }
        state = update.state.clone();
        updates.push(update);
    }
    if site.backward {
        updates.reverse();
    }
    updates.iter().for_each(|update| update.record(site, hooks));
    let by_position = updates.into_iter().map(|update| update.state.hidden.unsqueeze_dim(1));
    (concatenate(by_position.collect(), 1), state)
}

/// s_0 = tanh(B [final forward; final backward] + b), with the same B in every layer. Bahdanau's
/// s_0, in appendix A.2.2, reads the final backward state alone.
struct Bridge {
    hidden: Linear,
    /// An LSTM's cell state has a bridge of its own.
    cell_state: Option<Linear>,
}

impl Bridge {
    fn forward(&self, both: LayerState) -> LayerState {
        let cell_state = self.cell_state.as_ref().zip(both.cell_state);
        LayerState {
            hidden: tanh(self.hidden.forward(both.hidden)),
            cell_state: cell_state.map(|(linear, both)| tanh(linear.forward(both))),
        }
    }

    fn new(sizes: Sizes, weights: &mut impl Weights) -> Result<Self> {
        let shape = [sizes.state, sizes.annotation];
        let mut part =
            |index: usize| Linear::new(weights, &format!("encoder.bridge.{index}"), shape);
        Ok(Self {
            hidden: part(0)?,
            cell_state: (sizes.cell == CellType::Lstm).then(|| part(1)).transpose()?,
        })
    }
}
