//! T5, with its later versions 1.1 and FLAN.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::sentencepiece::{self, added_token};
use super::{Description, Folder, Renaming, activation, transformer};
use crate::Config;
use crate::kernels::RMS_EPSILON;
use crate::text::Specials;

/// The tokens that stood for gaps in T5's training texts.
const SENTINELS: usize = 100;

#[derive(Deserialize)]
struct Settings {
    vocab_size: usize,
    d_model: usize,
    d_kv: usize,
    d_ff: usize,
    num_heads: usize,
    num_layers: usize,
    num_decoder_layers: Option<usize>,
    relative_attention_num_buckets: Option<usize>,
    relative_attention_max_distance: Option<usize>,
    layer_norm_epsilon: Option<f32>,
    feed_forward_proj: Option<String>,
    pad_token_id: u32,
    eos_token_id: u32,
    decoder_start_token_id: Option<u32>,
    task_specific_params: Option<Map<String, Value>>,
}

/// Its `tokenizer.json`, or else what `transformers` makes of its SentencePiece model.
fn tokenizer(folder: &dyn Folder, rows: usize) -> Result<Value> {
    if let Some(bytes) = folder.file("tokenizer.json")? {
        return serde_json::from_slice(&bytes).context("tokenizer.json");
    }
    let model = sentencepiece::Model::read(folder, "spiece.model")?;
    let sentinels = 0..rows.saturating_sub(model.pieces.len()).min(SENTINELS);
    let sentinels: Vec<String> = sentinels.rev().map(|n| format!("<extra_id_{n}>")).collect();
    let pieces = model.pieces.iter().map(|piece| (&*piece.text, piece.score));
    let vocabulary: Vec<_> = pieces.chain(sentinels.iter().map(|text| (&**text, 0.0))).collect();
    let is_special =
        |id, text| id >= model.pieces.len() || ["<pad>", "</s>", "<unk>"].contains(&text);
    let added = (vocabulary.iter().enumerate())
        .filter(|&(id, &(text, _))| is_special(id, text))
        .map(|(id, (text, _))| added_token(id, text, true));
    let unknown = vocabulary.iter().position(|&(text, _)| text == "<unk>");
    Ok(model.tokenizer(
        &vocabulary,
        unknown.context("spiece.model has no <unk>")? as u32,
        added.collect(),
    ))
}

/// T5's embedding has a few more rows than its tokenizer has tokens. They take part in the softmax,
/// so each gets a name.
fn name_spare_rows(tokenizer: &mut Value, rows: usize) -> Option<()> {
    let pieces = tokenizer.pointer("/model/vocab")?.as_array()?.len();
    let added = tokenizer.get_mut("added_tokens")?.as_array_mut()?;
    let named = added.iter().filter_map(|token| Some(token["id"].as_u64()? as usize + 1));
    let spare = named.fold(pieces, usize::max)..rows;
    added.extend(spare.map(|id| added_token(id, &format!("<unused_{id}>"), true)));
    Some(())
}

pub fn describe(settings: &Value, folder: &dyn Folder) -> Result<Description> {
    let settings = Settings::deserialize(settings).context("config.json")?;
    let epsilon = settings.layer_norm_epsilon.unwrap_or(RMS_EPSILON);
    ensure!(
        epsilon == RMS_EPSILON,
        "its `layer_norm_epsilon` is {epsilon}, and must be {RMS_EPSILON}"
    );
    // T5 1.1 calls the approximation of GELU by the name of the exact function.
    let kind = settings.feed_forward_proj.as_deref().unwrap_or("relu");
    let function =
        if kind == "gated-gelu" { "gelu_new" } else { kind.trim_start_matches("gated-") };

    let mut tokenizer = tokenizer(folder, settings.vocab_size)?;
    let unknown = tokenizer.pointer("/model/unk_id").and_then(Value::as_u64);
    let unknown = unknown.context("its tokenizer is not a unigram model with an unknown token")?;
    let (pad, end) = (settings.pad_token_id, settings.eos_token_id);
    let start = settings.decoder_start_token_id.unwrap_or(pad);
    let config = json!({
        "form": "t5",
        "source_vocab": settings.vocab_size,
        "target_vocab": settings.vocab_size,
        "embedding": settings.d_model,
        "hidden": settings.d_ff,
        "heads": settings.num_heads,
        "head_size": settings.d_kv,
        "layers": settings.num_layers,
        "decoder_layers": settings.num_decoder_layers,
        "buckets": settings.relative_attention_num_buckets,
        "max_distance": settings.relative_attention_max_distance,
        "activation": activation(function)?,
        "gated": kind.starts_with("gated-"),
    });
    let config = transformer(config, Specials { unknown: unknown as u32, pad, start, end })?;
    super::check_size(&config, 1.0)?;
    name_spare_rows(&mut tokenizer, settings.vocab_size).context("its tokenizer is malformed")?;

    let tasks = settings.task_specific_params.unwrap_or_default();
    let prefixes: Vec<&str> = tasks.values().filter_map(|task| task["prefix"].as_str()).collect();
    let facts =
        Map::from_iter((!prefixes.is_empty()).then(|| ("prefixes".into(), json!(prefixes))));
    Ok(Description { config, tokenizers: [tokenizer.clone(), tokenizer], facts })
}

pub fn rename(settings: &Value, config: &mut Config, names: &mut Renaming) -> Result<()> {
    names.embeddings("", config)?;
    let attention = [("q", "query"), ("k", "key"), ("v", "value"), ("o", "output")];
    let feed_forward: &[_] = match config.gated {
        true => &[("wi_0", "gate"), ("wi_1", "input"), ("wo", "output")],
        false => &[("wi", "input"), ("wo", "output")],
    };
    let own = ("SelfAttention", "self_attention", &attention[..]);
    let cross = ("EncDecAttention", "cross_attention", &attention[..]);
    let dense = ("DenseReluDense", "feed_forward", feed_forward);
    for (side, depth, sublayers) in [
        ("encoder", config.layers, vec![own, dense]),
        ("decoder", config.decoder_layers(), vec![own, cross, dense]),
    ] {
        for layer in 0..depth {
            for (index, (theirs, ours, parts)) in sublayers.iter().enumerate() {
                let from = format!("{side}.block.{layer}.layer.{index}");
                let to = format!("{side}.layers.{layer}.{ours}");
                names.layer(&format!("{from}.layer_norm"), &format!("{to}.norm"))?;
                for (part, name) in *parts {
                    names.layer(&format!("{from}.{theirs}.{part}"), &format!("{to}.{name}"))?;
                }
            }
        }
        let bias = format!("{side}.block.0.layer.0.SelfAttention.relative_attention_bias");
        names.layer(&bias, &format!("{side}.position_bias"))?;
        names.layer(&format!("{side}.final_layer_norm"), &format!("{side}.norm"))?;
    }
    // The first T5 files have this tensor, which no version of the model reads.
    names.theirs.remove("decoder.block.0.layer.1.EncDecAttention.relative_attention_bias.weight");

    // The first T5 divides its decoder's output by √d_model. The last norm's gain takes that over.
    let is_set = |key: &str| settings[key].as_bool();
    if is_set("scale_decoder_outputs").or(is_set("tie_word_embeddings")).unwrap_or(true) {
        let gains = names.ours.get_mut("decoder.norm.weight").expect("it has just been renamed");
        gains.values.iter_mut().for_each(|gain| *gain /= (config.embedding as f32).sqrt());
    }
    Ok(())
}
