//! Finding what divides a table's columns, and telling a table from plain text.

use serde::Deserialize;

use super::rows::{self, Quotes, Row};
use super::{SAMPLE, comments, mostly};
use crate::text::TextFault;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[repr(u8)]
pub enum Separator {
    Tab = b'\t',
    Comma = b',',
    Semicolon = b';',
}

/// How well a separator divides a text. The fields are compared in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    rows_of_usual_width: usize,
    /// False if it seems to be the punctuation of sentences.
    divides_texts: bool,
    validly_quoted_rows: usize,
    most_rows_have_usual_width: bool,
}

fn sample(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE).collect()
}

fn has_extension(name: &str, extension: &str) -> bool {
    name.to_lowercase().trim_end_matches(".gz").ends_with(extension)
}

/// Whether the marks stand inside one sentence, as in "Yes, gladly.", and not between two texts,
/// as in "Hund, dog" or "Hallo!, Hello!".
fn is_punctuation(line: &str, mark: char) -> bool {
    let is_sentence = |text: &str| text.trim_end().ends_with(['.', '!', '?', '…', '"', '“', '”']);
    let mut parts = line.rsplit(mark);
    line.split(mark).skip(1).all(|part| part.starts_with(' '))
        && parts.next().is_some_and(is_sentence)
        && !parts.any(is_sentence)
}

impl Separator {
    fn fit(self, lines: &[&str]) -> Fit {
        let mark = self as u8 as char;
        let rows: Vec<Row> = rows::split(&lines.join("\n"), mark, true).collect();
        let (_, rows_of_usual_width) = rows::usual(rows.iter().map(|row| row.fields.len()));
        let marked = lines.iter().filter(|line| line.contains(mark));
        Fit {
            rows_of_usual_width,
            divides_texts: !mostly(marked, |line| is_punctuation(line, mark)),
            validly_quoted_rows: rows.iter().filter(|row| row.quotes == Quotes::Valid).count(),
            most_rows_have_usual_width: 2 * rows_of_usual_width >= rows.len(),
        }
    }

    /// Sentences seldom hold a tab, so tabs decide where half the lines have one. Otherwise it is
    /// the separator that fits better, if it fits well or the file is named as CSV.
    pub(super) fn find(name: &str, text: &str) -> Result<Self, TextFault> {
        let lines = sample(text);
        if mostly(&lines, |line| line.contains('\t')) {
            return Ok(Self::Tab);
        }
        let [commas, semicolons] = [Self::Comma, Self::Semicolon].map(|each| each.fit(&lines));
        let best = commas.max(semicolons);
        let fits = best.divides_texts && best.most_rows_have_usual_width;
        if best.rows_of_usual_width == 0 || !(fits || has_extension(name, ".csv")) {
            let some_tabs = has_extension(name, ".tsv") && text.contains('\t');
            return if some_tabs { Ok(Self::Tab) } else { Err(TextFault::PlainText) };
        }
        match commas.cmp(&semicolons) {
            std::cmp::Ordering::Greater => Ok(Self::Comma),
            std::cmp::Ordering::Less => Ok(Self::Semicolon),
            std::cmp::Ordering::Equal => Err(TextFault::AmbiguousSeparator),
        }
    }
}

/// Whether a file is surely a table. Lines such as "yes, gladly" or "3,1,2" may be plain text.
pub fn is_table(name: &str, text: &str) -> bool {
    let body = comments::without(text, false, true).body;
    let lines = sample(&body);
    let starts_text =
        |field: &str| field.starts_with(|first: char| first.is_alphabetic() || first == '"');
    match Separator::find(name, &body) {
        Ok(Separator::Tab) => !lines.is_empty() && mostly(lines, |line| line.trim().contains('\t')),
        Err(TextFault::PlainText) => false,
        _ => {
            has_extension(name, ".csv")
                || mostly(lines, |line| line.split([',', ';']).skip(1).any(starts_text))
        }
    }
}
