//! Translating many sentences, on all cores.

use std::io::{self, BufRead, BufReader, Write};

use anyhow::{Result, anyhow, ensure};
use pollster::block_on;
use rayon::prelude::*;

use crate::{Error, Translator};

/// About how many hypotheses share a matrix product.
const ROWS: usize = 120;

/// Each text's translation, in order. `on_batch` is told the size of each finished batch.
pub fn all(
    translator: &Translator,
    texts: &[&str],
    beam: usize,
    on_batch: impl Fn(usize) + Sync,
) -> Vec<Result<String, Error>> {
    // Sentences of like length need little padding.
    let mut order: Vec<usize> = (0..texts.len()).collect();
    order.sort_by_key(|&index| texts[index].len());
    let mut results: Vec<_> = (order.par_chunks(ROWS.div_ceil(beam)))
        .flat_map_iter(|indices| {
            let batch: Vec<&str> = indices.iter().map(|&index| texts[index]).collect();
            let translations = block_on(translator.translate(&batch, beam));
            on_batch(batch.len());
            indices.iter().zip(translations)
        })
        .collect();
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, translation)| translation).collect()
}

/// One line out for each line of standard input. A line that is refused gives an empty line and a
/// message, so that the rest stay aligned.
pub fn lines(translator: &Translator, beam: usize) -> Result<()> {
    let mut input = BufReader::with_capacity(1 << 16, io::stdin().lock());
    let (mut number, mut refused) = (0, 0);
    loop {
        let lines = waiting_lines(&mut input)?;
        if lines.is_empty() {
            break;
        }
        let texts: Vec<&str> = lines.iter().map(|line| line.as_deref().unwrap_or("")).collect();
        for (line, translation) in lines.iter().zip(all(translator, &texts, beam, |_| ())) {
            number += 1;
            let translation = match line {
                Some(_) => translation.map_err(anyhow::Error::from),
                None => Err(anyhow!("it is not UTF-8")),
            };
            if let Err(error) = &translation {
                eprintln!("unrolled: line {number}: {error}");
                refused += 1;
            }
            writeln!(io::stdout(), "{}", translation.unwrap_or_default())?;
        }
    }
    ensure!(refused == 0, "{refused} of {number} lines could not be translated");
    Ok(())
}

/// The next line and all that have arrived with it: one at a keyboard, a batch from a file.
/// A line that is not UTF-8 is `None`.
fn waiting_lines(input: &mut BufReader<impl io::Read>) -> io::Result<Vec<Option<String>>> {
    let mut lines = vec![];
    while lines.is_empty() || input.buffer().contains(&b'\n') {
        let mut line = vec![];
        if input.read_until(b'\n', &mut line)? == 0 {
            break;
        }
        lines.push(String::from_utf8(line).ok().map(|line| line.trim_end().to_owned()));
    }
    Ok(lines)
}
