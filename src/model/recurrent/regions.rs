//! An encoder for photos, after Xu et al. 2015, "Show, Attend and Tell", section 3.1.
//!
//! ```text
//! a_j = region j of MobileNet(photo)      h_j = tanh(P a_j + b)      s_0 = tanh(B mean(h) + b)
//! ```
//!
//! Xu's decoder reads a_j itself. With P, the decoder gets h_j of the size that it gets from a text.

use super::cell::LayerState;
use super::encoder::Encoded;
use crate::fault::Result;
use crate::kernels::tanh;
use crate::model::config::Config;
use crate::model::config::network::Network;
use crate::model::layers::Linear;
use crate::model::mobilenet::{MobileNet, mean};
use crate::model::record::Part;
use crate::model::{Hooks, Weights};

pub struct Regions {
    network: MobileNet,
    projection: Linear,
    bridge: Linear,
}

impl Regions {
    pub fn forward(&self, pixels: &[u8], hooks: &mut impl Hooks) -> Encoded {
        let grid = self.network.forward(pixels);
        hooks.record(Part::Embedding, &grid);
        let annotations = tanh(self.projection.forward(grid));
        hooks.record(Part::Annotations, &annotations);
        let summary = mean(&annotations);
        let first =
            LayerState { hidden: tanh(self.bridge.forward(summary.clone())), cell_state: None };
        Encoded {
            annotations: annotations.unsqueeze(),
            summary,
            handover: vec![first],
            padding: None,
        }
    }

    pub fn new(config: &Config, network: &Network, weights: &mut impl Weights) -> Result<Self> {
        Ok(Self {
            network: MobileNet::new(network, weights)?,
            projection: Linear::new(
                weights,
                "encoder.projection",
                [config.hidden, network.features],
            )?,
            bridge: Linear::new(weights, "encoder.bridge", [config.hidden, config.hidden])?,
        })
    }
}
