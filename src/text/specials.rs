//! The tokens that are no part of a text.

use serde::{Deserialize, Serialize};

// A vocabulary that Unrolled learned starts with <unk>, <pad>, <sos> and <eos>.
pub const PAD: u32 = 1;
pub const SOS: u32 = 2;
pub const EOS: u32 = 3;

/// Their ids in one vocabulary. One token may have several of these jobs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Specials {
    pub unknown: u32,
    pub pad: u32,
    /// The decoder's first input.
    pub start: u32,
    /// It ends a source, and an output.
    pub end: u32,
}

impl Specials {
    /// Those of a vocabulary that Unrolled learned.
    pub const USUAL: Self = Self { unknown: 0, pad: PAD, start: SOS, end: EOS };

    /// Whether a decoder may put out this token.
    pub fn may_choose(self, token: u32) -> bool {
        token == self.end || (token != self.pad && token != self.start)
    }

    /// A vocabulary without `<unk>` names its start token in that place.
    pub fn has_unknown(self) -> bool {
        self.unknown != self.start
    }
}

/// How a source's tokens are marked and padded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Framing {
    pub specials: Specials,
    /// Whether the start token stands before it. The end token always follows it.
    pub marks_start: bool,
    /// It is then cut off or padded to this many tokens. The encoder reads that padding, and
    /// attention does not.
    pub length: Option<usize>,
}

impl Framing {
    /// Whether this token, where it stands for no text, pads a source to its fixed length.
    pub fn is_padding(self, token: u32) -> bool {
        self.length.is_some() && token == self.specials.pad
    }

    /// That of a model whose two sides have these special tokens, or else the usual ones.
    pub fn of(specials: Option<Specials>) -> Self {
        let marks_start = specials.is_none();
        Self { specials: specials.unwrap_or(Specials::USUAL), marks_start, length: None }
    }
}
