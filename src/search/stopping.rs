//! When an output that does not end by itself is stopped.

use crate::limits::MAX_OUTPUT_TOKENS;
use crate::trace::Stop;

/// A loop has repeated at least this many tokens.
const REPEATED: usize = 12;

#[derive(Debug, Clone, Copy)]
pub struct Lengths {
    /// From this length on, an output that is in a loop is stopped.
    pub usual: usize,
    pub most: usize,
}

/// Whether `tokens` end in the same phrase three times over, or more often if it is short.
fn is_in_a_loop(tokens: &[u32]) -> bool {
    (1..=tokens.len() / 3).any(|period| {
        let repeated = tokens.iter().rev().zip(tokens.iter().rev().skip(period));
        repeated.take_while(|(later, earlier)| later == earlier).count() >= REPEATED.max(2 * period)
    })
}

impl Lengths {
    /// For a source of so many tokens, `<sos>` and `<eos>` counted. A source may repeat itself too,
    /// so nothing is stopped while it could be a translation.
    pub fn for_source(length: usize) -> Self {
        let usual = 2 * length + 10;
        Self { usual, most: usual.max(MAX_OUTPUT_TOKENS) }
    }

    /// Why an output of this `length` goes no further, if it does not.
    pub fn stop(self, length: usize, tokens: impl FnOnce() -> Vec<u32>) -> Option<Stop> {
        if length >= self.usual && is_in_a_loop(&tokens()) {
            return Some(Stop::Loop);
        }
        (length >= self.most).then_some(Stop::Limit)
    }
}
