//! The weights that training starts from.

use std::ops::Range;

use crate::model::config::{CellKind, Config};

/// How one parameter is drawn.
pub struct Initial {
    /// Each number is uniform between minus this and this.
    pub bound: f32,
    /// The numbers that are biases of forget gates, to which the recipe's `forget_bias` is added.
    pub forget_gates: Range<usize>,
}

impl Initial {
    /// A matrix gets PyTorch's bound. So does a cell's bias, and every other bias gets the same
    /// bound as that one. An embedding gets a standard deviation of 0.1.
    pub(in crate::model) fn of(config: &Config, name: &str, shape: &[usize]) -> Self {
        let hidden = config.hidden;
        let bound = match *shape {
            _ if name.contains(".embedding.") => 0.1 * 3f32.sqrt(),
            [_, d_input] if !name.contains(".rnn.") => (d_input as f32).sqrt().recip(),
            _ => (hidden as f32).sqrt().recip(),
        };
        // The forget gate is the second of an LSTM's four.
        let forgets = config.cell == CellKind::Lstm && name.contains(".bias_hh_");
        Self { bound, forget_gates: if forgets { hidden..2 * hidden } else { 0..0 } }
    }
}
