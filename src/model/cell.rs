//! One step of an RNN, a GRU or an LSTM. Burn's own return no gates, which a trace needs.

use burn::module::Module;
use burn::tensor::activation::sigmoid;
use burn::tensor::{Bool, Device, Tensor, TensorData};

use super::config::{CellKind, Config};
use super::layers::{Linear, Weights};
use super::matrix::tanh;
use crate::fault::Result;
use crate::kernels;

/// What one layer carries from step to step. Each part is `[batch, hidden]`.
#[derive(Debug, Clone)]
pub struct State {
    pub hidden: Tensor<2>,
    /// An LSTM's memory.
    pub cell_state: Option<Tensor<2>>,
}

impl State {
    pub fn map(self, change: impl Fn(Tensor<2>) -> Tensor<2>) -> Self {
        Self { hidden: change(self.hidden), cell_state: self.cell_state.map(change) }
    }

    pub fn zip(self, other: Self, join: impl Fn(Tensor<2>, Tensor<2>) -> Tensor<2>) -> Self {
        Self {
            hidden: join(self.hidden, other.hidden),
            cell_state: self.cell_state.zip(other.cell_state).map(|(a, b)| join(a, b)),
        }
    }

    /// This state, except in the rows where `keep` `[batch, 1]` is set, which stay `previous`.
    pub fn unless(self, keep: &Tensor<2, Bool>, previous: Self) -> Self {
        let keep = keep.clone().expand(self.hidden.dims());
        self.zip(previous, |new, old| new.mask_where(keep.clone(), old))
    }
}

/// A new state, and the gates that made it.
#[derive(Debug, Clone)]
pub struct Update {
    pub state: State,
    /// Side by side, `[batch, gates × hidden]`: none for an RNN; r, z, n for a GRU; i, f, g, o for an LSTM.
    pub gates: Option<Tensor<2>>,
}

#[derive(Module, Debug)]
pub struct Cell {
    /// W x + b, for all gates at once.
    pub input: Linear,
    /// U h + b′, for all gates at once.
    pub recurrent: Linear,
    #[module(skip)]
    pub kind: CellKind,
}

impl Cell {
    /// `side` is `encoder` or `decoder`; `layer` is a name such as `l0` or `l1_reverse`.
    pub fn new(
        config: &Config,
        weights: &mut impl Weights,
        side: &str,
        layer: &str,
        d_input: usize,
    ) -> Result<Self> {
        let rows = config.hidden * blocks(config.cell);
        let mut linear = |part: &str, columns: usize| -> Result<Linear> {
            Ok(Linear {
                weight: weights
                    .matrix(&format!("{side}.rnn.weight_{part}_{layer}"), [rows, columns])?,
                bias: Some(weights.take(&format!("{side}.rnn.bias_{part}_{layer}"), [rows])?),
            })
        };
        Ok(Self {
            input: linear("ih", d_input)?,
            recurrent: linear("hh", config.hidden)?,
            kind: config.cell,
        })
    }

    pub fn zero_state(&self, batch: usize, device: &Device) -> State {
        let shape = [batch, self.recurrent.weight.shape()[1]];
        let zeros = Tensor::from_data(TensorData::zeros::<f32, _>(shape), device);
        State { cell_state: (self.kind == CellKind::Lstm).then(|| zeros.clone()), hidden: zeros }
    }

    /// `from_input` is W x + b, which the encoder computes for a whole sentence at once.
    pub fn step(&self, from_input: Tensor<2>, previous: State) -> Update {
        let from_state = self.recurrent.forward(previous.hidden.clone());
        update(self.kind, from_input, from_state, previous)
    }
}

pub fn update(
    kind: CellKind,
    from_input: Tensor<2>,
    from_state: Tensor<2>,
    previous: State,
) -> Update {
    kernels::cell(kind, &from_input, &from_state, &previous).unwrap_or_else(|| match kind {
        CellKind::Rnn => rnn(from_input, from_state),
        CellKind::Gru => gru(from_input, from_state, previous),
        CellKind::Lstm => lstm(from_input, from_state, previous),
    })
}

/// How many `[hidden, _]` blocks a cell's matrices stack.
fn blocks(kind: CellKind) -> usize {
    match kind {
        CellKind::Rnn => 1,
        CellKind::Gru => 3,
        CellKind::Lstm => 4,
    }
}

fn split<const N: usize>(stacked: Tensor<2>) -> [Tensor<2>; N] {
    let hidden = stacked.dims()[1] / N;
    std::array::from_fn(|block| stacked.clone().narrow(1, block * hidden, hidden))
}

/// h′ = tanh(W x + U h)
fn rnn(from_input: Tensor<2>, from_state: Tensor<2>) -> Update {
    let hidden = tanh(from_input + from_state);
    Update { state: State { hidden, cell_state: None }, gates: None }
}

/// ```text
/// r = σ(W_r x + U_r h)    z = σ(W_z x + U_z h)    n = tanh(W_n x + r ⊙ U_n h)
/// h′ = (1 − z) ⊙ n + z ⊙ h
/// ```
fn gru(from_input: Tensor<2>, from_state: Tensor<2>, previous: State) -> Update {
    let [x_reset, x_update, x_candidate] = split(from_input);
    let [h_reset, h_update, h_candidate] = split(from_state);
    let reset_gate = sigmoid(x_reset + h_reset);
    let update_gate = sigmoid(x_update + h_update);
    let candidate = (x_candidate + reset_gate.clone() * h_candidate).tanh();
    let hidden =
        (1.0 - update_gate.clone()) * candidate.clone() + update_gate.clone() * previous.hidden;
    Update {
        state: State { hidden, cell_state: None },
        gates: Some(Tensor::cat(vec![reset_gate, update_gate, candidate], 1)),
    }
}

/// ```text
/// i, f, o = σ(W x + U h)    g = tanh(W_g x + U_g h)
/// cell′ = f ⊙ cell + i ⊙ g    h′ = o ⊙ tanh(cell′)
/// ```
fn lstm(from_input: Tensor<2>, from_state: Tensor<2>, previous: State) -> Update {
    let [input, forget, candidate, output] = split(from_input + from_state);
    let [input_gate, forget_gate, output_gate] = [input, forget, output].map(sigmoid);
    let candidate = candidate.tanh();
    let remembered = previous.cell_state.expect("an LSTM's state has a cell state");
    let cell_state = forget_gate.clone() * remembered + input_gate.clone() * candidate.clone();
    let hidden = output_gate.clone() * cell_state.clone().tanh();
    Update {
        state: State { hidden, cell_state: Some(cell_state) },
        gates: Some(Tensor::cat(vec![input_gate, forget_gate, candidate, output_gate], 1)),
    }
}
