//! Cutting a text as SentencePiece's unigram model does, and then looking each piece up.
//!
//! The `tokenizers` library has one list for both jobs, so it cannot cut by a piece that has no id,
//! or give an id to a token that it never cuts out. It also adds scores in 64 bits, and so it
//! chooses another of two equally good cuts of a text such as "1000".

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokenizers::normalizer::Range::Normalized;
use tokenizers::{Encoding, NormalizedString, OffsetType, PreTokenizer, Split, Token, Tokenizer};

/// How far an unknown character's score is below the lowest of a piece.
const UNKNOWN_PENALTY: f32 = 10.0;

/// The `model` of a tokenizer's file.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type")]
pub struct SentencePiece {
    /// The tokens, in the order of their ids.
    vocab: Vec<String>,
    unk_id: u32,
    /// What a text is cut into, with the log-probability of each.
    pieces: BTreeMap<String, f32>,
    /// Whether unknown characters become tokens such as `<0xE2>`, one for each byte.
    byte_fallback: bool,
    /// Whether a text may start with a token such as `>>fra<<`.
    language_codes: bool,
    /// An unknown character's score, and the bytes of the longest piece or character.
    #[serde(skip)]
    extremes: OnceLock<(f32, usize)>,
}

/// The best cut of a text up to some place: its score, and where its last piece starts.
#[derive(Clone, Copy)]
struct Cut {
    score: f32,
    start: usize,
    is_known: bool,
}

impl SentencePiece {
    /// The library's model that only looks tokens up.
    pub fn lookup(&self) -> Value {
        let ids: HashMap<_, _> = self.vocab.iter().zip(0u32..).collect();
        json!({"type": "WordLevel", "vocab": ids, "unk_token": self.vocab.get(self.unk_id as usize)})
    }

    /// The pieces whose scores have the largest sum. A run of unknown characters is one piece.
    fn cut(&self, text: &str) -> Vec<(Range<usize>, bool)> {
        let &(unknown, longest) = self.extremes.get_or_init(|| {
            let lowest = self.pieces.values().copied().fold(0.0, f32::min);
            (lowest - UNKNOWN_PENALTY, self.pieces.keys().map(String::len).fold(4, usize::max))
        });
        let mut best: Vec<Option<Cut>> = vec![None; text.len() + 1];
        for (start, first) in text.char_indices() {
            let before = best[start].map_or(0.0, |cut| cut.score);
            let ends = start + 1..=text.len().min(start + longest);
            for end in ends.filter(|&end| text.is_char_boundary(end)) {
                let (score, is_known) = match self.pieces.get(&text[start..end]) {
                    Some(score) => (before + score, true),
                    None if end == start + first.len_utf8() => (before + unknown, false),
                    None => continue,
                };
                if best[end].is_none_or(|cut| score > cut.score) {
                    best[end] = Some(Cut { score, start, is_known });
                }
            }
        }
        let (mut pieces, mut end) = (Vec::<(Range<usize>, bool)>::new(), text.len());
        while let Some(Cut { start, is_known, .. }) = best[end] {
            match pieces.last_mut() {
                Some((run, false)) if !is_known => run.start = start,
                _ => pieces.push((start..end, is_known)),
            }
            end = start;
        }
        pieces.reverse();
        pieces
    }

    /// `tokenizer` has the model that `lookup` gives, and does all but the cutting.
    pub fn encode(&self, tokenizer: &Tokenizer, text: &str) -> tokenizers::Result<Encoding> {
        let token = |spelling: &str, Range { start, end }| {
            let id = tokenizer.token_to_id(spelling).unwrap_or(self.unk_id);
            Token::new(id, spelling.into(), (start, end))
        };
        let added = tokenizer.get_added_vocabulary();
        let mut parts = added.extract_and_normalize(tokenizer.get_normalizer(), text);
        parts.split(|_, part| {
            let Some((code, rest)) = self.language_code(&part) else {
                return Ok(vec![Split::from(part)]);
            };
            let tokens = vec![token(code.get(), 0..code.len())];
            Ok(vec![(code, Some(tokens)).into(), rest.into()])
        })?;
        if let Some(pre_tokenizer) = tokenizer.get_pre_tokenizer() {
            pre_tokenizer.pre_tokenize(&mut parts)?;
        }
        parts.tokenize(|part| {
            let tokens = |(range, is_known): (Range<usize>, bool)| {
                let piece = &part.get()[range.clone()];
                if is_known || !self.byte_fallback {
                    return vec![token(piece, range)];
                }
                piece.bytes().map(|byte| token(&format!("<0x{byte:02X}>"), range.clone())).collect()
            };
            Ok(self.cut(part.get()).into_iter().flat_map(tokens).collect())
        })?;
        parts.into_encoding(None, 0, OffsetType::Char)
    }

    /// The code at the start of a text, and the rest.
    fn language_code(
        &self,
        text: &NormalizedString,
    ) -> Option<(NormalizedString, NormalizedString)> {
        let has_one = self.language_codes && text.get_original().starts_with(">>");
        let end = text.get().find("<<").filter(|_| has_one)? + "<<".len();
        let rest = match end < text.len() {
            true => text.slice(Normalized(end..))?,
            false => NormalizedString::from(""),
        };
        Some((text.slice(Normalized(..end))?, rest))
    }
}
