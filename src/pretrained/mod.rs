//! From a model that Hugging Face's `transformers` saved to a model file. It takes T5 and Marian.

pub mod captioner;
mod marian;
mod sentencepiece;
mod t5;
pub mod tensors;

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::format::write::{self, Arrays};
use crate::limits::MAX_MODEL_BYTES;
use crate::text::{Specials, Vocabulary};
use crate::{Activation, Config, Translator};
use tensors::Renaming;

/// A model's files, wherever they are.
pub trait Folder {
    /// `None` if there is no such file.
    fn file(&self, name: &str) -> Result<Option<Vec<u8>>>;

    /// Its tensors, under the names that `transformers` gives them.
    fn weights(&self) -> Result<Arrays>;
}

impl dyn Folder + '_ {
    fn required(&self, name: &str) -> Result<Vec<u8>> {
        self.file(name)?.with_context(|| format!("it has no {name}"))
    }

    fn json<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        serde_json::from_slice(&self.required(name)?).with_context(|| name.to_owned())
    }
}

/// What an architecture makes of its `config.json` and its tokenizer's files.
struct Description {
    /// Whether tensors are shared is left to be seen from the tensors.
    config: Config,
    /// The source's `tokenizer.json`, and the target's.
    tokenizers: [Value; 2],
    /// What goes on the card.
    facts: Map<String, Value>,
}

/// The configuration of a Transformer with these settings.
fn transformer(mut settings: Value, specials: Specials) -> Result<Config> {
    let common = [
        ("cell", json!("transformer")),
        ("bidirectional", json!(true)),
        ("context", json!("attention")),
        ("tied", json!(false)),
        ("specials", json!(specials)),
    ];
    common.into_iter().for_each(|(key, value)| settings[key] = value);
    Ok(serde_json::from_value::<Config>(settings)?.completed())
}

/// The function that `transformers` knows by this name.
fn activation(name: &str) -> Result<Activation> {
    Ok(match name {
        "relu" => Activation::Relu,
        "gelu" => Activation::Gelu,
        "gelu_new" | "gelu_pytorch_tanh" => Activation::GeluTanh,
        "swish" | "silu" => Activation::Swish,
        _ => bail!("its activation is `{name}`, and Unrolled has relu, gelu, gelu_new and swish"),
    })
}

/// Refuses a model before its weights are fetched. It counts the matrices that every model has.
fn check_size(config: &Config, bytes_a_number: f64) -> Result<()> {
    let [encoder, decoder, d_model, inner] =
        [config.layers, config.decoder_layers(), config.embedding, config.hidden].map(|n| n as f64);
    let attentions =
        4.0 * config.heads() as f64 * config.head_size() as f64 * (encoder + 2.0 * decoder);
    let feed_forwards = (2.0 + f64::from(config.gated)) * inner * (encoder + decoder);
    let numbers = d_model * (config.target_vocab as f64 + attentions + feed_forwards);
    let (mib, limit) = (numbers * bytes_a_number / f64::from(1 << 20), MAX_MODEL_BYTES >> 20);
    ensure!(
        mib <= limit as f64,
        "its file would have {mib:.0} MiB or more, and the limit is {limit} MiB"
    );
    Ok(())
}

/// The `license` in the header of a model card.
fn licence(readme: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(readme);
    let mut header =
        text.trim_start().strip_prefix("---")?.lines().take_while(|line| *line != "---");
    let value = header.find_map(|line| line.strip_prefix("license:"))?;
    Some(value.trim().trim_matches(['"', '\'']).to_owned()).filter(|value| !value.is_empty())
}

/// The model in `folder`, as a model file. `origin` names it on the card. Without `exact`, its
/// matrices are rounded to int8.
pub fn convert(folder: &dyn Folder, origin: &str, exact: bool) -> Result<Vec<u8>> {
    let settings: Value = folder.json("config.json")?;
    let kind = settings["model_type"].as_str().context("its config.json has no `model_type`")?;
    let Description { mut config, tokenizers, facts } = match kind {
        "t5" => t5::describe(&settings, folder)?,
        "marian" => marian::describe(&settings, folder)?,
        _ => bail!("its architecture is `{kind}`, and Unrolled imports `t5` and `marian`"),
    };
    check_size(&config, if exact { 4.0 } else { 1.0 })?;
    let vocabulary = |side: usize, size| {
        Vocabulary::framed(&tokenizers[side].to_string(), size, config.framing())
            .context("its tokenizer does not fit")
    };
    let (source, target) =
        (vocabulary(0, config.source_vocab)?, vocabulary(1, config.target_vocab)?);

    let licence = folder.file("README.md")?.and_then(|readme| licence(&readme));
    let mut renaming = Renaming::new(folder.weights()?);
    match kind {
        "t5" => t5::rename(&settings, &mut config, &mut renaming)?,
        _ => marian::rename(&mut config, &mut renaming)?,
    }
    let weights = renaming.finish()?;

    let parameters: usize = weights.values().map(|array| array.values.len()).sum();
    let name = origin.rsplit('/').next();
    let mut card = json!({"name": name, "parameters": parameters, "imported_from": origin});
    if let Some(licence) = licence {
        card["licence"] = licence.into();
    }
    facts.into_iter().for_each(|(key, value)| card[key] = value);
    let precision = |name: &str| match exact || name.contains("position_bias") {
        true => write::Precision::F32,
        false => write::Precision::Int16,
    };
    let bytes = write::model(&config, &weights, [&source, &target], &card, precision);
    drop(weights);
    // Opening it checks every tensor's shape.
    Translator::from_bytes(&bytes)?;
    Ok(bytes)
}
