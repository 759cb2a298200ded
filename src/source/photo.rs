//! A photo as a source. Its positions are the regions of a grid, line by line.

use crate::fault::{Result, SpecFault};
use crate::model::{GRID, PIXELS, SourceRecord};
use crate::trace::{SourceToken, Values};

/// A region is named like a spreadsheet's cell, from A1 to G7.
fn region(index: usize) -> SourceToken {
    let text = format!("{}{}", char::from(b'A' + (index % GRID) as u8), index / GRID + 1);
    SourceToken { id: index as u32, text, span: None, embedding: Values(vec![]) }
}

pub fn record(pixels: &[u8]) -> Result<SourceRecord> {
    if pixels.len() != 3 * PIXELS * PIXELS {
        return Err(SpecFault::PhotoSize.into());
    }
    Ok(SourceRecord {
        tokens: (0..GRID * GRID).map(region).collect(),
        unknown: vec![],
        is_cut_off: false,
    })
}
