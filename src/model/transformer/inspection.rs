//! One head's query, keys and values, for the page's inspector. A trace has only the weights.

use super::Transformer;
use crate::fault::{QueryFault, Result};
use crate::kernels::{Matrix, constant, readback};
use crate::model::Side;
use crate::spec::{AttentionKind, Head};
use crate::trace::Values;

questions! {
    /// A head, and what a trace says went into its sub-layer.
    pub struct HeadInputs {
        pub head: Head,
        /// The query's.
        pub position: usize,
        /// The residual path at that position, before the sub-layer.
        pub state: Vec<f32>,
        /// The same at each position that it sees. For cross-attention, the encoder's output.
        pub attended: Vec<Vec<f32>>,
    }
}

records! {
    /// A score is q · k / `divisor`, plus its position's bias if there are `biases`.
    pub struct HeadVectors {
        pub query: Values,
        pub keys: Vec<Values>,
        pub values: Vec<Values>,
        pub divisor: f32,
        pub biases: Option<Values>,
    }
}

impl Transformer {
    pub fn embeddings(&self, side: Side) -> &Matrix {
        match side {
            Side::Encoder => &self.encoder.embedding.weight,
            Side::Decoder => &self.decoder.embedding.weight,
        }
    }

    pub async fn head_vectors(&self, inputs: &HeadInputs) -> Result<HeadVectors> {
        let HeadInputs { head: Head { attention: kind, layer, head }, position, state, attended } =
            inputs;
        let is_cross = *kind == AttentionKind::Cross;
        let stack = if *kind == AttentionKind::Encoder { &self.encoder } else { &self.decoder };
        let sublayer = stack.layers.get(*layer).and_then(|layer| {
            if is_cross { layer.cross_attention.as_ref() } else { Some(&layer.self_attention) }
        });
        let (attention, norm) = sublayer.ok_or(QueryFault::NoSuchScore)?;
        let ([d_heads, d_model], length) = (attention.query.weight.shape(), attended.len());
        let fits = attended.iter().chain([state]).all(|vector| vector.len() == d_model);
        if !fits || *head >= attention.heads || length == 0 || (!is_cross && *position >= length) {
            return Err(QueryFault::NoSuchScore.into());
        }

        let device = stack.embedding.forward(&[0]).device();
        let query =
            attention.query.forward(norm.before(&constant(state.clone(), d_model, &device)));
        let attended = constant(attended.concat(), d_model, &device);
        let memory = attention.memory(&if is_cross { attended } else { norm.before(&attended) }, 1);
        let mut tensors = vec![query, memory.keys.squeeze_dim(0), memory.values.squeeze_dim(0)];
        let bias = stack.bias.as_ref().filter(|_| !is_cross);
        tensors.extend(bias.map(|bias| bias.forward(*position..position + 1, length)));
        let read = readback::read_all(tensors).await?;

        let d = d_heads / attention.heads;
        let own =
            |matrix: usize, row: usize| Values(read[matrix].row(row)[head * d..][..d].to_vec());
        Ok(HeadVectors {
            query: own(0, 0),
            keys: (0..length).map(|j| own(1, j)).collect(),
            values: (0..length).map(|j| own(2, j)).collect(),
            divisor: attention.divisor,
            biases: read.get(3).map(|biases| Values(biases.row(*head).to_vec())),
        })
    }
}
