//! The feed-forward network, which works on each position alone: section 3.3.
//!
//! ```text
//! plain    W_2 activation(W_1 x)
//! gated    W_2 (activation(W_g x) × W_1 x)      Shazeer 2020, "GLU Variants Improve Transformer"
//! ```

use burn::tensor::Tensor;

use super::design::{Activation, LayerDesign};
use super::linear;
use crate::fault::Result;
use crate::kernels::{gelu, gelu_tanh, multiply, relu, swish};
use crate::model::Weights;
use crate::model::layers::Linear;

pub struct FeedForward {
    input: Linear,
    gate: Option<Linear>,
    output: Linear,
    activation: fn(Tensor<2>) -> Tensor<2>,
}

impl FeedForward {
    pub fn forward(&self, states: Tensor<2>) -> Tensor<2> {
        let inner = self.input.forward(states.clone());
        self.output.forward(match &self.gate {
            None => (self.activation)(inner),
            Some(gate) => multiply((self.activation)(gate.forward(states)), inner),
        })
    }

    pub fn new(design: &LayerDesign, name: &str, weights: &mut impl Weights) -> Result<Self> {
        let (d_model, d_inner) = (design.width, design.inner);
        let mut part =
            |part: &str, shape| linear(design, weights, &format!("{name}.{part}"), shape);
        Ok(Self {
            input: part("input", [d_inner, d_model])?,
            gate: design.gated.then(|| part("gate", [d_inner, d_model])).transpose()?,
            output: part("output", [d_model, d_inner])?,
            activation: match design.activation {
                Activation::Relu => relu,
                Activation::Gelu => gelu,
                Activation::GeluTanh => gelu_tanh,
                Activation::Swish => swish,
            },
        })
    }
}
