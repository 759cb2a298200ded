use serde::{Deserialize, Serialize};

/// The recurrent cell, with PyTorch's formulas.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CellKind {
    Rnn,
    Gru,
    Lstm,
}

/// How the decoder sees the source.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ContextKind {
    /// Through its first state alone (Sutskever 2014).
    Initial,
    /// Through the same vector at every step (Cho 2014).
    Fixed,
    /// Through a new weighted sum at every step (Bahdanau 2015).
    Attention,
}

/// Which member of the model family this is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Config {
    pub source_vocab: usize,
    pub target_vocab: usize,
    pub cell: CellKind,
    /// The same on both sides.
    pub layers: usize,
    pub embedding: usize,
    pub hidden: usize,
    /// The encoder also reads from right to left.
    pub bidirectional: bool,
    pub context: ContextKind,
    /// The output layer's matrix is the target embedding.
    pub tied: bool,
    /// The source's tokens are fed last to first; `<sos>` and `<eos>` stay in place.
    #[serde(default)]
    pub reversed: bool,
}

impl Config {
    /// The size of h_j.
    pub(crate) fn d_annotation(&self) -> usize {
        self.hidden * if self.bidirectional { 2 } else { 1 }
    }

    /// The size of c_i, which is 0 where there is none.
    pub(crate) fn d_context(&self) -> usize {
        if self.context == ContextKind::Initial { 0 } else { self.d_annotation() }
    }

    /// The size of what the output layer reads.
    pub(crate) fn d_features(&self) -> usize {
        if self.context == ContextKind::Initial { self.hidden } else { self.embedding }
    }
}
