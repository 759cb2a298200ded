use serde::{Deserialize, Serialize};

/// Everything that decides a run of a given model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct RunSpec {
    /// The source sentence, as typed.
    pub text: String,
    /// How many hypotheses the search keeps. 1 is greedy.
    pub beam: usize,
}

impl Default for RunSpec {
    fn default() -> Self {
        Self { text: String::new(), beam: 1 }
    }
}

impl RunSpec {
    /// A greedy run on `text`.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// The same run, with a beam of this width.
    #[must_use]
    pub fn with_beam(self, beam: usize) -> Self {
        Self { beam, ..self }
    }
}
