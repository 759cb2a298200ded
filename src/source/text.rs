//! A text as a source: x = `<sos>` tokens `<eos>`, in the order in which the encoder reads them.

use std::sync::Arc;

use crate::fault::Result;
use crate::model::{Reading, SourceRecord};
use crate::text::{Piece, Vocabulary, fold_capitals, typed};
use crate::trace::{SourceToken, Values};

#[derive(Clone)]
pub struct TextReader {
    pub vocabulary: Arc<Vocabulary>,
    pub reading: Reading,
}

impl TextReader {
    /// The tokens of a text that needs no cleaning, before they are cut off or padded.
    pub fn as_written(&self, text: &str) -> Result<Vec<Piece>> {
        let folded = self.reading.folds_capitals.then(|| fold_capitals(text)).flatten();
        self.vocabulary.source(folded.as_deref().unwrap_or(text), self.reading.reversed)
    }

    /// The same for a text as a user gave it.
    pub fn whole(&self, text: &str) -> Result<Vec<Piece>> {
        typed(text, |text| self.as_written(text))
    }

    /// A source at the length that the model reads, if it has a fixed one.
    pub fn fitted(&self, mut source: Vec<Piece>) -> Vec<Piece> {
        let framing = self.reading.framing;
        source.resize(
            framing.length.unwrap_or(source.len()),
            Piece { id: framing.specials.pad, span: None },
        );
        source
    }

    pub fn record(&self, text: &str) -> Result<SourceRecord> {
        let whole = self.whole(text)?;
        let (length, pieces) = (whole.len(), self.fitted(whole));
        let token = |&Piece { id, span }: &Piece| SourceToken {
            id,
            text: self.vocabulary.spelling(id),
            span,
            embedding: Values(vec![]),
        };
        Ok(SourceRecord {
            tokens: pieces.iter().map(token).collect(),
            unknown: self.vocabulary.unknown(text, &pieces),
            is_cut_off: pieces.len() < length,
        })
    }
}
