//! An encoder-decoder, recurrent or Transformer, that translates and records every number on the way.
//!
//! ```
//! use unrolled::{RunSpec, Translator};
//!
//! # pollster::block_on(async {
//! let translator = Translator::from_bytes(&std::fs::read("models/de-en-attention.safetensors")?)?;
//! let trace = translator.trace(RunSpec::new("guten morgen").with_beam(5)).await?;
//! assert_eq!(trace.translation(), "Good morning.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! # }).unwrap();
//! ```
//!
//! The library's interface is what this page lists, and every later release keeps it.
//!
//! Whatever reads numbers from the model is `async`, because a browser's GPU allows nothing
//! else. On the CPU those futures are ready at once, so any executor will do.

#[macro_use]
mod macros;

mod config;
mod decode;
mod device;
mod error;
mod fault;
mod format;
mod kernels;
pub mod limits;
mod model;
#[cfg(any(feature = "cli", all(feature = "web", feature = "train", target_arch = "wasm32")))]
mod pretrained;
#[cfg(any(feature = "cli", all(feature = "web", feature = "train", target_arch = "wasm32")))]
mod pytorch;
#[cfg(any(test, all(feature = "web", target_arch = "wasm32")))]
mod query;
mod search;
mod source;
mod spec;
mod text;
pub mod trace;
#[cfg(feature = "train")]
mod train;

// The entry points of this package's binaries; they are not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
#[doc(hidden)]
pub mod web;

#[cfg(test)]
mod protocol_tests;

pub use config::{Attends, CellKind, Config, ContextKind, Form};
pub use decode::{Run, Translation, Translator};
pub use device::Device;
pub use error::Error;
pub use format::ModelInfo;
pub use model::{Activation, ScoreKind};
pub use spec::RunSpec;
