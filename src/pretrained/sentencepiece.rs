//! A SentencePiece model, as the `tokenizer.json` that cuts a text in the same way.

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use prost::Message;
use serde_json::{Value, json};

use super::Folder;

const UNIGRAM: i32 = 1;

/// The fields of SentencePiece's `ModelProto` that decide how a text is cut.
#[derive(Message)]
pub struct Model {
    #[prost(message, repeated, tag = 1)]
    pub pieces: Vec<Piece>,
    #[prost(message, required, tag = 2)]
    trainer: Trainer,
    #[prost(message, required, tag = 3)]
    normalizer: Normalizer,
}

#[derive(Message)]
pub struct Piece {
    #[prost(string, tag = 1)]
    pub text: String,
    /// Its log-probability.
    #[prost(float, tag = 2)]
    pub score: f32,
}

#[derive(Message)]
struct Trainer {
    #[prost(int32, optional, tag = 3)]
    kind: Option<i32>,
}

#[derive(Message)]
struct Normalizer {
    #[prost(bytes = "vec", tag = 2)]
    character_map: Vec<u8>,
    #[prost(bool, optional, tag = 3)]
    marks_first_word: Option<bool>,
}

/// A token that is found in a text before the text is cut. Outputs leave out a `special` one.
pub fn added_token(id: usize, text: &str, special: bool) -> Value {
    json!({
        "id": id, "content": text, "special": special,
        "single_word": false, "lstrip": false, "rstrip": false, "normalized": false,
    })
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

    /// `vocabulary` has each token with its score, in the order of their ids.
    pub fn tokenizer(&self, vocabulary: &[(&str, f32)], unknown: u32, added: Vec<Value>) -> Value {
        let Normalizer { character_map, marks_first_word } = &self.normalizer;
        let map = json!({
            "type": "Precompiled", "precompiled_charsmap": BASE64_STANDARD.encode(character_map),
        });
        let spaces = [
            json!({"type": "Replace", "pattern": {"Regex": " {2,}"}, "content": " "}),
            json!({"type": "Strip", "strip_left": true, "strip_right": true}),
        ];
        let steps =
            Value::from_iter((!character_map.is_empty()).then_some(map).into_iter().chain(spaces));
        let scheme = if *marks_first_word == Some(false) { "never" } else { "always" };
        let words = json!({"type": "Metaspace", "replacement": "▁", "prepend_scheme": scheme});
        json!({
            "version": "1.0",
            "added_tokens": added,
            "normalizer": {"type": "Sequence", "normalizers": steps},
            "pre_tokenizer": words,
            "decoder": words,
            "model": {"type": "Unigram", "unk_id": unknown, "vocab": vocabulary},
        })
    }
}
