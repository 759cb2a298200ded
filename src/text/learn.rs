//! Making a tokenizer from texts.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokenizers::models::TrainerWrapper;
use tokenizers::models::bpe::BpeTrainer;
use tokenizers::models::wordlevel::WordLevelTrainer;
use tokenizers::{AddedToken, Tokenizer};

use super::{SPECIALS, Vocabulary};
use crate::fault::{Fault, Result};

/// What a text is cut into.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Tokens {
    /// Byte-pair pieces: common words whole, and rare ones in parts
    #[cfg_attr(feature = "cli", value(alias = "bpe"))]
    Pieces,
    /// Whole words; a rare one is unknown
    Words,
    /// Single characters
    Characters,
}

/// A word with its inner apostrophes, or any other single character.
const PIECE: &str = r"▁?\p{L}[\p{L}\p{M}]*(?:'\p{L}+)*|▁?[^▁]";
/// The same, but a number stays whole.
const WORD: &str = r"▁?[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:'\p{L}+)*|▁?[^▁]";

/// Makes the many ways to type a text one.
pub fn normalizer(lowercase: bool) -> Value {
    let replace = |pattern: &str, content: &str| json!({"type": "Replace", "pattern": {"Regex": pattern}, "content": content});
    let mut steps = vec![
        replace(r"\p{Cf}", ""),
        // NFKC would turn a Chinese output's full-width punctuation into Latin marks.
        json!({"type": if lowercase { "NFKC" } else { "NFC" }}),
        replace("[‘’`]", "'"),
        replace("[“”„«»]", "\""),
        replace(r"\s+", " "),
        json!({"type": "Strip", "strip_left": true, "strip_right": true}),
    ];
    steps.extend(lowercase.then(|| json!({"type": "Lowercase"})));
    json!({"type": "Sequence", "normalizers": steps})
}

/// A vocabulary of at most `size` tokens, unless the texts have more different characters.
pub fn learn(texts: &[&str], kind: Tokens, size: usize, lowercase: bool) -> Result<Vocabulary> {
    let scheme = if kind == Tokens::Characters { "never" } else { "always" };
    let spaces =
        json!({"type": "Metaspace", "replacement": "▁", "prepend_scheme": scheme, "split": true});
    let pattern = if kind == Tokens::Words { WORD } else { PIECE };
    let split = json!({"type": "Split", "pattern": {"Regex": pattern}, "behavior": "Isolated", "invert": false});
    let specials = SPECIALS.map(|special| AddedToken::from(special, true)).to_vec();
    let (model, mut trainer): (Value, TrainerWrapper) = if kind == Tokens::Words {
        let trainer = WordLevelTrainer::builder()
            .vocab_size(size)
            .special_tokens(specials)
            .show_progress(false)
            .build();
        (
            json!({"type": "WordLevel", "vocab": {}, "unk_token": SPECIALS[0]}),
            trainer.map_err(fault)?.into(),
        )
    } else {
        // With no room for a merge, the pieces are the characters.
        let size = if kind == Tokens::Characters { 0 } else { size };
        let trainer = BpeTrainer::builder()
            .vocab_size(size)
            .min_frequency(2)
            .special_tokens(specials)
            .show_progress(false);
        (
            json!({"type": "BPE", "vocab": {}, "merges": [], "unk_token": SPECIALS[0]}),
            trainer.build().into(),
        )
    };
    let blank = json!({
        "version": "1.0",
        "normalizer": normalizer(lowercase),
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": [spaces, split]},
        "decoder": spaces,
        "model": model,
    });
    let mut tokenizer = Tokenizer::from_str(&blank.to_string()).map_err(fault)?;
    tokenizer.train(&mut trainer, texts.iter()).map_err(fault)?;
    let mut learned = json!(tokenizer);
    // The specials keep their ids but are never matched, so a typed "<eos>" stays text.
    learned["added_tokens"] = json!([]);
    Vocabulary::from_json(&learned.to_string(), tokenizer.get_vocab_size(false)).map_err(fault)
}

fn fault(cause: impl std::fmt::Display) -> Fault {
    Fault::Tokenizer { detail: cause.to_string() }
}
