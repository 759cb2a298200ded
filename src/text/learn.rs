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
    Pieces,
    /// Whole words; a rare one is unknown
    Words,
    /// Single characters
    Characters,
}

/// A word with its inner apostrophes, or any other single character.
const PIECE: &str = r"▁?\p{L}[\p{L}\p{M}]*(?:['’]\p{L}+)*|▁?[^▁]";
/// The same, but a number stays whole.
const WORD: &str = r"▁?[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’]\p{L}+)*|▁?[^▁]";

/// What a tokenizer does to a text before it cuts it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Normalization {
    /// Lower case, NFKC and plain quotes, so that all ways to type a source give the same tokens.
    Source,
    /// Only runs of spaces and line breaks become one space, so that outputs are spelled as the
    /// targets were.
    Target,
    /// NFC and plain quotes. The checkpoints of release 0.1.0 have such targets.
    PlainTarget,
}

impl Normalization {
    fn to_json(self) -> Value {
        let step = |kind: &str| json!({"type": kind});
        let replace = |pattern: &str, content: &str| json!({"type": "Replace", "pattern": {"Regex": pattern}, "content": content});
        let strip = json!({"type": "Strip", "strip_left": true, "strip_right": true});
        let plain = |unicode_form: &str| {
            vec![
                replace(r"\p{Cf}", ""),
                step(unicode_form),
                replace("[‘’`]", "'"),
                replace("[“”„«»]", "\""),
                replace(r"\s+", " "),
                strip.clone(),
            ]
        };
        let steps = match self {
            Self::Source => [plain("NFKC"), vec![step("Lowercase")]].concat(),
            Self::Target => vec![replace(r"[ \t\r\n]+", " "), strip],
            Self::PlainTarget => plain("NFC"),
        };
        json!({"type": "Sequence", "normalizers": steps})
    }
}

/// A vocabulary of at most `size` tokens, unless the texts have more different characters.
pub fn learn(
    texts: &[&str],
    kind: Tokens,
    size: usize,
    normalization: Normalization,
) -> Result<Vocabulary> {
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
    let untrained = json!({
        "version": "1.0",
        "normalizer": normalization.to_json(),
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": [spaces, split]},
        "decoder": spaces,
        "model": model,
    });
    let mut tokenizer = Tokenizer::from_str(&untrained.to_string()).map_err(fault)?;
    tokenizer.train(&mut trainer, texts.iter()).map_err(fault)?;
    let mut learned = json!(tokenizer);
    // The specials keep their ids but are never matched, so a typed "<eos>" stays text.
    learned["added_tokens"] = json!([]);
    Vocabulary::from_json(&learned.to_string(), tokenizer.get_vocab_size(false)).map_err(fault)
}

fn fault(cause: impl std::fmt::Display) -> Fault {
    Fault::Tokenizer { detail: cause.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn round_trip(texts: &[&str], kind: Tokens, normalization: Normalization) -> Vec<String> {
        let vocabulary = learn(texts, kind, 500, normalization).unwrap();
        let ids = |text| Vec::from_iter(vocabulary.pieces(text).unwrap().iter().map(|p| p.id));
        texts.iter().map(|text| vocabulary.decode(&ids(text)).unwrap()).collect()
    }

    #[test]
    fn targets_come_back_as_they_were_written() {
        let targets = [
            "C’est «\u{a0}oui\u{a0}»\u{202f}!",
            "Sie sagte „nein“, `x` und ‚ja‘.",
            "他说：“好。”\u{3000}１２３",
            "می\u{200c}خواهم",
            "\u{95b}रूर क्\u{200d}ष",
            "Vie\u{323}\u{302}t ﬁn ½",
            "น้ำดื่ม 👩\u{200d}🔬",
            "Type <eos> or <unk>.",
        ];
        for kind in [Tokens::Pieces, Tokens::Words, Tokens::Characters] {
            assert_eq!(round_trip(&targets, kind, Normalization::Target), targets, "{kind:?}");
        }
    }

    #[test]
    fn a_target_stays_on_one_line() {
        assert_eq!(round_trip(&[" a \r\n b\t"], Tokens::Pieces, Normalization::Target), ["a b"]);
    }

    #[test]
    fn all_ways_to_type_a_source_give_the_same_text() {
        let sources = ["Geht’s „gu\u{ad}t“,\u{a0}Ｔom?", "geht's \"gut\", tom?"];
        assert_eq!(round_trip(&sources, Tokens::Pieces, Normalization::Source), [sources[1]; 2]);
    }
}
