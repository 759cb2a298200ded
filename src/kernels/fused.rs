//! Kernels that do several of a model's equations in one pass.
//!
//! The model passes the function that holds those equations, and it runs on any device that has
//! no such kernel. That function also documents the arguments and the result.

use burn::tensor::Tensor;

use super::dispatch::kernel;

pub fn rnn(
    equations: impl FnOnce(Tensor<2>, Tensor<2>) -> Tensor<2>,
    from_input: Tensor<2>,
    from_state: Tensor<2>,
) -> Tensor<2> {
    kernel!(rnn(&from_input, &from_state) on gpu)
        .unwrap_or_else(|| equations(from_input, from_state))
}

pub fn gru(
    equations: impl FnOnce(Tensor<2>, Tensor<2>, Tensor<2>) -> [Tensor<2>; 2],
    from_input: Tensor<2>,
    from_state: Tensor<2>,
    hidden: Tensor<2>,
) -> [Tensor<2>; 2] {
    kernel!(gru(&from_input, &from_state, &hidden) on cpu, gpu)
        .unwrap_or_else(|| equations(from_input, from_state, hidden))
}

pub fn lstm(
    equations: impl FnOnce(Tensor<2>, Tensor<2>, Tensor<2>) -> [Tensor<2>; 3],
    from_input: Tensor<2>,
    from_state: Tensor<2>,
    cell_state: Tensor<2>,
) -> [Tensor<2>; 3] {
    kernel!(lstm(&from_input, &from_state, &cell_state) on cpu, gpu)
        .unwrap_or_else(|| equations(from_input, from_state, cell_state))
}

pub fn additive_scores(
    equations: impl FnOnce(Tensor<2>, Tensor<3>, Tensor<2>) -> Tensor<2>,
    query: Tensor<2>,
    keys: Tensor<3>,
    v: Tensor<2>,
) -> Tensor<2> {
    kernel!(additive_scores(&query, &keys, &v) on cpu, gpu)
        .unwrap_or_else(|| equations(query, keys, v))
}
