//! Attention's arithmetic: the sum in one score, the softmax, and one unit of the context.

use crate::Translator;
use crate::fault::Result;
use crate::model::{ScoreQuery, ScoreSum};

questions! {
    /// One number for each source token, from a trace.
    pub struct AttentionQuery {
        pub scores: Vec<f32>,
        /// The weights that were applied.
        pub weights: Vec<f32>,
        /// One unit of each h_j.
        pub states: Vec<f32>,
        /// Also asks for the sum inside one position's score.
        #[cfg_attr(test, ts(optional))]
        pub score: Option<ScoreQuery>,
    }
}

records! {
    pub struct AttentionSums {
        /// The largest score. Taking it from each changes no weight, and keeps the numbers small.
        pub largest: f32,
        /// exp(e_ij − largest)
        pub exponentials: Vec<f64>,
        /// Their sum, by which softmax divides.
        pub total: f64,
        /// α_ij h_j
        pub products: Vec<f64>,
        /// Their sum: this unit of c_i.
        pub context: f64,
        /// Present if it was asked for.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub score: Option<ScoreSum>,
    }
}

impl AttentionQuery {
    pub async fn answer(self, translator: &Translator) -> Result<AttentionSums> {
        let score = match &self.score {
            Some(query) => Some(translator.file().model.score_sum(query).await?),
            None => None,
        };
        Ok(AttentionSums::new(&self.scores, &self.weights, &self.states, score))
    }
}

impl AttentionSums {
    pub fn new(scores: &[f32], weights: &[f32], states: &[f32], score: Option<ScoreSum>) -> Self {
        let largest = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let exponentials: Vec<f64> =
            scores.iter().map(|&score| f64::from(score - largest).exp()).collect();
        let product = |(&weight, &state): (&f32, &f32)| f64::from(weight) * f64::from(state);
        let products: Vec<f64> = weights.iter().zip(states).map(product).collect();
        Self {
            largest,
            total: exponentials.iter().sum(),
            context: products.iter().sum(),
            exponentials,
            products,
            score,
        }
    }
}
