//! Attention: Bahdanau, section 3.1 and appendix A.1.2, and Luong's global attention, section 3.1.
//!
//! Every score compares a query, made from the decoder's state s, with a key, made from h_j. No
//! step changes the keys, so they are computed once for a source.

use burn::module::Param;
use burn::tensor::{Bool, Tensor};

use super::design::{ScoreKind, Sizes};
use crate::fault::Result;
use crate::kernels::{dot_products, fused, softmax, take_mask_rows, take_rows, weighted_sum};
use crate::model::layers::Linear;
use crate::model::record::Part;
use crate::model::{Hooks, MASKED_SCORE, Weights};
use crate::spec::AttentionKind;

#[allow(clippy::large_enum_variant, reason = "a model has one of these")]
pub enum Attention {
    /// e_ij = v · tanh(W s + U h_j + b), where `query` is W, and `key` is U and b. The paper has
    /// no b.
    Additive { query: Linear, key: Linear, v: Param<Tensor<2>> },
    /// e_ij = s · h_j. Luong's encoder reads one way. Where ours reads both ways, h_j is twice as
    /// long as s, so we take the sum of its two halves. That choice is ours, and not the paper's.
    Dot { bidirectional: bool },
    /// e_ij = s · (W h_j), where `key` is W.
    General { key: Linear },
}

/// A batch of sources, as attention reads them.
pub struct Annotations {
    /// h_j: `[batch, source, annotation]`
    values: Tensor<3>,
    /// `[batch, source, hidden]`
    keys: Tensor<3>,
    /// Set past the end of each source: `[batch, source]`
    padding: Option<Tensor<2, Bool>>,
}

impl Attention {
    /// c_i, `[batch, annotation]`, and α_i, `[batch, source]`, for the decoder's state s:
    ///
    /// ```text
    /// e_ij = score(s, h_j)    α_ij = softmax over j of e_ij    c_i = Σ_j α_ij h_j
    /// ```
    pub async fn attend(
        &self,
        state: Tensor<2>,
        source: &Annotations,
        hooks: &mut impl Hooks,
    ) -> Result<(Tensor<2>, Tensor<2>)> {
        let weigh = |mut scores: Tensor<2>| {
            if let Some(padding) = &source.padding {
                scores = scores.mask_fill(padding.clone(), MASKED_SCORE);
            }
            (scores.clone(), softmax(scores, source.padding.clone()))
        };
        let own = self.scores(state, source.keys.clone());
        let (mut scores, mut weights) = weigh(own.clone());
        hooks.record(Part::Scores, &scores);
        hooks.record(Part::Weights, &weights);
        let changed = hooks.scores(AttentionKind::Cross, &own);
        if let Some(changed) = changed.clone() {
            (scores, weights) = weigh(changed);
        }
        let set = hooks.weights(&scores, &weights).await?;
        if let Some(applied) = set.or(changed.map(|_| weights.clone())) {
            hooks.record(Part::AppliedWeights, &applied);
            weights = applied;
        }
        let context = weighted_sum(weights.clone(), source.values.clone());
        hooks.record(Part::Context, &context);
        Ok((context, weights))
    }

    /// e_ij: `[batch, source]`.
    fn scores(&self, state: Tensor<2>, keys: Tensor<3>) -> Tensor<2> {
        let query = self.query(state);
        match self {
            Self::Additive { v, .. } => fused::additive_scores(additive, query, keys, v.val()),
            Self::Dot { .. } | Self::General { .. } => dot_products(query, keys),
        }
    }

    /// W s, or s itself: `[batch, hidden]`.
    pub fn query(&self, state: Tensor<2>) -> Tensor<2> {
        match self {
            Self::Additive { query, .. } => query.forward(state),
            Self::Dot { .. } | Self::General { .. } => state,
        }
    }

    /// U h_j + b, h_j, or W h_j: `[batch, source, hidden]`.
    pub fn keys(&self, annotations: Tensor<3>) -> Tensor<3> {
        match self {
            Self::Additive { key, .. } | Self::General { key } => key.forward_sequence(annotations),
            Self::Dot { bidirectional: false } => annotations,
            Self::Dot { bidirectional: true } => {
                let hidden = annotations.dims()[2] / 2;
                annotations.clone().narrow(2, 0, hidden) + annotations.narrow(2, hidden, hidden)
            }
        }
    }

    pub fn prepare(&self, values: Tensor<3>, padding: Option<Tensor<2, Bool>>) -> Annotations {
        Annotations { keys: self.keys(values.clone()), values, padding }
    }

    pub fn new(score: ScoreKind, sizes: Sizes, weights: &mut impl Weights) -> Result<Self> {
        let (hidden, key) = (sizes.state, [sizes.state, sizes.annotation]);
        Ok(match score {
            ScoreKind::Additive => Self::Additive {
                query: Linear::without_bias(weights, "decoder.attention.query", [hidden, hidden])?,
                key: Linear::new(weights, "decoder.attention.key", key)?,
                v: weights.take("decoder.attention.score.weight", [1, hidden])?,
            },
            ScoreKind::Dot => Self::Dot { bidirectional: sizes.bidirectional },
            ScoreKind::General => {
                Self::General { key: Linear::without_bias(weights, "decoder.attention.key", key)? }
            }
        })
    }
}

/// v · tanh(query + key), for each row's keys. `v` is `[1, hidden]`.
pub fn additive(query: Tensor<2>, keys: Tensor<3>, v: Tensor<2>) -> Tensor<2> {
    ((query.unsqueeze_dim(1) + keys).tanh() * v.unsqueeze()).sum_dim(2).squeeze_dim(2)
}

impl Annotations {
    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            values: take_rows(self.values.clone(), rows),
            keys: take_rows(self.keys.clone(), rows),
            padding: self.padding.clone().map(|padding| take_mask_rows(padding, rows)),
        }
    }
}
