//! The general operations on tensors that a model is written in.

use burn::tensor::{Bool, Device, Int, Tensor, TensorData, activation};

use super::dispatch::kernel;

/// A score that gets no weight. WGSL has no literal for infinity, but the exponential of this is 0 too.
pub const MASKED: f32 = -1e30;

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
        Some(masked) => scores.mask_fill(masked, MASKED),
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

/// q · k / `divisor` in each head: `[queries × heads, length]`. Row r of `queries` is compared with
/// sequence `sequences[r]` of `keys`, which is `[sequences, length, heads × size]`.
pub fn head_scores(
    queries: Tensor<2>,
    keys: Tensor<3>,
    sequences: &[usize],
    heads: usize,
    divisor: f32,
) -> Tensor<2> {
    kernel!(head_scores(&queries, &keys, sequences, heads, divisor) on cpu, gpu).unwrap_or_else(
        || {
            let keys = by_head(keys, sequences, heads);
            let [rows, _, size] = keys.dims();
            dot_products(queries.reshape([rows, size]), keys) / divisor
        },
    )
}

/// Each head's sum of values, for weights in the shape of [`head_scores`]: `[queries, heads × size]`.
pub fn head_sums(weights: Tensor<2>, values: Tensor<3>, sequences: &[usize]) -> Tensor<2> {
    kernel!(head_sums(&weights, &values, sequences) on cpu, gpu).unwrap_or_else(|| {
        let (heads, shape) =
            (weights.dims()[0] / sequences.len(), [sequences.len(), values.dims()[2]]);
        weighted_sum(weights, by_head(values, sequences, heads)).reshape(shape)
    })
}

/// What each head of each query sees: `[queries × heads, length, size]`.
fn by_head(memory: Tensor<3>, sequences: &[usize], heads: usize) -> Tensor<3> {
    let ([_, length, width], queries) = (memory.dims(), sequences.len());
    let split = take_rows(memory, sequences).reshape([queries, length, heads, width / heads]);
    split.swap_dims(1, 2).reshape([queries * heads, length, width / heads])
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

/// Numbers from the host, as rows of so many `columns`. A GPU needs no shader for them.
pub fn constant(values: Vec<f32>, columns: usize, device: &Device) -> Tensor<2> {
    let shape = [values.len() / columns, columns];
    Tensor::from_data(TensorData::new(values, shape), device)
}

pub fn zeros([rows, columns]: [usize; 2], device: &Device) -> Tensor<2> {
    constant(vec![0.0; rows * columns], columns, device)
}

fn indices(rows: &[usize], device: &Device) -> Tensor<1, Int> {
    let rows: Vec<i32> = rows.iter().map(|&row| row as i32).collect();
    Tensor::from_data(TensorData::from(&rows[..]), device)
}
