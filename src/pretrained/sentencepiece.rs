//! A SentencePiece model, as a tokenizer that cuts a text in the same way.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use prost::Message;
use serde_json::{Value, json};

use super::Folder;
use super::added_tokens::{Added, AddedTokens};

const UNIGRAM: i32 = 1;
// The kinds of pieces that a text is cut into. The others, such as `<s>`, are never found in one.
const NORMAL: i32 = 1;
const USER_DEFINED: i32 = 4;

/// The fields of SentencePiece's `ModelProto` that decide how a text is cut.
#[derive(Message)]
pub struct Model {
    #[prost(message, repeated, tag = 1)]
    pieces: Vec<Piece>,
    #[prost(message, required, tag = 2)]
    trainer: Trainer,
    #[prost(message, required, tag = 3)]
    normalizer: Normalizer,
}

#[derive(Message)]
struct Piece {
    #[prost(string, tag = 1)]
    text: String,
    /// Its log-probability.
    #[prost(float, tag = 2)]
    score: f32,
    #[prost(int32, optional, tag = 3)]
    kind: Option<i32>,
}

#[derive(Message)]
struct Trainer {
    #[prost(int32, optional, tag = 3)]
    kind: Option<i32>,
    #[prost(bool, tag = 35)]
    byte_fallback: bool,
}

#[derive(Message)]
struct Normalizer {
    #[prost(string, tag = 1)]
    name: String,
    #[prost(bytes = "vec", tag = 2)]
    character_map: Vec<u8>,
    #[prost(bool, optional, tag = 3)]
    marks_first_word: Option<bool>,
    #[prost(bool, optional, tag = 4)]
    removes_extra_spaces: Option<bool>,
}

/// What a tokenizer of `transformers` puts around a SentencePiece model.
pub struct Wrapper<'a> {
    /// Its `tokenizer_config.json`.
    pub settings: &'a Value,
    /// In the order of their ids, without the added ones.
    pub tokens: &'a [String],
    pub added: &'a AddedTokens,
    pub unknown: u32,
    /// Whether a text may start with a token such as `>>fra<<`.
    pub language_codes: bool,
}

impl Model {
    pub fn read(folder: &dyn Folder, name: &str) -> Result<Self> {
        let model = Self::decode(&folder.required(name)?[..])
            .with_context(|| format!("{name} is not a SentencePiece model"))?;
        let is_unigram = model.trainer.kind.is_none_or(|kind| kind == UNIGRAM);
        ensure!(
            is_unigram,
            "{name} is not a unigram model, which is the only kind that is imported"
        );
        Ok(model)
    }

    /// Its own vocabulary.
    pub fn tokens(&self) -> Vec<String> {
        self.pieces.iter().map(|piece| piece.text.clone()).collect()
    }

    /// The pieces that a text is cut into, with their scores.
    fn scores(&self) -> BTreeMap<&str, f32> {
        let scores = self.pieces.iter().filter_map(|piece| match piece.kind.unwrap_or(NORMAL) {
            NORMAL => Some((&*piece.text, piece.score)),
            USER_DEFINED => Some((&*piece.text, -0.1)),
            _ => None,
        });
        scores.collect()
    }

    fn normalizers(&self, lowercase: bool, strips_left: bool) -> Vec<Value> {
        let Normalizer { name, character_map, removes_extra_spaces, .. } = &self.normalizer;
        let map = BASE64_STANDARD.encode(character_map);
        let tidies = *removes_extra_spaces != Some(false);
        let steps = [
            (lowercase, json!({"type": "Lowercase"})),
            // The library's map takes few characters at a time, so letters and their accents are
            // joined before it and after it.
            (name.contains("nfkc"), json!({"type": "NFC"})),
            (!map.is_empty(), json!({"type": "Precompiled", "precompiled_charsmap": map})),
            (name.contains("nfkc"), json!({"type": "NFC"})),
            (tidies, json!({"type": "Replace", "pattern": {"Regex": " {2,}"}, "content": " "})),
            (tidies, json!({"type": "Strip", "strip_left": strips_left, "strip_right": true})),
        ];
        steps.into_iter().filter_map(|(is_used, step)| is_used.then_some(step)).collect()
    }

    /// A `tokenizer.json` with the model that `text::SentencePiece` reads.
    pub fn tokenizer(&self, wrapper: &Wrapper) -> Value {
        let Wrapper { settings, tokens, added, unknown, language_codes } = *wrapper;
        // SentencePiece starts a word after each added token, unless T5's `legacy` is switched off.
        let is_legacy = settings["legacy"] != false;
        let scheme = match is_legacy {
            true if self.normalizer.marks_first_word != Some(false) => "always",
            false if settings["add_prefix_space"] != false => "first",
            _ => "never",
        };
        let words = json!({
            "type": "Metaspace", "replacement": "▁", "prepend_scheme": scheme, "split": false,
        });
        let mut added = added.clone();
        added.0.values_mut().for_each(|token| token.normalized = false);

        // In an output, an added word has a space before it.
        let is_word = |token: &&Added| !token.special;
        let new_words = added.0.range(tokens.len()..).map(|(_, token)| token).filter(is_word);
        let new_words: Vec<_> = new_words.map(|token| regex::escape(&token.content)).collect();
        let before = format!(r"\A(?=(?:{})\z)", new_words.join("|"));
        let spaces = json!({"type": "Replace", "pattern": {"Regex": before}, "content": "▁"});
        let decoders = [
            (!new_words.is_empty()).then_some(spaces),
            self.trainer.byte_fallback.then(|| json!({"type": "ByteFallback"})),
            Some(words.clone()),
        ];
        let normalizers = self.normalizers(settings["do_lower_case"] == true, is_legacy);
        json!({
            "version": "1.0",
            "added_tokens": added.to_json(),
            "normalizer": {"type": "Sequence", "normalizers": normalizers},
            "pre_tokenizer": words,
            "decoder": {"type": "Sequence", "decoders": Value::from_iter(decoders.into_iter().flatten())},
            "model": {
                "type": "SentencePiece",
                "vocab": added.merged_into(tokens),
                "unk_id": unknown,
                "pieces": self.scores(),
                "byte_fallback": self.trainer.byte_fallback,
                "language_codes": language_codes,
            },
        })
    }
}
