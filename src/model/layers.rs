//! The two layers that everything else is made of, in PyTorch's layout.

use burn::module::{Module, Param};
use burn::tensor::kind::Basic;
use burn::tensor::{Int, Tensor, TensorData};

use crate::error::Result;

/// Where a model's parameters come from, by PyTorch's names.
pub trait Weights {
    fn take<const D: usize>(&mut self, name: &str, shape: [usize; D]) -> Result<Param<Tensor<D>>>;
}

/// One layer in one direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub decoder: bool,
    pub layer: usize,
    pub backward: bool,
}

/// Where training reaches into the model. Translation passes `()`, which changes nothing.
pub trait Taps {
    fn dropout<const D: usize>(&mut self, values: Tensor<D>) -> Tensor<D> {
        values
    }

    /// Sees each new state, `[batch, hidden]`, before anything reads it.
    fn state(&mut self, _site: Site, _position: usize, state: Tensor<2>) -> Tensor<2> {
        state
    }
}

impl Taps for () {}

/// W x + b, with W as `[d_output, d_input]`.
#[derive(Module, Debug)]
pub struct Linear {
    pub weight: Param<Tensor<2>>,
    pub bias: Option<Param<Tensor<1>>>,
}

impl Linear {
    /// The layer stored as `name.weight` and `name.bias`.
    pub fn new(weights: &mut impl Weights, name: &str, shape: [usize; 2]) -> Result<Self> {
        let bias = Some(weights.take(&format!("{name}.bias"), [shape[0]])?);
        Ok(Self { bias, ..Self::without_bias(weights, name, shape)? })
    }

    pub fn without_bias(weights: &mut impl Weights, name: &str, shape: [usize; 2]) -> Result<Self> {
        Ok(Self { weight: weights.take(&format!("{name}.weight"), shape)?, bias: None })
    }

    /// `[rows, d_input]` to `[rows, d_output]`.
    pub fn forward(&self, input: Tensor<2>) -> Tensor<2> {
        affine(input, self.weight.val(), self.bias.as_ref().map(Param::val))
    }

    /// `[batch, length, d_input]` to `[batch, length, d_output]`, as one matrix product.
    pub fn forward_sequence(&self, input: Tensor<3>) -> Tensor<3> {
        let [batch, length, d_input] = input.dims();
        let [d_output, _] = self.weight.dims();
        self.forward(input.reshape([batch * length, d_input])).reshape([batch, length, d_output])
    }
}

/// W x + b for each row x of `input`. Every product with a weight matrix goes through here.
pub fn affine(input: Tensor<2>, weight: Tensor<2>, bias: Option<Tensor<1>>) -> Tensor<2> {
    let product = input.matmul(weight.transpose());
    match bias {
        Some(bias) => product + bias.unsqueeze(),
        None => product,
    }
}

/// One learned row for each token: `[vocabulary, d_embedding]`.
#[derive(Module, Debug)]
pub struct Embedding {
    pub weight: Param<Tensor<2>>,
}

impl Embedding {
    pub fn new(weights: &mut impl Weights, side: &str, shape: [usize; 2]) -> Result<Self> {
        Ok(Self { weight: weights.take(&format!("{side}.embedding.weight"), shape)? })
    }

    /// `[ids, d_embedding]`.
    pub fn forward(&self, ids: &[u32]) -> Tensor<2> {
        take_rows(self.weight.val(), ids.iter().map(|&id| id as usize))
    }
}

/// These rows of `tensor`, in this order; a row may be taken more than once.
pub fn take_rows<const D: usize, K: Basic>(
    tensor: Tensor<D, K>,
    rows: impl IntoIterator<Item = usize>,
) -> Tensor<D, K> {
    let rows: Vec<i32> = rows.into_iter().map(|row| row as i32).collect();
    let rows = Tensor::<1, Int>::from_data(TensorData::from(&rows[..]), &tensor.device());
    tensor.select(0, rows)
}
