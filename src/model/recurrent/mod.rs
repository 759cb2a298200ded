//! The recurrent encoder-decoder, each part beside its equation. Sections are those of:
//!
//! - Sutskever, Vinyals and Le 2014, "Sequence to Sequence Learning with Neural Networks"
//! - Cho et al. 2014, "Learning Phrase Representations using RNN Encoder-Decoder…"
//! - Bahdanau, Cho and Bengio 2015, "Neural Machine Translation by Jointly Learning to Align and
//!   Translate"
//! - Luong, Pham and Manning 2015, "Effective Approaches to Attention-based Neural Machine
//!   Translation"
//!
//! The notation is Bahdanau's throughout. x is the source and y the target; h is an encoder state,
//! s a decoder state and c a context; e is a score and α a weight; j counts source positions and i
//! output steps. Luong writes h̄_s for h_j, h_t for s_i, and h̃_t for our s̃_i.

mod attention;
mod cell;
mod decoder;
pub mod design;
mod encoder;
#[cfg(feature = "train")]
pub mod initial;
mod state;
#[cfg(any(test, all(feature = "web", target_arch = "wasm32")))]
pub mod sums;
#[cfg(test)]
mod tests;

#[cfg(feature = "train")]
use burn::tensor::Tensor;

use super::layers::Embedding;
use super::{Hooks, Weights};
use crate::fault::Result;
pub use cell::LayerState;
pub use decoder::Decoder;
pub use encoder::Encoded;
use encoder::Encoder;
pub use state::DecoderState;

pub struct Seq2Seq {
    encoder: Encoder,
    pub decoder: Decoder,
}

impl Seq2Seq {
    pub fn new(design: &design::Recurrent, weights: &mut impl Weights) -> Result<Self> {
        let own =
            design.encoder.own_embedding.map(|size| [design.encoder.reading.vocabulary, size]);
        let [source, target] = Embedding::of_both_sides(own, design.decoder.target, weights)?;
        Ok(Self {
            encoder: Encoder::new(design, source, weights)?,
            decoder: Decoder::new(design.decoder, design.sizes(), target, weights)?,
        })
    }

    /// Runs the encoder, and hands its final state over to the decoder as s_0.
    pub fn encode(&self, sources: &[Vec<u32>], hooks: &mut impl Hooks) -> DecoderState {
        let mut encoded = self.encoder.forward(sources, hooks);
        if let Some(other) = hooks.donor() {
            encoded.handover = self.encoder.forward(&[other.to_vec()], &mut ()).handover;
        }
        self.decoder.start(encoded, sources, hooks)
    }

    /// log P(y_i) at every step of given outputs. `fed` is y_{i-1} for each source at the first
    /// step, then at the second, and so on, and the result has a row for each of these.
    ///
    /// The embedding and the output layer each take all steps as one matrix, which is faster.
    #[cfg(feature = "train")]
    pub async fn score(
        &self,
        sources: &[Vec<u32>],
        fed: &[u32],
        hooks: &mut impl Hooks,
    ) -> Result<Tensor<2>> {
        let (decoder, batch) = (&self.decoder, sources.len());
        let mut state = self.encode(sources, hooks);
        let references = hooks.dropout(decoder.embedding.forward(fed));
        let mut outputs: Vec<decoder::Output> = vec![];
        for i in 0..fed.len() / batch {
            let embedded = match outputs.last().filter(|_| !hooks.teacher_forces(i)) {
                None => references.clone().narrow(0, i * batch, batch),
                Some(last) => {
                    let log_p = decoder.logits(last.clone(), &mut ()).log_p(sources);
                    let own = super::training::likeliest(log_p.detach()).await?;
                    hooks.dropout(decoder.embedding.forward(&own))
                }
            };
            let (next, output) = decoder.step(embedded, &state, hooks).await?;
            state = next;
            outputs.push(output);
        }
        Ok(decoder.logits(decoder::Output::stack(outputs), hooks).log_p(sources))
    }
}
