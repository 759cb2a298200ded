//! What the decoder carries from one step to the next: keys and values, and nothing else.

use std::sync::Arc;

use super::attention::Memory;

/// A batch of sources, as the decoder reads them. All the hypotheses of a source share it.
pub struct Source {
    /// One for each of the decoder's layers.
    pub memories: Vec<Memory>,
    pub lengths: Vec<usize>,
}

pub struct DecoderState {
    pub(super) source: Arc<Source>,
    /// Which of those sources each row translates.
    pub(super) sources: Vec<usize>,
    /// Each layer's keys and values of the outputs so far, with a sequence for each row.
    pub(super) past: Vec<Memory>,
    /// The number of steps so far.
    pub(super) position: usize,
}

impl DecoderState {
    pub(super) fn new(source: Arc<Source>) -> Self {
        Self { sources: (0..source.lengths.len()).collect(), source, past: vec![], position: 0 }
    }

    pub(super) fn next(&self, past: Vec<Memory>, position: usize) -> Self {
        Self { source: self.source.clone(), sources: self.sources.clone(), past, position }
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            source: self.source.clone(),
            sources: rows.iter().map(|&row| self.sources[row]).collect(),
            past: self.past.iter().map(|memory| memory.select(rows)).collect(),
            position: self.position,
        }
    }
}
