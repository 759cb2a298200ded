//! One step of an RNN, a GRU or an LSTM. Burn's own cells return no gates, which a trace needs.
//!
//! In the equations, `from_input` is W x + b and `from_state` is U h + b′, each for all gates side
//! by side, in PyTorch's order. Every other tensor is `[batch, hidden]`.

use burn::tensor::activation::sigmoid;
use burn::tensor::{Bool, Device, Tensor};

use super::design::CellType;
use crate::fault::Result;
use crate::kernels::{fused, tanh, zeros};
use crate::model::layers::Linear;
use crate::model::record::Part;
use crate::model::{Hooks, Site, Weights};

/// h′ = tanh(W x + U h)
pub fn rnn(from_input: Tensor<2>, from_state: Tensor<2>) -> Tensor<2> {
    tanh(from_input + from_state)
}

/// Cho, section 2.3. Returns h′, and the gates r, z and n.
///
/// ```text
/// r = σ(W_r x + U_r h)    z = σ(W_z x + U_z h)    n = tanh(W_n x + r ⊙ U_n h)
/// h′ = (1 − z) ⊙ n + z ⊙ h
/// ```
///
/// As in PyTorch, r multiplies U_n h. The paper has U_n (r ⊙ h).
pub fn gru(from_input: Tensor<2>, from_state: Tensor<2>, hidden: Tensor<2>) -> [Tensor<2>; 2] {
    let [x_reset, x_update, x_candidate] = split(from_input);
    let [h_reset, h_update, h_candidate] = split(from_state);
    let reset_gate = sigmoid(x_reset + h_reset);
    let update_gate = sigmoid(x_update + h_update);
    let candidate = (x_candidate + reset_gate.clone() * h_candidate).tanh();
    let hidden = (1.0 - update_gate.clone()) * candidate.clone() + update_gate.clone() * hidden;
    [hidden, Tensor::cat(vec![reset_gate, update_gate, candidate], 1)]
}

/// Hochreiter and Schmidhuber 1997, with the forget gate of Gers et al. 2000. Returns h′, cell′, and
/// the gates i, f, g and o.
///
/// ```text
/// i, f, o = σ(W x + U h)    g = tanh(W_g x + U_g h)
/// cell′ = f ⊙ cell + i ⊙ g    h′ = o ⊙ tanh(cell′)
/// ```
pub fn lstm(from_input: Tensor<2>, from_state: Tensor<2>, cell_state: Tensor<2>) -> [Tensor<2>; 3] {
    let [input, forget, candidate, output] = split(from_input + from_state);
    let [input_gate, forget_gate, output_gate] = [input, forget, output].map(sigmoid);
    let candidate = candidate.tanh();
    let cell_state = forget_gate.clone() * cell_state + input_gate.clone() * candidate.clone();
    let hidden = output_gate.clone() * cell_state.clone().tanh();
    [hidden, cell_state, Tensor::cat(vec![input_gate, forget_gate, candidate, output_gate], 1)]
}

fn split<const N: usize>(gates: Tensor<2>) -> [Tensor<2>; N] {
    let hidden = gates.dims()[1] / N;
    std::array::from_fn(|gate| gates.clone().narrow(1, gate * hidden, hidden))
}

pub struct Cell {
    /// W and b
    pub input: Linear,
    /// U and b′
    pub recurrent: Linear,
    pub kind: CellType,
}

impl Cell {
    /// The caller computes `from_input`, since the encoder can do that for a whole source at once.
    pub fn step(&self, from_input: Tensor<2>, previous: &LayerState) -> Update {
        let LayerState { hidden, cell_state } = previous.clone();
        let from_state = self.recurrent.forward(hidden.clone());
        let (hidden, cell_state, gates) = match self.kind {
            CellType::Rnn => (fused::rnn(rnn, from_input, from_state), None, None),
            CellType::Gru => {
                let [hidden, gates] = fused::gru(gru, from_input, from_state, hidden);
                (hidden, None, Some(gates))
            }
            CellType::Lstm => {
                let memory = cell_state.expect("an LSTM has a cell state");
                let [hidden, memory, gates] = fused::lstm(lstm, from_input, from_state, memory);
                (hidden, Some(memory), Some(gates))
            }
        };
        Update { state: LayerState { hidden, cell_state }, gates }
    }

    pub fn zero_state(&self, batch: usize, device: &Device) -> LayerState {
        let hidden = zeros([batch, self.recurrent.weight.shape()[1]], device);
        LayerState { cell_state: (self.kind == CellType::Lstm).then(|| hidden.clone()), hidden }
    }

    /// `side` is `encoder` or `decoder`; `layer` is a name such as `l0` or `l1_reverse`.
    pub fn new(
        kind: CellType,
        weights: &mut impl Weights,
        side: &str,
        layer: &str,
        [hidden, d_input]: [usize; 2],
    ) -> Result<Self> {
        let rows = match kind {
            CellType::Rnn => hidden,
            CellType::Gru => 3 * hidden,
            CellType::Lstm => 4 * hidden,
        };
        let mut linear = |part: &str, columns: usize| -> Result<Linear> {
            Ok(Linear {
                weight: weights
                    .matrix(&format!("{side}.rnn.weight_{part}_{layer}"), [rows, columns])?,
                bias: Some(weights.take(&format!("{side}.rnn.bias_{part}_{layer}"), [rows])?),
            })
        };
        Ok(Self { input: linear("ih", d_input)?, recurrent: linear("hh", hidden)?, kind })
    }
}

/// What one layer carries from step to step.
#[derive(Clone)]
pub struct LayerState {
    pub hidden: Tensor<2>,
    /// An LSTM's memory.
    pub cell_state: Option<Tensor<2>>,
}

impl LayerState {
    pub fn map(&self, change: impl Fn(&Tensor<2>) -> Tensor<2>) -> Self {
        Self { hidden: change(&self.hidden), cell_state: self.cell_state.as_ref().map(change) }
    }

    pub fn zip(self, other: Self, join: impl Fn(Tensor<2>, Tensor<2>) -> Tensor<2>) -> Self {
        Self {
            hidden: join(self.hidden, other.hidden),
            cell_state: self.cell_state.zip(other.cell_state).map(|(a, b)| join(a, b)),
        }
    }

    /// This state, but with `previous` in the rows where `padding`, `[batch, 1]`, is set.
    pub fn skip_padding(self, padding: Tensor<2, Bool>, previous: Self) -> Self {
        let padding = padding.expand(self.hidden.dims());
        self.zip(previous, |new, old| new.mask_where(padding.clone(), old))
    }

    pub fn record(&self, site: Site, hooks: &mut impl Hooks) {
        hooks.record(Part::State(site), &self.hidden);
        if let Some(cell_state) = &self.cell_state {
            hooks.record(Part::CellState(site), cell_state);
        }
    }
}

/// A new state, and the gates that made it.
pub struct Update {
    pub state: LayerState,
    /// `[batch, gates × hidden]`. An RNN has none.
    gates: Option<Tensor<2>>,
}

impl Update {
    pub fn record(&self, site: Site, hooks: &mut impl Hooks) {
        self.state.record(site, hooks);
        if let Some(gates) = &self.gates {
            hooks.record(Part::Gates(site), gates);
        }
    }
}
