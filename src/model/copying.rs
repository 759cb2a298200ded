//! Copying from the source: See, Liu and Manning 2017, "Get To The Point", section 2.2.
//!
//! ```text
//! P(y) = g · P_vocabulary(y) + (1 − g) · Σ α_j, over the positions j whose token is y
//! ```
//!
//! The paper copies words that its vocabulary lacks. Ours spells every word in pieces, and both
//! sides have the same pieces, so a token is copied by its id.

use std::collections::BTreeMap;

use burn::tensor::Tensor;

use crate::trace::{CopyGate, Mixture};

/// What a model predicts from, with a row for each hypothesis.
#[derive(Clone)]
pub struct Logits {
    /// Their softmax is P_vocabulary: `[rows, vocabulary]`.
    pub vocabulary: Tensor<2>,
    pub pointer: Option<Pointer>,
}

/// What a model that copies adds to its logits.
#[derive(Clone)]
pub struct Pointer {
    /// Its sigmoid is g: `[rows, 1]`.
    pub gate: Tensor<2>,
    /// α: `[rows, source]`
    pub weights: Tensor<2>,
}

/// One row's gate and attention, on the host, where a search mixes the two distributions.
pub struct Mixer {
    pub gate: CopyGate,
    /// g and 1 − g, as they are applied.
    shares: (f64, f64),
    /// Σ α_j for each token of the source.
    attention: BTreeMap<u32, f32>,
}

impl Mixer {
    pub fn new(logit: f32, weights: &[f32], source: &[u32]) -> Self {
        let sigmoid = |x: f32| 1.0 / (1.0 + f64::from(-x.max(-700.0)).exp());
        let shares = (sigmoid(logit), sigmoid(-logit));
        let mut attention = BTreeMap::new();
        for (&token, weight) in source.iter().zip(weights) {
            *attention.entry(token).or_default() += weight;
        }
        let (generated, copied) = (shares.0 as f32, shares.1 as f32);
        let gate = CopyGate { logit, value: sigmoid(logit) as f32, generated, copied };
        Self { gate, shares, attention }
    }

    /// Lets only the `end` token be copied, and gives the rest of the source's share to the
    /// vocabulary. A model may have learned to end by copying that token, and in no other way.
    pub fn shut(&mut self, end: u32) {
        let (_, copied) = self.parts(end, 0.0);
        self.shares = ((1.0 - copied).max(self.shares.0), copied);
        (self.gate.generated, self.gate.copied) = (self.shares.0 as f32, copied as f32);
        self.attention = [(end, 1.0)].into();
    }

    /// The two parts of P(`token`), given its log P_vocabulary.
    pub fn mixture(&self, token: u32, log_p: f32) -> Mixture {
        let (generated, copied) = self.parts(token, log_p);
        let attention = self.attention.get(&token).copied().unwrap_or(0.0);
        Mixture {
            vocabulary: log_p.exp(),
            attention,
            generated: generated as f32,
            copied: copied as f32,
        }
    }

    fn parts(&self, token: u32, log_p: f32) -> (f64, f64) {
        let attention = self.attention.get(&token).map_or(0.0, |&sum| f64::from(sum));
        (self.shares.0 * f64::from(log_p).exp(), self.shares.1 * attention)
    }

    /// Turns log P_vocabulary into log P.
    pub fn mix(&self, log_p: &mut [f32]) {
        let mixed = |&token: &u32| {
            let (generated, copied) = self.parts(token, log_p[token as usize]);
            (copied > 0.0).then(|| (token, (generated + copied).ln() as f32))
        };
        let of_source: Vec<(u32, f32)> = self.attention.keys().filter_map(mixed).collect();
        let log_g = self.shares.0.ln() as f32;
        log_p.iter_mut().for_each(|log_p| *log_p += log_g);
        of_source.into_iter().for_each(|(token, mixed)| log_p[token as usize] = mixed);
    }
}

#[cfg(feature = "train")]
impl Logits {
    /// log P as a tensor, for its gradient. Row r translates `sources[r % sources.len()]`.
    pub fn log_p(self, sources: &[Vec<u32>]) -> Tensor<2> {
        use burn::tensor::activation::sigmoid;
        use burn::tensor::{IndexingUpdateOp, Int, TensorData};

        let log_vocabulary = crate::kernels::log_softmax(self.vocabulary);
        let Some(Pointer { gate, weights }) = self.pointer else {
            return log_vocabulary;
        };
        let [rows, length] = weights.dims();
        let tokens = sources.iter().cycle().take(rows).flat_map(|source| {
            (0..length).map(|j| *source.get(j).unwrap_or(&crate::text::PAD) as i32)
        });
        let tokens = TensorData::new(tokens.collect(), [rows, length]);
        let tokens = Tensor::<2, Int>::from_data(tokens, &weights.device());
        let generated = log_vocabulary.exp() * sigmoid(gate.clone());
        let p = generated.scatter(1, tokens, weights * sigmoid(-gate), IndexingUpdateOp::Add);
        // A probability that rounds to 0 must not make the loss infinite.
        (p + 1e-30).log()
    }
}
