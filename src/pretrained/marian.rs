//! Marian, which is the architecture of the OPUS-MT models.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::sentencepiece::{self, added_token};
use super::{Description, Folder, Renaming, activation, transformer};
use crate::Config;
use crate::text::Specials;

/// The score of a token that the other language brought to the vocabulary. A text is cut into such a
/// token only where it is one character that this side does not know: the score is very low, and
/// that of a longer token is lower than those of its characters together.
fn foreign_score(token: &str) -> f32 {
    -1e4 * (token.chars().count() as f32).powi(2)
}

#[derive(Deserialize)]
struct Settings {
    vocab_size: usize,
    decoder_vocab_size: Option<usize>,
    d_model: usize,
    encoder_layers: usize,
    decoder_layers: usize,
    encoder_attention_heads: usize,
    decoder_attention_heads: usize,
    encoder_ffn_dim: usize,
    decoder_ffn_dim: usize,
    activation_function: String,
    scale_embedding: bool,
    pad_token_id: u32,
    eos_token_id: u32,
    decoder_start_token_id: u32,
}

#[derive(Default, Deserialize)]
struct TokenizerSettings {
    source_lang: Option<String>,
    target_lang: Option<String>,
    #[serde(default)]
    separate_vocabs: bool,
}

/// A model for several target languages is told which by a token such as `>>fra<<`.
fn names_a_language(token: &str) -> bool {
    token.len() > 4 && token.starts_with(">>") && token.ends_with("<<")
}

/// The tokens of a `vocab.json`, in the order of their ids.
fn tokens(folder: &dyn Folder, name: &str) -> Result<Vec<String>> {
    let mut tokens = Vec::from_iter(folder.json::<HashMap<String, usize>>(name)?);
    tokens.sort_by_key(|&(_, id)| id);
    let missing = (0..).zip(&tokens).find(|(id, token)| token.1 != *id).map(|(id, _)| id);
    ensure!(missing.is_none(), "{name} has no token, or two, with the id {}", missing.unwrap_or(0));
    Ok(tokens.into_iter().map(|(token, _)| token).collect())
}

/// SentencePiece cuts a text, and `vocab.json` has the pieces' ids.
fn tokenizer(model: &sentencepiece::Model, tokens: &[String], specials: Specials) -> Value {
    let scores: HashMap<&str, f32> =
        model.pieces.iter().map(|piece| (&*piece.text, piece.score)).collect();
    let score = |token: &str| scores.get(token).copied().unwrap_or_else(|| foreign_score(token));
    let vocabulary: Vec<_> = tokens.iter().map(|token| (&**token, score(token))).collect();
    let Specials { unknown, pad, end, .. } = specials;
    let added = tokens.iter().enumerate().filter_map(|(id, token)| {
        let is_special = [unknown, pad, end].contains(&(id as u32));
        (is_special || names_a_language(token)).then(|| added_token(id, token, is_special))
    });
    model.tokenizer(&vocabulary, unknown, added.collect())
}

pub fn describe(settings: &Value, folder: &dyn Folder) -> Result<Description> {
    let settings = Settings::deserialize(settings).context("config.json")?;
    ensure!(
        settings.encoder_attention_heads == settings.decoder_attention_heads
            && settings.encoder_ffn_dim == settings.decoder_ffn_dim,
        "its encoder and its decoder differ in their heads or in their feed-forward size"
    );
    let of_tokenizer: TokenizerSettings = match folder.file("tokenizer_config.json")? {
        Some(bytes) => serde_json::from_slice(&bytes).context("tokenizer_config.json")?,
        None => TokenizerSettings::default(),
    };
    let sources = tokens(folder, "vocab.json")?;
    let targets = match of_tokenizer.separate_vocabs {
        true => tokens(folder, "target_vocab.json")?,
        false => sources.clone(),
    };
    let unknown = sources.iter().position(|token| token == "<unk>");
    let specials = Specials {
        unknown: unknown.context("vocab.json has no <unk>")? as u32,
        pad: settings.pad_token_id,
        start: settings.decoder_start_token_id,
        end: settings.eos_token_id,
    };
    let side = |name, tokens| {
        sentencepiece::Model::read(folder, name).map(|model| tokenizer(&model, tokens, specials))
    };
    let config = json!({
        "source_vocab": settings.vocab_size,
        "target_vocab": settings.decoder_vocab_size.unwrap_or(settings.vocab_size),
        "embedding": settings.d_model,
        "hidden": settings.encoder_ffn_dim,
        "heads": settings.encoder_attention_heads,
        "layers": settings.encoder_layers,
        "decoder_layers": settings.decoder_layers,
        "activation": activation(&settings.activation_function)?,
        "scales_embeddings": settings.scale_embedding,
    });

    let mut facts = Map::new();
    if let Some(languages) = of_tokenizer.source_lang.zip(of_tokenizer.target_lang) {
        facts.insert("languages".into(), json!(languages));
    }
    let languages = sources.iter().filter(|token| names_a_language(token));
    let prefixes: Vec<String> = languages.map(|token| format!("{token} ")).collect();
    facts.extend((!prefixes.is_empty()).then(|| ("prefixes".into(), json!(prefixes))));
    let tokenizers = [side("source.spm", &sources)?, side("target.spm", &targets)?];
    Ok(Description { config: transformer(config, specials)?, tokenizers, facts })
}

pub fn rename(config: &mut Config, names: &mut Renaming) -> Result<()> {
    names.embeddings("model.", config)?;
    let bias = names.tensor("final_logits_bias", "decoder.fc_out.bias")?;
    bias.shape = vec![bias.values.len()];
    let (own, cross) = (("self_attn", "self_attention"), ("encoder_attn", "cross_attention"));
    for (side, depth, attentions) in [
        ("encoder", config.layers, vec![own]),
        ("decoder", config.decoder_layers(), vec![own, cross]),
    ] {
        for index in 0..depth {
            let layer = format!("{side}.layers.{index}");
            let mut rename = |from: &str, to: &str| {
                names.layer(&format!("model.{layer}.{from}"), &format!("{layer}.{to}"))
            };
            for (theirs, ours) in &attentions {
                for (part, name) in
                    [("q", "query"), ("k", "key"), ("v", "value"), ("out", "output")]
                {
                    rename(&format!("{theirs}.{part}_proj"), &format!("{ours}.{name}"))?;
                }
                rename(&format!("{theirs}_layer_norm"), &format!("{ours}.norm"))?;
            }
            rename("fc1", "feed_forward.input")?;
            rename("fc2", "feed_forward.output")?;
            rename("final_layer_norm", "feed_forward.norm")?;
        }
        // These are the sinusoids, which the engine computes.
        names.theirs.remove(&format!("model.{side}.embed_positions.weight"));
    }
    Ok(())
}
