//! Text on its way into and out of a model. Nothing here knows about tensors.

#[cfg(feature = "cli")]
pub mod bleu;
#[cfg(feature = "cli")]
pub mod pairs;
mod vocabulary;

pub use vocabulary::{EOS, PAD, Piece, SOS, Vocabulary};
