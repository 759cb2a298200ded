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
mod encoder;
#[cfg(feature = "train")]
pub mod initial;
mod regions;
mod state;
#[cfg(any(test, all(feature = "web", target_arch = "wasm32")))]
pub mod sums;
#[cfg(test)]
mod tests;

#[cfg(feature = "train")]
use burn::tensor::Tensor;

use super::config::Config;
use super::copying::Logits;
use super::layers::Embedding;
use super::{Handover, Hooks, Site, Weights};
use crate::fault::Result;
use decoder::Decoder;
use encoder::{Encoded, Encoder};
use regions::Regions;
pub use state::DecoderState;

/// The decoder does not know which of these made its h_j.
#[allow(clippy::large_enum_variant, reason = "there is one of these for a file")]
enum Reader {
    Text(Encoder),
    Photo(Regions),
}

pub struct Seq2Seq {
    encoder: Reader,
    decoder: Decoder,
}

impl Seq2Seq {
    pub fn new(config: &Config, weights: &mut impl Weights) -> Result<Self> {
        let (encoder, target) = if let Some(network) = &config.photo {
            let target = Embedding::of_target(config, weights)?;
            (Reader::Photo(Regions::new(config, network, weights)?), target)
        } else {
            let [source, target] = Embedding::of_both_sides(config, weights)?;
            (Reader::Text(Encoder::new(config, source, weights)?), target)
        };
        Ok(Self { encoder, decoder: Decoder::new(config, target, weights)? })
    }

    fn text_encoder(&self) -> Option<&Encoder> {
        if let Reader::Text(encoder) = &self.encoder { Some(encoder) } else { None }
    }

    fn read(&self, sources: &[Vec<u32>], hooks: &mut impl Hooks) -> Encoded {
        self.text_encoder().expect("only a model for text makes tokens").forward(sources, hooks)
    }

    /// Runs the encoder, and hands its final state over to the decoder as s_0.
    pub fn encode(&self, sources: &[Vec<u32>], hooks: &mut impl Hooks) -> DecoderState {
        self.hand_over(self.read(sources, hooks), sources, hooks)
    }

    /// `None` if this model reads text.
    pub fn encode_photo(&self, pixels: &[u8], hooks: &mut impl Hooks) -> Option<DecoderState> {
        let Reader::Photo(encoder) = &self.encoder else { return None };
        Some(self.hand_over(encoder.forward(pixels, hooks), &[vec![]], hooks))
    }

    fn hand_over(
        &self,
        mut encoded: Encoded,
        sources: &[Vec<u32>],
        hooks: &mut impl Hooks,
    ) -> DecoderState {
        match hooks.handover() {
            Handover::Own => {}
            Handover::Zero => {
                for layer in &mut encoded.handover {
                    *layer = layer.map(|part| part.zeros_like());
                }
            }
            Handover::Donor(other) => {
                encoded.handover = self.read(std::slice::from_ref(other), &mut ()).handover;
            }
        }
        for (layer, state) in encoded.handover.iter().enumerate() {
            state.record(Site::decoder(layer), hooks);
        }
        self.decoder.start(encoded, sources)
    }

    /// From y_{i-1} and s_{i-1} to s_i and the logits of y_i.
    pub async fn step(
        &self,
        previous: &DecoderState,
        tokens: &[u32],
        hooks: &mut impl Hooks,
    ) -> Result<(DecoderState, Logits)> {
        let embedded = hooks.dropout(self.decoder.embedding.forward(tokens));
        let (state, output) = self.decoder.step(embedded, previous, hooks).await?;
        Ok((state, self.decoder.logits(output, hooks)))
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
