//! The model family, each part beside its equation.
//!
//! x is the source and y the target; h is an encoder state, s a decoder state and c a context;
//! e is a score and α a weight; j counts source positions and i output steps.

pub mod attention;
pub mod cell;
pub mod config;
pub mod decoder;
pub mod encoder;
pub mod layers;
pub mod matrix;

use burn::module::Module;

use crate::fault::Result;
use config::Config;
use decoder::Decoder;
use encoder::Encoder;
use layers::Weights;

#[derive(Module, Debug)]
pub struct Seq2Seq {
    pub encoder: Encoder,
    pub decoder: Decoder,
}

impl Seq2Seq {
    pub fn new(config: &Config, weights: &mut impl Weights) -> Result<Self> {
        Ok(Self {
            encoder: Encoder::new(config, weights)?,
            decoder: Decoder::new(config, weights)?,
        })
    }
}
