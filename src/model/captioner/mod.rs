//! A model that describes photos, after Xu et al. 2015, "Show, Attend and Tell", section 3.1. Its
//! decoder is the recurrent family's, which does not know what made its h_j.
//!
//! ```text
//! a_j = region j of MobileNet(photo)      h_j = tanh(P a_j + b)      s_0 = tanh(B mean(h) + b)
//! ```
//!
//! Xu's decoder reads a_j itself. With P, the decoder gets h_j of the size that it gets from a text.

pub mod design;
mod mobilenet;

use super::layers::{Embedding, Linear};
use super::record::Part;
use super::recurrent::{Decoder, DecoderState, Encoded, LayerState};
use super::{Hooks, Weights};
use crate::fault::Result;
use crate::kernels::tanh;
use mobilenet::{MobileNet, mean};

pub struct Captioner {
    network: MobileNet,
    projection: Linear,
    bridge: Linear,
    pub decoder: Decoder,
}

impl Captioner {
    /// Reads the red, green and blue bytes of one photo. The state has one row.
    pub fn encode(&self, pixels: &[u8], hooks: &mut impl Hooks) -> DecoderState {
        let grid = self.network.forward(pixels);
        hooks.record(Part::Embedding, &grid);
        let annotations = tanh(self.projection.forward(grid));
        hooks.record(Part::Annotations, &annotations);
        let summary = mean(&annotations);
        let first =
            LayerState { hidden: tanh(self.bridge.forward(summary.clone())), cell_state: None };
        let encoded = Encoded {
            annotations: annotations.unsqueeze(),
            summary,
            handover: vec![first],
            padding: None,
        };
        self.decoder.start(encoded, &[vec![]], hooks)
    }

    pub fn new(design: &design::Captioner, weights: &mut impl Weights) -> Result<Self> {
        let (hidden, target) =
            (design.decoder.hidden, Embedding::of_target(design.decoder.target, weights)?);
        Ok(Self {
            network: MobileNet::new(&design.encoder, weights)?,
            projection: Linear::new(
                weights,
                "encoder.projection",
                [hidden, design.encoder.features],
            )?,
            bridge: Linear::new(weights, "encoder.bridge", [hidden, hidden])?,
            decoder: Decoder::new(design.decoder(), design.sizes(), target, weights)?,
        })
    }
}
