//! The alignment model of Bahdanau, Cho and Bengio (2015).

use burn::module::{Module, Param};
use burn::tensor::activation::softmax;
use burn::tensor::{Bool, Tensor};

use super::config::Config;
use super::layers::{Linear, Weights};
use crate::fault::Result;
use crate::kernels;

#[derive(Module, Debug)]
pub struct Attention {
    /// W
    query: Linear,
    /// U and b
    key: Linear,
    /// v
    score: Param<Tensor<2>>,
}

impl Attention {
    pub fn new(config: &Config, weights: &mut impl Weights) -> Result<Self> {
        let hidden = config.hidden;
        Ok(Self {
            query: Linear::without_bias(weights, "decoder.attention.query", [hidden, hidden])?,
            key: Linear::new(weights, "decoder.attention.key", [hidden, config.d_annotation()])?,
            score: weights.take("decoder.attention.score.weight", [1, hidden])?,
        })
    }

    /// U h_j + b, the half of the score that no output step changes.
    ///
    /// `annotations` is `[batch, source, annotation]`; returns `[batch, source, hidden]`.
    pub fn keys(&self, annotations: Tensor<3>) -> Tensor<3> {
        self.key.forward_sequence(annotations)
    }

    /// e_ij = v · tanh(W s_{i-1} + U h_j + b): how well position j suits the decoder's last state.
    ///
    /// `previous` is `[batch, hidden]`, `keys` is `[batch, source, hidden]`; returns `[batch, source]`.
    pub fn scores(&self, previous: Tensor<2>, keys: Tensor<3>) -> Tensor<2> {
        scores(self.query.forward(previous), keys, self.score.val())
    }
}

/// v · tanh(query + key). `v` is `[1, hidden]`.
pub fn scores(query: Tensor<2>, keys: Tensor<3>, v: Tensor<2>) -> Tensor<2> {
    kernels::scores(&query, &keys, &v).unwrap_or_else(|| {
        ((query.unsqueeze_dim(1) + keys).tanh() * v.unsqueeze()).sum_dim(2).squeeze_dim(2)
    })
}

/// α_ij = softmax over j of e_ij, and 0 where `masked` is set. All are `[batch, source]`.
pub fn weights(scores: Tensor<2>, masked: Option<Tensor<2, Bool>>) -> Tensor<2> {
    let scores = match masked {
        // WGSL has no literal for infinity; exp of this is 0 all the same.
        Some(masked) => scores.mask_fill(masked, -1e30),
        None => scores,
    };
    kernels::softmax(&scores).unwrap_or_else(|| softmax(scores, 1))
}

/// c_i = Σ_j α_ij h_j: `[batch, annotation]`.
pub fn context(weights: Tensor<2>, annotations: Tensor<3>) -> Tensor<2> {
    kernels::context(&weights, &annotations)
        .unwrap_or_else(|| weights.unsqueeze_dim::<3>(1).matmul(annotations).squeeze_dim(1))
}
