//! A pretrained Transformer's files, from a folder or from the Hugging Face Hub.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::DecimalBytes;
use regex::Regex;

use super::{Options, files};
use crate::cli::hub::Hub;
use crate::format::write::Arrays;
use crate::pretrained::{self, Folder, tensors};

const WEIGHTS: [&str; 2] = ["model.safetensors", "pytorch_model.bin"];

enum Place {
    Folder(PathBuf),
    Hub(Box<Hub>),
}

impl Place {
    fn of(model: &Path) -> Result<Self> {
        if model.is_dir() {
            return Ok(Self::Folder(model.into()));
        }
        let name = model.to_string_lossy();
        let is_a_name = Regex::new(r"^(\w[\w.-]*/)?\w[\w.-]*$")?.is_match(&name);
        let is_a_file = Regex::new(r"(?i)\.(pth?|bin|safetensors|json)$")?.is_match(&name);
        ensure!(is_a_name && !is_a_file, "there is no such file or folder");
        Ok(Self::Hub(Hub::new(&name)?.into()))
    }

    /// A file that is on this machine already.
    fn at_hand(&self, name: &str) -> Option<PathBuf> {
        match self {
            Self::Folder(folder) => Some(folder.join(name)).filter(|path| path.is_file()),
            Self::Hub(hub) => hub.cached(name),
        }
    }

    fn fetch(&self, name: &str) -> Result<Option<PathBuf>> {
        match self {
            Self::Folder(_) => Ok(self.at_hand(name)),
            Self::Hub(hub) => hub.fetch(name),
        }
    }
}

impl Folder for Place {
    fn file(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.fetch(name)?.map(|path| files::read(&path)).transpose()
    }

    fn weights(&self) -> Result<Arrays> {
        let at_hand = WEIGHTS.iter().find_map(|name| self.at_hand(name)).map(Ok);
        let path = at_hand.or_else(|| WEIGHTS.iter().find_map(|name| self.fetch(name).transpose()));
        let path = path.with_context(|| format!("it has no {}", WEIGHTS.join(" and no ")))??;
        let read = || match path.ends_with(WEIGHTS[0]) {
            true => tensors::of_safetensors(&std::fs::read(&path)?, |_| true),
            false => (pytorch_reader::PytorchReader::new(&path)?.tensors().iter())
                .map(|(name, tensor)| {
                    let kind = format!("{:?}", tensor.dtype());
                    tensors::floats(name, &kind, tensor.shape(), &tensor.read()?)
                })
                .collect(),
        };
        read().with_context(|| path.display().to_string())
    }
}

/// The model file, and a few words on it.
pub fn convert(Options { model, out, f32, .. }: &Options) -> Result<(Vec<u8>, String)> {
    let convert = || {
        let place = Place::of(model)?;
        let (origin, inputs) = match &place {
            // The card is shown to others, so it has a folder's name and not its path.
            Place::Folder(folder) => (
                folder
                    .canonicalize()?
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned(),
                folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?,
            ),
            Place::Hub(..) => (model.display().to_string(), vec![]),
        };
        let is_read = |path: &&PathBuf| {
            WEIGHTS.iter().any(|name| path.ends_with(name))
                || path.extension().is_some_and(|extension| extension != "safetensors")
        };
        files::check_output(out, &Vec::from_iter(inputs.iter().filter(is_read)))?;
        pretrained::convert(&place, &origin, *f32)
    };
    let bytes = convert().with_context(|| model.display().to_string())?;
    let kind = if *f32 { "32-bit" } else { "int8" };
    let summary =
        format!("a Transformer with {kind} matrices, {}", DecimalBytes(bytes.len() as u64));
    Ok((bytes, summary))
}
