//! Translating many sentences, on all cores.

use std::io::{self, Write};

use anyhow::{Result, anyhow, ensure};
use pollster::block_on;
use rayon::prelude::*;

use super::Search;
use crate::limits::MAX_CHARACTERS;
use crate::text::counted;
use crate::text::lines::{Line, Lines, MAX_LINE_BYTES};
use crate::{Error, Translator};

/// About how many hypotheses share a matrix product.
const ROWS: usize = 120;

/// Each text's translation, in order. `on_batch` is told the size of each finished batch.
pub fn all(
    translator: &Translator,
    texts: &[&str],
    search: &Search,
    on_batch: impl Fn(usize) + Sync,
) -> Vec<Result<String, Error>> {
    // Sentences of like length need little padding.
    let mut order: Vec<usize> = (0..texts.len()).collect();
    order.sort_by_key(|&index| texts[index].len());
    let mut results: Vec<_> = (order.par_chunks(ROWS.div_ceil(search.beam)))
        .flat_map_iter(|indices| {
            let batch: Vec<_> = indices.iter().map(|&index| search.source(texts[index])).collect();
            let translations = block_on(translator.translate(&batch, search.beam));
            on_batch(batch.len());
            indices.iter().zip(translations)
        })
        .collect();
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, translation)| translation).collect()
}

/// One line out for each line of standard input. A line that is refused gives an empty line and a
/// message, so that the rest stay aligned.
pub fn lines(translator: &Translator, search: &Search) -> Result<()> {
    let mut input = Lines::of_stream(io::stdin().lock(), MAX_LINE_BYTES);
    let (mut number, mut refused) = (0, 0);
    loop {
        let lines = waiting_lines(&mut input)?;
        if lines.is_empty() {
            break;
        }
        let texts: Vec<&str> = (lines.iter())
            .map(|line| if let Line::Text(text) = line { text.trim_end() } else { "" })
            .collect();
        for (line, translation) in lines.iter().zip(all(translator, &texts, search, |_| ())) {
            number += 1;
            let translation = match line {
                Line::Text(_) => translation.map_err(anyhow::Error::from),
                Line::NotUtf8 => Err(anyhow!("it is not UTF-8")),
                Line::TooLong => {
                    Err(anyhow!("it is over the limit of {MAX_CHARACTERS} characters"))
                }
            };
            if let Err(error) = &translation {
                say!("unrolled: line {number}: {error}");
                refused += 1;
            }
            writeln!(io::stdout(), "{}", translation.unwrap_or_default())?;
        }
    }
    ensure!(refused == 0, "{refused} of {} could not be translated", counted(number, "line"));
    Ok(())
}

/// The next line and all that have arrived with it: one at a keyboard, a batch from a file.
fn waiting_lines(input: &mut Lines) -> io::Result<Vec<Line>> {
    let mut lines = Vec::from_iter(input.next().transpose()?);
    while input.is_ready() {
        lines.extend(input.next().transpose()?);
    }
    Ok(lines)
}
