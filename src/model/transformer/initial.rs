//! The weights that training starts from.

use super::design::{LayerDesign, Style};
use crate::model::Initial;

/// A matrix gets PyTorch's bound, a norm's gain is 1, and a bias is 0. An embedding has a length of
/// about 1, so that its units, times √d_model, are about as large as the sinusoids.
pub fn of(design: &LayerDesign, name: &str, shape: &[usize]) -> Initial {
    // T5 has the division by √d in its first weights, and not in its equation.
    let is_scaled = design.style != Style::Paper && name.contains(".query.");
    let divisor = if is_scaled { design.head_size } else { 1 };
    let bound = match *shape {
        [_, d_model] if name.contains(".embedding.") => (3.0 / d_model as f32).sqrt(),
        [_, d_input] => ((d_input * divisor) as f32).sqrt().recip(),
        _ => 0.0,
    };
    Initial { mean: f32::from(name.ends_with(".norm.weight")), bound, forget_gates: 0..0 }
}
