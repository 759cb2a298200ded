//! Model format 1: weights, configuration, tokenizers and card in one safetensors file.

pub mod tensors;
#[cfg(feature = "train")]
pub mod write;

use std::sync::Arc;

use burn::tensor::Device;
use safetensors::{SafeTensorError, SafeTensors};
use serde::Serialize;

use crate::fault::{FileFault, Result};
use crate::limits::MAX_MODEL_BYTES;
use crate::model::Seq2Seq;
use crate::model::config::Config;
use crate::text::{EOS, Vocabulary};
use tensors::StoredWeights;

const FORMAT: u32 = 1;

/// What a model file says about itself.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ModelInfo {
    pub config: Config,
    /// Free form: whatever the model's author recorded.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub card: serde_json::Value,
    /// Eight hexadecimal digits that change with the tensors or the configuration.
    pub fingerprint: String,
    /// For the source and the target: whether `▁` marks the start of every word.
    pub marks_words: [bool; 2],
}

impl ModelInfo {
    pub(crate) fn new(
        config: Config,
        card: serde_json::Value,
        fingerprint: String,
        sides: [&Vocabulary; 2],
    ) -> Self {
        Self { config, card, fingerprint, marks_words: sides.map(Vocabulary::marks_words) }
    }
}

pub struct ModelFile {
    pub info: ModelInfo,
    pub model: Seq2Seq,
    pub source: Arc<Vocabulary>,
    pub target: Arc<Vocabulary>,
}

fn not_safetensors(error: SafeTensorError) -> FileFault {
    match error {
        SafeTensorError::MetadataIncompleteBuffer | SafeTensorError::InvalidHeaderLength => {
            FileFault::FileCutOff
        }
        other => FileFault::NotSafetensors { detail: other.to_string() },
    }
}

fn unreadable(key: &str, error: serde_json::Error) -> FileFault {
    FileFault::MetadataUnreadable { key: key.into(), detail: error.to_string() }
}

/// No size that the file claims is allocated until a tensor of that size has been found in it.
pub fn read(bytes: &[u8], device: &Device, packs: bool) -> Result<ModelFile> {
    if bytes.len() > MAX_MODEL_BYTES {
        return Err(FileFault::FileTooLarge { mib: MAX_MODEL_BYTES >> 20 }.into());
    }
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(not_safetensors)?;
    let entry = |key: &str| {
        let found = header.metadata().as_ref().and_then(|metadata| metadata.get(key));
        found.ok_or_else(|| FileFault::MetadataMissing { key: key.into() })
    };
    let format = entry("unrolled_format")?;
    if *format != FORMAT.to_string() {
        return Err(FileFault::UnknownFormat { format: format.clone(), newest: FORMAT }.into());
    }
    let config =
        serde_json::from_str(entry("config")?).map_err(|error| unreadable("config", error))?;
    check_sizes(&config, bytes.len())?;
    let card = serde_json::from_str(entry("card")?).map_err(|error| unreadable("card", error))?;
    let vocabulary = |key: &str, size: usize| {
        Vocabulary::from_json(entry(key)?, size)
            .map_err(|cause| FileFault::BadTokenizer { key: key.into(), cause })
    };
    let source = vocabulary("source_tokenizer", config.source_vocab)?;
    let target = vocabulary("target_tokenizer", config.target_vocab)?;

    let mut weights =
        StoredWeights::new(SafeTensors::deserialize(bytes).map_err(not_safetensors)?, device);
    weights.packs = packs;
    let model = Seq2Seq::new(&config, &mut weights)?;
    weights.check_all_taken()?;
    let fingerprint = weights.fingerprint(&config);
    let info = ModelInfo::new(config, card, fingerprint, [&source, &target]);
    Ok(ModelFile { info, model, source: source.into(), target: target.into() })
}

/// Every size counts something that takes at least a byte of the file. That bound also keeps the
/// sums and multiples of sizes from overflowing.
fn check_sizes(config: &Config, file_bytes: usize) -> Result<()> {
    let specials = EOS as usize + 1;
    for (name, size, least) in [
        ("source_vocab", config.source_vocab, specials),
        ("target_vocab", config.target_vocab, specials),
        ("layers", config.layers, 1),
        ("embedding", config.embedding, 1),
        ("hidden", config.hidden, 1),
    ] {
        if size < least {
            return Err(FileFault::SizeTooSmall { name: name.into(), size, least }.into());
        }
        if size > file_bytes {
            return Err(FileFault::SizeTooLarge { name: name.into(), size }.into());
        }
    }
    if config.tied && config.d_features() != config.embedding {
        return Err(FileFault::TiedSizesDiffer.into());
    }
    Ok(())
}
