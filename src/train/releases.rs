//! Going on with a run that an earlier release began. A checkpoint holds a hash of its tokenized
//! pairs, so the pairs must be prepared as that release prepared them.

use super::checkpoint::Checkpoints;
use super::data::TextPair;
use super::{Data, Recipe, Trainer};
use crate::fault::Result;
use crate::text::learn::Normalization;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Release {
    Present,
    /// It did not clean pasted sources.
    Second,
    /// It also gave the targets plain quotes, and never lengthened the warm-up.
    First,
}

impl Release {
    pub fn data(
        self,
        pairs: Vec<TextPair>,
        valid: Option<Vec<TextPair>>,
        recipe: &Recipe,
    ) -> Result<Data> {
        match self {
            Self::Present => Data::new(pairs, valid, recipe),
            Self::Second => Data::as_written(pairs, valid, recipe, Normalization::Target),
            Self::First => Data::as_written(pairs, valid, recipe, Normalization::PlainTarget),
        }
    }
}

/// The new trainer that `stored`, a checkpoint or a snapshot, belongs to. If no release's does, it
/// is the present one's.
pub fn trainer_for<Error>(
    stored: Option<&[u8]>,
    start: impl Fn(Release) -> Result<Trainer, Error>,
) -> Result<Trainer, Error> {
    let fits = |trainer: &Trainer| {
        stored.is_none_or(|bytes| !Checkpoints::of(trainer).is_of_another_run(bytes))
    };
    let present = start(Release::Present)?;
    if fits(&present) {
        return Ok(present);
    }
    let mut earlier = [Release::Second, Release::First].into_iter().flat_map(start);
    Ok(earlier.find(fits).unwrap_or(present))
}
