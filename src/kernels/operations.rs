//! The general operations on tensors that a model is written in.

use burn::tensor::{Bool, Device, Int, Tensor, TensorData, activation};

use super::dispatch::kernel;

/// W x + b for each row x of `input`. `weight` is `[d_output, d_input]`.
pub fn affine(input: Tensor<2>, weight: Tensor<2>, bias: Option<Tensor<1>>) -> Tensor<2> {
    kernel!(affine(&input, &weight, bias.as_ref()) on cpu, gpu).unwrap_or_else(|| {
        let product = input.matmul(weight.transpose());
        match bias {
            Some(bias) => product + bias.unsqueeze(),
            None => product,
        }
    })
}

pub fn tanh(values: Tensor<2>) -> Tensor<2> {
    kernel!(tanh(&values) on cpu, gpu).unwrap_or_else(|| values.tanh())
}

/// Along each row. The result is 0 where `masked` is set.
pub fn softmax(scores: Tensor<2>, masked: Option<Tensor<2, Bool>>) -> Tensor<2> {
    let scores = match masked {
        // WGSL has no literal for infinity, but the exponential of this number is 0 too.
        Some(masked) => scores.mask_fill(masked, -1e30),
        None => scores,
    };
    kernel!(softmax(&scores) on cpu, gpu).unwrap_or_else(|| activation::softmax(scores, 1))
}

/// Along each row. Only training needs it on a device; a search takes it on the host.
#[cfg(feature = "train")]
pub fn log_softmax(logits: Tensor<2>) -> Tensor<2> {
    kernel!(log_softmax(&logits) on cpu).unwrap_or_else(|| activation::log_softmax(logits, 1))
}

/// Each row's query, `[batch, size]`, times each of its keys, `[batch, length, size]`:
/// `[batch, length]`.
pub fn dot_products(query: Tensor<2>, keys: Tensor<3>) -> Tensor<2> {
    kernel!(dot_products(&query, &keys) on cpu, gpu)
        .unwrap_or_else(|| keys.matmul(query.unsqueeze_dim::<3>(2)).squeeze_dim(2))
}

/// Each row's vectors, `[batch, length, size]`, summed with its weights, `[batch, length]`:
/// `[batch, size]`.
pub fn weighted_sum(weights: Tensor<2>, vectors: Tensor<3>) -> Tensor<2> {
    kernel!(weighted_sum(&weights, &vectors) on cpu, gpu)
        .unwrap_or_else(|| weights.unsqueeze_dim::<3>(1).matmul(vectors).squeeze_dim(1))
}

pub fn concatenate<const D: usize>(tensors: Vec<Tensor<D>>, axis: usize) -> Tensor<D> {
    kernel!(concatenate(&tensors, axis) on gpu).unwrap_or_else(|| Tensor::cat(tensors, axis))
}

/// These rows of `tensor`, in this order. A row may be taken more than once.
pub fn take_rows<const D: usize>(tensor: Tensor<D>, rows: &[usize]) -> Tensor<D> {
    if rows.iter().copied().eq(0..tensor.dims()[0]) {
        return tensor;
    }
    kernel!(take_rows(&tensor, rows) on gpu).unwrap_or_else(|| {
        let rows = indices(rows, &tensor.device());
        tensor.select(0, rows)
    })
}

/// [`take_rows`] for a mask.
pub fn take_mask_rows(mask: Tensor<2, Bool>, rows: &[usize]) -> Tensor<2, Bool> {
    let rows = indices(rows, &mask.device());
    mask.select(0, rows)
}

/// They are copied from the host, so that a GPU has no shader to compile.
pub fn zeros(shape: [usize; 2], device: &Device) -> Tensor<2> {
    Tensor::from_data(TensorData::zeros::<f32, _>(shape), device)
}

fn indices(rows: &[usize], device: &Device) -> Tensor<1, Int> {
    let rows: Vec<i32> = rows.iter().map(|&row| row as i32).collect();
    Tensor::from_data(TensorData::from(&rows[..]), device)
}
