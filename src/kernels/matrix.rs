//! A matrix of weights, however it is stored.

use burn::module::Param;
use burn::tensor::{Device, Tensor};

use super::operand::Operand;
use super::packed::{Int8, Int16, Tiled};
use super::{affine, constant, take_rows};

/// `[d_output, d_input]`
#[allow(clippy::large_enum_variant, reason = "a model has few of these, and never moves them")]
pub enum Matrix {
    Float(Param<Tensor<2>>),
    Int8(Int8),
    Int16(Int16),
    #[cfg(feature = "webgpu")]
    Int16OnGpu(Box<super::gpu::Int16>),
}

/// A matrix's integers as a model file stores them: row by row, and little-endian.
#[derive(Clone, Copy)]
pub enum Integers<'a> {
    Int8(&'a [u8]),
    Int16(&'a [u8]),
}

impl Matrix {
    /// The matrix of `integers`, times a scale for each row, if `device` has a kernel for them.
    pub fn packed(
        integers: Integers,
        scales: Vec<f32>,
        shape: [usize; 2],
        device: &Device,
    ) -> Option<Self> {
        let is_cpu = Operand::of(&constant(vec![0.0], 1, device)).is_some();
        match integers {
            Integers::Int8(bytes) if is_cpu => Some(Self::Int8(Int8::new(bytes, scales, shape))),
            Integers::Int16(bytes) if is_cpu => Some(Self::Int16(Int16::new(bytes, scales, shape))),
            #[cfg(feature = "webgpu")]
            Integers::Int16(bytes) => super::gpu::Int16::new(bytes, scales, shape, device)
                .map(Box::new)
                .map(Self::Int16OnGpu),
            _ => None,
        }
    }

    pub fn shape(&self) -> [usize; 2] {
        match self {
            Self::Float(tensor) => tensor.val().dims(),
            Self::Int8(packed) => packed.shape(),
            Self::Int16(packed) => packed.shape(),
            #[cfg(feature = "webgpu")]
            Self::Int16OnGpu(packed) => packed.shape,
        }
    }

    pub fn rows(&self, rows: &[usize]) -> Tensor<2> {
        match self {
            Self::Float(tensor) => take_rows(tensor.val(), rows),
            Self::Int8(packed) => packed.rows(rows),
            Self::Int16(packed) => packed.rows(rows),
            #[cfg(feature = "webgpu")]
            Self::Int16OnGpu(packed) => packed.rows(rows),
        }
    }

    /// W x + b for each row x of `input`.
    pub fn affine(&self, input: Tensor<2>, bias: Option<Tensor<1>>) -> Tensor<2> {
        match self {
            Self::Float(tensor) => affine(input, tensor.val(), bias),
            Self::Int8(packed) => packed.affine(&input, bias.as_ref()),
            Self::Int16(packed) => packed.affine(&input, bias.as_ref()),
            #[cfg(feature = "webgpu")]
            Self::Int16OnGpu(packed) => packed.affine(input, bias),
        }
    }
}
