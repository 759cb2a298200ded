//! A model file: weights, configuration, tokenizers and card in one safetensors file.

pub mod tensors;
#[cfg(feature = "train")]
pub mod write;

use std::sync::Arc;

use burn::tensor::Device;
use safetensors::{SafeTensorError, SafeTensors};
use serde::Serialize;

use crate::fault::{FileFault, OptionFault, Result};
use crate::limits::{MAX_MODEL_BYTES, MAX_TRANSFORMER_TOKENS};
use crate::model::Model;
use crate::model::config::Config;
use crate::text::{EOS, Framing, Vocabulary};
use tensors::StoredWeights;

/// The format in which model files and traces are written.
pub const NEWEST: u32 = 7;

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
    /// Whether it was imported with its matrices rounded to 8 bits, so that some of its outputs are
    /// not the original model's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub rounded: bool,
    /// How the target spells its start and its end, if the model has special tokens of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(crate) marks: Option<[String; 2]>,
}

impl ModelInfo {
    pub(crate) fn new(
        config: Config,
        card: serde_json::Value,
        fingerprint: String,
        sides: [&Vocabulary; 2],
    ) -> Self {
        let marks = config.specials.map(|own| [own.start, own.end].map(|id| sides[1].spelling(id)));
        Self {
            config,
            card,
            fingerprint,
            marks_words: sides.map(Vocabulary::marks_words),
            rounded: false,
            marks,
        }
    }
}

pub struct ModelFile {
    pub info: ModelInfo,
    pub model: Model,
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

/// Format 1 ignores keys that it does not have. Later formats refuse a key that they do not know,
/// since it may be an option that changes the model.
fn read_config(json: &str, format: u32) -> Result<Config, FileFault> {
    let mut fields: serde_json::Map<_, _> =
        serde_json::from_str(json).map_err(|error| unreadable("config", error))?;
    if format == 1 {
        fields.retain(|key, _| Config::FIRST_KEYS.contains(&key.as_str()));
    }
    if let Some(key) = fields.keys().find(|key| !Config::KEYS.contains(&key.as_str())) {
        return Err(FileFault::UnknownConfigKey { key: key.clone() });
    }
    let config: Config =
        serde_json::from_value(fields.into()).map_err(|error| unreadable("config", error))?;
    config.check_options().map_err(|cause| FileFault::BadOptions { cause })?;
    Ok(config.completed())
}

/// Memory is allocated only for tensors that the file really holds, whatever sizes it claims.
/// `packs` keeps a matrix in its integers, where the device has a kernel for them.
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
    let known = (1..=NEWEST).find(|known| *format == known.to_string());
    let format =
        known.ok_or_else(|| FileFault::UnknownFormat { format: format.clone(), newest: NEWEST })?;
    let config = read_config(entry("config")?, format)?;
    check_sizes(&config, bytes.len())?;
    let card = serde_json::from_str(entry("card")?).map_err(|error| unreadable("card", error))?;
    let vocabulary = |key: &str, size: usize, framing: Framing| {
        let mut vocabulary = Vocabulary::framed(entry(key)?, size, framing)
            .map_err(|cause| FileFault::BadTokenizer { key: key.into(), cause })?;
        if config.is_transformer() {
            vocabulary.limit = MAX_TRANSFORMER_TOKENS;
        }
        Ok::<_, FileFault>(Arc::new(vocabulary))
    };
    let of_target =
        || vocabulary("target_tokenizer", config.target_vocab, Framing::of(config.specials));
    // A model for photos has no source tokens, and never reads the vocabulary that stands for them.
    let source = match config.photo {
        Some(_) => of_target()?,
        None => vocabulary("source_tokenizer", config.source_vocab, config.framing())?,
    };
    let has_one = format >= 4
        && config.source_framing.is_none()
        && config.source_vocab == config.target_vocab;
    let target = match entry("target_tokenizer") {
        Err(_) if has_one => source.clone(),
        _ if config.photo.is_some() => source.clone(),
        _ => of_target()?,
    };
    let are_alike = || Arc::ptr_eq(&source, &target) || source.has_tokens_of(&target);
    if config.has_one_vocabulary() && !are_alike() {
        return Err(FileFault::BadOptions { cause: OptionFault::NeedsOneVocabulary }.into());
    }

    let mut weights =
        StoredWeights::new(SafeTensors::deserialize(bytes).map_err(not_safetensors)?, device);
    weights.packs = packs;
    let model = Model::new(&config, &mut weights)?;
    weights.check_all_taken()?;
    let fingerprint = weights.fingerprint(&config);
    let mut info = ModelInfo::new(config, card, fingerprint, [&source, &target]);
    info.rounded = weights.has_int8() && info.card.get("imported_from").is_some();
    Ok(ModelFile { info, model, source, target })
}

/// Each token, layer and unit takes at least one byte, so no true size is larger than the file. That
/// bound also keeps sums and multiples of the sizes from overflowing.
fn check_sizes(config: &Config, file_bytes: usize) -> Result<()> {
    let specials = EOS as usize + 1;
    let optional = config.optional_sizes().map(|(name, size)| (name, size, 1));
    let of_all = [
        ("source_vocab", config.source_vocab, if config.photo.is_some() { 0 } else { specials }),
        ("target_vocab", config.target_vocab, specials),
        ("layers", config.layers, 1),
        ("embedding", config.embedding, 1),
        ("hidden", config.hidden, 1),
    ];
    for (name, size, least) in of_all.into_iter().chain(optional) {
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
