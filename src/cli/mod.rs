//! The command line. No other module touches files.

#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they panic on a closed pipe")]

/// Writes a line to standard error. The work goes on even if nobody reads it any more.
macro_rules! say {
    ($($message:tt)*) => {{
        use std::io::Write;
        let _ = writeln!(std::io::stderr(), $($message)*);
    }};
}

mod card;
mod checkpoint;
mod evaluate;
mod files;
mod hub;
mod import;
mod photo;
mod serve;
mod settings;
mod table;
mod train;
mod translate;
mod vectors;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::{Args, Parser, Subcommand};
use pollster::block_on;

use crate::limits::{MAX_BEAM, MAX_MODEL_BYTES};
use crate::model::SourceKind;
use crate::pretrained::captioner;
use crate::{Device, RunSpec, Translator};

/// The shipped models by name, each with its file if that is compiled in.
pub type Shipped = &'static [(&'static str, Option<&'static [u8]>)];

/// An encoder-decoder, recurrent or Transformer, that translates and records every number on the way.
#[derive(Parser)]
#[command(name = "unrolled", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Translate TEXT, or else each line of standard input
    Translate {
        #[command(flatten)]
        search: Search,
        text: Option<String>,
        /// A JPEG, PNG or WebP picture to describe, with --model photo-en
        #[arg(long, value_name = "FILE", conflicts_with_all = ["text", "prefix"])]
        image: Option<PathBuf>,
    },
    /// Print every number of one translation, as JSON
    Trace {
        #[command(flatten)]
        search: Search,
        #[arg(required_unless_present = "image")]
        text: Option<String>,
        /// A JPEG, PNG or WebP picture to describe, with --model photo-en
        #[arg(long, value_name = "FILE", conflicts_with_all = ["text", "prefix"])]
        image: Option<PathBuf>,
    },
    /// Score a model on sentence pairs, with lower-cased BLEU
    Evaluate {
        #[command(flatten)]
        search: Search,
        #[command(flatten)]
        options: evaluate::Options,
    },
    /// Train a model on your own pairs
    Train(Box<train::Options>),
    /// Make a model file from a pretrained T5 or Marian model, or from a recurrent model of a PyTorch tutorial
    Import(import::Options),
    /// Serve the built site
    Serve(serve::Options),
}

#[derive(Args)]
struct Search {
    /// A model file, or the name of a shipped model
    #[arg(long, default_value = "de-en")]
    model: String,
    /// How many hypotheses the search keeps; 1 is greedy
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = beam_width())]
    beam: usize,
    /// What to compute on
    #[arg(long, default_value = "cpu", ignore_case = true)]
    device: Device,
    /// Put this before each source, such as "translate English to German: " for T5
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    prefix: String,
}

fn beam_width() -> clap::builder::RangedU64ValueParser<usize> {
    (1..=MAX_BEAM as u64).into()
}

impl Search {
    /// What the model reads for `text`. A blank text stays blank.
    fn source(&self, text: &str) -> String {
        let is_bare = self.prefix.is_empty() || text.trim().is_empty();
        if is_bare { text.into() } else { format!("{} {text}", self.prefix.trim_end()) }
    }

    /// The model, if it reads the kind of source that was given.
    fn open_for(&self, shipped: Shipped, is_photo: bool) -> Result<Translator> {
        let (translator, name) = (self.open(shipped)?, &self.model);
        match (translator.info().abilities.source == SourceKind::PHOTO, is_photo) {
            (true, false) => bail!("{name} describes photos, and reads no text; give --image FILE"),
            (false, true) => bail!("{name} reads text, and no photos; give --model photo-en"),
            _ => Ok(translator),
        }
    }

    fn open(&self, shipped: Shipped) -> Result<Translator> {
        let name = &self.model;
        let path = Path::new(name);
        if path.is_file() {
            if path.metadata()?.len() > MAX_MODEL_BYTES as u64 {
                bail!("{name} is over the limit of {} MiB for a model", MAX_MODEL_BYTES >> 20);
            }
            let bytes = std::fs::read(path).with_context(|| name.clone())?;
            return block_on(Translator::on_device(&bytes, self.device))
                .with_context(|| name.clone());
        }
        match shipped.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((name, None)) => bail!(
                "this build carries only the default model. Take models/{name}.safetensors from a \
                 release's unrolled-site.zip, or from the repository, and give its path to --model"
            ),
            Some((name, Some(bytes))) => {
                let joined = captioner::needs(bytes).map(|network| joined(name, bytes, &network));
                let joined = joined.transpose()?;
                Ok(block_on(Translator::on_device(
                    joined.as_deref().unwrap_or(bytes),
                    self.device,
                ))?)
            }
            None => {
                let names: Vec<&str> = shipped.iter().map(|&(name, _)| name).collect();
                bail!("{name} is neither a file nor a shipped model ({})", names.join(", "))
            }
        }
    }
}

/// A shipped model for photos holds only its trained part. The rest is fetched once.
fn joined(name: &str, part: &[u8], network: &str) -> Result<Vec<u8>> {
    let join = |path: Option<PathBuf>| {
        captioner::join(part, &files::read(&path.context("it has no model.safetensors")?)?)
    };
    // The trained part has no use for a newer encoder, so one that works spares the wait for the Hub.
    join(hub::in_cache(network, "model.safetensors"))
        .or_else(|_| join(hub::Hub::new(network)?.fetch("model.safetensors")?))
        .with_context(|| format!("{name} needs its encoder, {network}"))
}

fn execute(command: Command, shipped: Shipped) -> Result<()> {
    match command {
        Command::Train(options) => train::run(&options),
        Command::Serve(options) => serve::run(&options),
        Command::Import(options) => import::run(&options),
        Command::Translate { search, image: Some(path), .. } => {
            let spec = photo::spec(&path)?.with_beam(search.beam);
            let trace = block_on(search.open_for(shipped, true)?.trace(spec))?;
            translate::print(&(&trace).into(), "")
        }
        Command::Translate { search, text: Some(text), .. } => {
            let translator = search.open_for(shipped, false)?;
            let translation =
                block_on(translator.translations(&[search.source(&text)], search.beam))
                    .remove(0)?;
            translate::print(&translation, "")
        }
        Command::Translate { search, .. } => {
            translate::lines(&search.open_for(shipped, false)?, &search)
        }
        Command::Trace { search, text, image } => {
            let spec = match &image {
                Some(path) => photo::spec(path)?,
                None => RunSpec::new(search.source(&text.unwrap_or_default())),
            };
            let translator = search.open_for(shipped, image.is_some())?;
            let trace = block_on(translator.trace(spec.with_beam(search.beam)))?;
            translate::remark_on(&(&trace).into(), "");
            Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&trace)?)?)
        }
        Command::Evaluate { search, options } => {
            evaluate::run(&search.open_for(shipped, false)?, &search, &options)
        }
    }
}

pub fn main(shipped: Shipped) -> ExitCode {
    let Err(error) = execute(Cli::parse().command, shipped) else {
        return ExitCode::SUCCESS;
    };
    // A reader such as `head` has seen all that it wants.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    say!("unrolled: {error:#}");
    ExitCode::FAILURE
}
