//! h_j = Cell(embed(x_j), h_{j-1}), in each layer and direction, and the handover to the decoder.

use burn::module::Module;
use burn::tensor::{Bool, Tensor, TensorData};

use super::cell::{Cell, State, Update};
use super::config::{CellKind, Config};
use super::layers::{Embedding, Linear, Site, Taps, Weights};
use super::matrix::{concatenate, take_rows, tanh};
use crate::fault::Result;
use crate::text::PAD;

/// What the encoder made of a batch of sources.
pub struct Encoded {
    /// embed(x_j): `[batch, source, embedding]`.
    pub embedded: Tensor<3>,
    /// Every cell's work, by layer, direction and position.
    pub updates: Vec<Vec<Vec<Update>>>,
    /// h_j, the top layer's states: `[batch, source, annotation]`.
    pub annotations: Tensor<3>,
    /// The top layer's final state or states, before the bridge: `[batch, annotation]`.
    pub summary: Tensor<2>,
    /// s_0, layer by layer.
    pub handover: Vec<State>,
    /// Set past the end of each source, where any is shorter than the longest: `[batch, source]`.
    pub padding: Option<Tensor<2, Bool>>,
}

/// s_0 = tanh(B [final forward; final backward] + b), with the same B in every layer.
#[derive(Module, Debug)]
pub struct Bridge {
    hidden: Linear,
    cell_state: Option<Linear>,
}

impl Bridge {
    fn new(config: &Config, weights: &mut impl Weights) -> Result<Self> {
        let shape = [config.hidden, config.d_annotation()];
        let mut part =
            |index: usize| Linear::new(weights, &format!("encoder.bridge.{index}"), shape);
        Ok(Self {
            hidden: part(0)?,
            cell_state: (config.cell == CellKind::Lstm).then(|| part(1)).transpose()?,
        })
    }

    fn forward(&self, both: State) -> State {
        let cell_state = self.cell_state.as_ref().zip(both.cell_state);
        State {
            hidden: tanh(self.hidden.forward(both.hidden)),
            cell_state: cell_state.map(|(linear, both)| tanh(linear.forward(both))),
        }
    }
}

#[derive(Module, Debug)]
pub struct Encoder {
    pub embedding: Embedding,
    /// By layer, then by direction: forward, and backward if there is one.
    pub layers: Vec<Vec<Cell>>,
    bridge: Option<Bridge>,
}

impl Encoder {
    pub fn new(config: &Config, weights: &mut impl Weights) -> Result<Self> {
        let directions: &[&str] = if config.bidirectional { &["", "_reverse"] } else { &[""] };
        let layer = |layer: usize| {
            let d_input = if layer == 0 { config.embedding } else { config.d_annotation() };
            let names = directions.iter().map(|direction| format!("l{layer}{direction}"));
            names.map(|name| Cell::new(config, weights, "encoder", &name, d_input)).collect()
        };
        Ok(Self {
            layers: (0..config.layers).map(layer).collect::<Result<_>>()?,
            embedding: Embedding::new(weights, "encoder", [config.source_vocab, config.embedding])?,
            bridge: config.bidirectional.then(|| Bridge::new(config, weights)).transpose()?,
        })
    }

    /// Reads sources of any lengths, each `<sos>` … `<eos>`.
    pub fn forward(&self, sources: &[Vec<u32>], taps: &mut impl Taps) -> Encoded {
        let (embedded, padding) = self.embed(sources);
        let mut below = taps.dropout(embedded.clone());
        let (mut updates, mut finals) = (vec![], vec![]);
        for (layer, cells) in self.layers.iter().enumerate() {
            let (sweeps, ends): (Vec<_>, Vec<_>) = (cells.iter().zip([false, true]))
                .map(|(cell, backward)| {
                    let site = Site { decoder: false, layer, backward };
                    sweep(cell, below.clone(), padding.as_ref(), site, taps)
                })
                .unzip();
            // h_j = [forward; backward]
            below = taps
                .dropout(concatenate(sweeps.iter().map(|sweep| hidden_states(sweep)).collect(), 2));
            let side_by_side = |a: State, b| a.zip(b, |a, b| concatenate(vec![a, b], 1));
            finals.extend(ends.into_iter().reduce(side_by_side));
            updates.push(sweeps);
        }
        let summary = finals.last().expect("there is at least one layer").hidden.clone();
        let handover = match &self.bridge {
            Some(bridge) => finals.into_iter().map(|both| bridge.forward(both)).collect(),
            None => finals,
        };
        Encoded { embedded, updates, annotations: below, summary, handover, padding }
    }

    fn embed(&self, sources: &[Vec<u32>]) -> (Tensor<3>, Option<Tensor<2, Bool>>) {
        let length = sources.iter().map(Vec::len).max().unwrap_or(0);
        let slots = || sources.iter().flat_map(|source| (0..length).map(|j| source.get(j)));
        let ids: Vec<u32> = slots().map(|slot| slot.copied().unwrap_or(PAD)).collect();
        let padded: Vec<bool> = slots().map(|slot| slot.is_none()).collect();
        let embedded = self.embedding.forward(&ids);
        let padding = padded.contains(&true).then(|| {
            Tensor::from_data(TensorData::new(padded, [sources.len(), length]), &embedded.device())
        });
        let [_, d_embedding] = embedded.dims();
        (embedded.reshape([sources.len(), length, d_embedding]), padding)
    }
}

/// One cell's pass over `inputs` `[batch, source, d_input]`, from h_0 = 0. Padding changes no
/// state. Returns the updates by position, and the final state.
fn sweep(
    cell: &Cell,
    inputs: Tensor<3>,
    padding: Option<&Tensor<2, Bool>>,
    site: Site,
    taps: &mut impl Taps,
) -> (Vec<Update>, State) {
    let [batch, length, d_input] = inputs.dims();
    let mut state = cell.zero_state(batch, &inputs.device());
    let from_inputs = cell.input.forward(inputs.reshape([batch * length, d_input]));
    let mut updates = Vec::with_capacity(length);
    for step in 0..length {
        let j = if site.backward { length - 1 - step } else { step };
        let rows: Vec<usize> = (0..batch).map(|row| row * length + j).collect();
        let from_input = take_rows(from_inputs.clone(), &rows);
        let mut update = cell.step(from_input, state.clone());
        update.state.hidden = taps.state(site, j, update.state.hidden);
        if let Some(padding) = padding {
            update.state = update.state.unless(&padding.clone().narrow(1, j, 1), state);
        }
        state = update.state.clone();
        updates.push(update);
    }
    if site.backward {
        updates.reverse();
    }
    (updates, state)
}

/// `[batch, source, hidden]`.
fn hidden_states(sweep: &[Update]) -> Tensor<3> {
    concatenate(
        sweep.iter().map(|update| update.state.hidden.clone().unsqueeze_dim(1)).collect(),
        1,
    )
}
