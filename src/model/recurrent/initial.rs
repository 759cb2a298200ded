//! The weights that training starts from.

use super::design::{CellType, Sizes};
use crate::model::Initial;

/// A matrix gets PyTorch's bound. So does a cell's bias, and every other bias gets the same bound
/// as that one. An embedding gets a standard deviation of 0.1.
pub fn of(Sizes { cell, state: hidden, .. }: Sizes, name: &str, shape: &[usize]) -> Initial {
    let bound = match *shape {
        _ if name.contains(".embedding.") => 0.1 * 3f32.sqrt(),
        [_, d_input] if !name.contains(".rnn.") => (d_input as f32).sqrt().recip(),
        _ => (hidden as f32).sqrt().recip(),
    };
    // The forget gate is the second of an LSTM's four.
    let forgets = cell == CellType::Lstm && name.contains(".bias_hh_");
    Initial { mean: 0.0, bound, forget_gates: if forgets { hidden..2 * hidden } else { 0..0 } }
}
