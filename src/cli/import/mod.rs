//! `unrolled import`: someone else's model as a model file.

mod pretrained;
mod tutorial;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{checkpoint, files};

#[derive(clap::Args)]
pub struct Options {
    /// A T5 or Marian model: its name on the Hugging Face Hub, or a folder that transformers saved.
    /// Or the tutorial's state_dict, as .pt or .safetensors
    model: PathBuf,
    /// The model file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Keep a pretrained model's matrices as 32-bit floats, in a file four times as large
    #[arg(long, conflicts_with = "source_vocab")]
    f32: bool,
    /// For a state_dict, the source's tokens in the order of their ids: one a line, or in a .json
    /// file a list or a map from token to id
    #[arg(long, value_name = "FILE", requires = "target_vocab")]
    source_vocab: Option<PathBuf>,
    /// The target's, likewise
    #[arg(long, value_name = "FILE", requires = "source_vocab")]
    target_vocab: Option<PathBuf>,
    /// The state_dict's model was trained on sources read last to first
    #[arg(long, requires = "source_vocab")]
    reversed: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let Options { model, out, .. } = options;
    checkpoint::check_not_at(out)?;
    let (bytes, summary) = match options.source_vocab.as_ref().zip(options.target_vocab.as_ref()) {
        Some((source, target)) => {
            files::check_output(out, &[model, source, target])?;
            tutorial::convert(options, [source, target])?
        }
        None => {
            ensure!(
                !model.is_file(),
                "{} is one file. For a state_dict, give --source-vocab and --target-vocab; for a \
                 model that transformers saved, give its folder",
                model.display()
            );
            pretrained::convert(options)?
        }
    };
    files::write_atomically(out, &bytes)?;
    say!("Wrote {}: {summary}.", out.display());
    Ok(())
}
