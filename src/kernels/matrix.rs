//! A matrix of weights, however it is stored.

use burn::module::Param;
use burn::tensor::Tensor;

use super::{Packed, affine, take_rows};

/// `[d_output, d_input]`
#[allow(clippy::large_enum_variant, reason = "a model has few of these, and never moves them")]
pub enum Matrix {
    Float(Param<Tensor<2>>),
    /// As a model file stores it, for the CPU.
    Int8(Packed),
}

impl Matrix {
    pub fn shape(&self) -> [usize; 2] {
        match self {
            Self::Float(tensor) => tensor.val().dims(),
            Self::Int8(packed) => packed.shape,
        }
    }

    pub fn rows(&self, rows: &[usize]) -> Tensor<2> {
        match self {
            Self::Float(tensor) => take_rows(tensor.val(), rows),
            Self::Int8(packed) => packed.rows(rows),
        }
    }

    /// W x + b for each row x of `input`.
    pub fn affine(&self, input: Tensor<2>, bias: Option<Tensor<1>>) -> Tensor<2> {
        match self {
            Self::Float(tensor) => affine(input, tensor.val(), bias),
            Self::Int8(packed) => packed.affine(&input, bias.as_ref()),
        }
    }
}
