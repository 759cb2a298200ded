use std::str::FromStr;

use tokenizers::{OffsetReferential, OffsetType, PreTokenizer, Tokenizer};

use crate::fault::{Fault, Result};
use crate::limits::{MAX_CHARACTERS, MAX_TOKENS};

// Every vocabulary starts with <unk>, <pad>, <sos> and <eos>.
pub const PAD: u32 = 1;
pub const SOS: u32 = 2;
pub const EOS: u32 = 3;

/// One token of a text.
#[derive(Debug, Clone, Copy)]
pub struct Piece {
    pub id: u32,
    /// The characters of the text that it stands for; `<sos>` and `<eos>` have none.
    pub span: Option<(usize, usize)>,
}

/// One side's tokenizer.
pub struct Vocabulary(Tokenizer);

impl Vocabulary {
    /// Reads a `tokenizer.json`, whose ids must be exactly the rows of an embedding of `size`.
    pub fn from_json(json: &str, size: usize) -> std::result::Result<Self, String> {
        let mut tokenizer =
            Tokenizer::from_str(json).map_err(|error| format!("cannot be read ({error})"))?;
        let held = tokenizer.get_vocab_size(true);
        if held != size {
            return Err(format!("has {held} tokens, but the model has {size}"));
        }
        if let Some(id) = (0..size as u32).find(|&id| tokenizer.id_to_token(id).is_none()) {
            return Err(format!("has no token with the id {id}"));
        }
        // The model pads its own batches.
        tokenizer.with_padding(None);
        Ok(Self(tokenizer))
    }

    /// The tokens of `text`, of which there may be none.
    pub fn pieces(&self, text: &str) -> Result<Vec<Piece>> {
        let characters = text.chars().count();
        if characters > MAX_CHARACTERS {
            return Err(Fault::TooManyCharacters { count: characters, limit: MAX_CHARACTERS });
        }
        let encoding = self.0.encode_char_offsets(text, true).map_err(tokenizer_error)?;
        if encoding.len() > MAX_TOKENS {
            return Err(Fault::TooManyTokens { count: encoding.len(), limit: MAX_TOKENS });
        }
        let spans = encoding.get_offsets().iter().copied().map(Some);
        Ok(encoding.get_ids().iter().zip(spans).map(|(&id, span)| Piece { id, span }).collect())
    }

    /// x = `<sos>` tokens `<eos>`, in the order in which the encoder reads them.
    pub fn source(&self, text: &str, reversed: bool) -> Result<Vec<Piece>> {
        let mut pieces = self.pieces(text)?;
        if pieces.is_empty() {
            return Err(Fault::EmptyText);
        }
        if reversed {
            pieces.reverse();
        }
        pieces.insert(0, Piece { id: SOS, span: None });
        pieces.push(Piece { id: EOS, span: None });
        Ok(pieces)
    }

    /// The text that these tokens spell, without `<eos>`.
    pub fn decode(&self, ids: &[u32]) -> Result<String> {
        self.0.decode(ids.strip_suffix(&[EOS]).unwrap_or(ids), true).map_err(tokenizer_error)
    }

    #[cfg(feature = "train")]
    pub fn size(&self) -> usize {
        self.0.get_vocab_size(true)
    }

    #[cfg(feature = "train")]
    pub fn to_json(&self) -> String {
        serde_json::json!(self.0).to_string()
    }

    /// Whether a token that starts a word has `▁` before it, so that one without continues a word.
    pub fn marks_words(&self) -> bool {
        let mut text = tokenizers::PreTokenizedString::from("a");
        let cut =
            self.0.get_pre_tokenizer().is_some_and(|cutter| cutter.pre_tokenize(&mut text).is_ok());
        let pieces = text.get_splits(OffsetReferential::Normalized, OffsetType::None);
        cut && pieces.first().is_some_and(|(piece, ..)| piece.starts_with('▁'))
    }

    /// The token that is spelled exactly so.
    #[cfg(any(test, all(feature = "web", target_arch = "wasm32")))]
    pub fn id(&self, spelling: &str) -> Option<u32> {
        self.0.token_to_id(spelling)
    }

    /// A token as the vocabulary spells it, such as `▁morgen`.
    pub fn spelling(&self, id: u32) -> String {
        self.0.id_to_token(id).expect("every row of the embedding has a token")
    }
}

fn tokenizer_error(error: tokenizers::Error) -> Fault {
    Fault::Tokenizer { detail: error.to_string() }
}
