//! The layers that every family is made of, in PyTorch's layout.

use std::sync::Arc;

use burn::module::Param;
use burn::tensor::Tensor;

use super::Target;
use crate::fault::Result;
use crate::kernels::Matrix;

/// Where a model's parameters come from, by PyTorch's names.
pub trait Weights {
    fn take<const D: usize>(&mut self, name: &str, shape: [usize; D]) -> Result<Param<Tensor<D>>>;

    fn matrix(&mut self, name: &str, shape: [usize; 2]) -> Result<Matrix> {
        self.take(name, shape).map(Matrix::Float)
    }
}

/// W x + b, with W as `[d_output, d_input]`.
pub struct Linear {
    pub weight: Matrix,
    pub bias: Option<Param<Tensor<1>>>,
}

impl Linear {
    /// The layer stored as `name.weight` and `name.bias`.
    pub fn new(weights: &mut impl Weights, name: &str, shape: [usize; 2]) -> Result<Self> {
        let bias = Some(weights.take(&format!("{name}.bias"), [shape[0]])?);
        Ok(Self { bias, ..Self::without_bias(weights, name, shape)? })
    }

    pub fn without_bias(weights: &mut impl Weights, name: &str, shape: [usize; 2]) -> Result<Self> {
        Ok(Self { weight: weights.matrix(&format!("{name}.weight"), shape)?, bias: None })
    }

    /// `[rows, d_input]` to `[rows, d_output]`.
    pub fn forward(&self, input: Tensor<2>) -> Tensor<2> {
        self.weight.affine(input, self.bias.as_ref().map(Param::val))
    }

    /// `[batch, length, d_input]` to `[batch, length, d_output]`, as one matrix product.
    pub fn forward_sequence(&self, input: Tensor<3>) -> Tensor<3> {
        let [batch, length, d_input] = input.dims();
        let [d_output, _] = self.weight.shape();
        self.forward(input.reshape([batch * length, d_input])).reshape([batch, length, d_output])
    }
}

/// One learned row for each token: `[vocabulary, d_embedding]`. A clone shares the matrix.
#[derive(Clone)]
pub struct Embedding {
    pub weight: Arc<Matrix>,
}

impl Embedding {
    fn new(side: &str, shape: [usize; 2], weights: &mut impl Weights) -> Result<Self> {
        Ok(Self { weight: weights.matrix(&format!("{side}.embedding.weight"), shape)?.into() })
    }

    pub fn of_target(target: Target, weights: &mut impl Weights) -> Result<Self> {
        Self::new("decoder", [target.vocabulary, target.embedding], weights)
    }

    /// The source's and the target's. The source has its `own`, of that shape, or else shares the other.
    pub fn of_both_sides(
        own: Option<[usize; 2]>,
        target: Target,
        weights: &mut impl Weights,
    ) -> Result<[Self; 2]> {
        let source = own.map(|shape| Self::new("encoder", shape, weights)).transpose()?;
        let target = Self::of_target(target, weights)?;
        Ok([source.unwrap_or(target.clone()), target])
    }

    /// `[ids, d_embedding]`.
    pub fn forward(&self, ids: &[u32]) -> Tensor<2> {
        self.weight.rows(&ids.iter().map(|&id| id as usize).collect::<Vec<_>>())
    }
}

/// fc_out, which gives a logit for each token of the target's vocabulary.
pub struct OutputLayer {
    /// Where the model is tied, this is the target embedding's.
    weight: Arc<Matrix>,
    bias: Option<Param<Tensor<1>>>,
}

impl OutputLayer {
    pub fn new(
        target: Target,
        embedding: &Embedding,
        d_input: usize,
        has_bias: bool,
        weights: &mut impl Weights,
    ) -> Result<Self> {
        let tokens = target.vocabulary;
        let weight = match target.tied {
            true => embedding.weight.clone(),
            false => weights.matrix("decoder.fc_out.weight", [tokens, d_input])?.into(),
        };
        let bias = has_bias.then(|| weights.take("decoder.fc_out.bias", [tokens])).transpose()?;
        Ok(Self { weight, bias })
    }

    pub fn forward(&self, features: Tensor<2>) -> Tensor<2> {
        self.weight.affine(features, self.bias.as_ref().map(Param::val))
    }
}
