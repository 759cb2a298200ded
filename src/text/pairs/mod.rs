//! Sentence pairs as people keep them: a table with tabs, commas or semicolons, or two aligned
//! files.

use std::collections::BTreeMap;
use std::io::Read;

use serde::{Deserialize, Serialize};

/// The most text that a gzipped file may hold: little in a browser, whose memory is small.
const MAX_TEXT_BYTES: usize = if cfg!(target_arch = "wasm32") { 16 << 20 } else { 2 << 30 };

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pair {
    /// Where it starts in the file, from 1.
    pub line: usize,
    pub source: String,
    pub target: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Separator {
    Tab,
    Comma,
    Semicolon,
}

/// What a file cannot say about itself.
#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableLayout {
    /// The source's column and the target's, from 0.
    pub columns: (usize, usize),
    /// The first full row names the columns.
    pub header: bool,
    pub separator: Option<Separator>,
}

/// Why a row that is not blank gave no pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Skipped {
    OneSided,
    /// An unquoted separator in a sentence leaves no way to tell where the sentence ends.
    ExtraFields,
}

impl Skipped {
    fn remark(self, count: usize, line: usize) -> String {
        match self {
            Self::OneSided => format!(
                "skipped {count} row(s) without both a source and a target, the first at line {line}"
            ),
            Self::ExtraFields => format!(
                "skipped {count} row(s) with more fields than the other rows, the first at line {line}"
            ),
        }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Corpus {
    pub pairs: Vec<Pair>,
    /// What was skipped and why, and what may not have been meant as it was read.
    pub remarks: Vec<String>,
}

/// It is gzipped if its name ends in `.gz`.
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PairsError {
    #[error("{0}: {1}")]
    In(String, Box<PairsError>),
    #[error("it cannot be unzipped ({0})")]
    Gzip(String),
    #[error("it unzips to over {mib} MiB", mib = MAX_TEXT_BYTES >> 20)]
    TooLarge,
    #[error("{0} has {1} lines and {2} has {3}, so line {line} has no partner", line = .1.min(.3) + 1)]
    Unequal(String, usize, String, usize),
    #[error("give one table, or two aligned files")]
    FileCount,
    #[error("line {0} is not UTF-8; save the file as UTF-8")]
    Encoding(usize),
    #[error("commas and semicolons divide its rows equally well; say which is the separator")]
    AmbiguousSeparator,
    #[error("line {0} opens a quote that runs on into the next rows; close it or double it")]
    OpenQuote(usize),
    #[error(
        "no row has text in columns {0} and {1}; a row needs a source and a target, with a tab, \
         a comma or a semicolon between them"
    )]
    NoPairs(usize, usize),
}

struct Row {
    line: usize,
    fields: Vec<String>,
}

impl Row {
    /// How many fields there are, up to the last one with text.
    fn width(&self) -> usize {
        self.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)
    }
}

/// The rows that are not blank. Between tabs, quotes are ordinary text.
fn rows(text: &str, separator: Separator) -> Vec<Row> {
    let delimiter = match separator {
        Separator::Tab => b'\t',
        Separator::Comma => b',',
        Separator::Semicolon => b';',
    };
    let (mut counted, mut line) = (0, 1);
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .quoting(separator != Separator::Tab)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes())
        .into_records()
        .map(|record| record.expect("text in memory, in rows of any width, always parses"))
        .map(|record| {
            // The reader's own position is that of the blank lines before the record.
            let after_last = record.position().map_or(0, |position| position.byte() as usize);
            let start = text.len() - text[after_last..].trim_start_matches(['\r', '\n']).len();
            line += text[counted..start].matches('\n').count();
            counted = start;
            Row { line, fields: record.iter().map(String::from).collect() }
        })
        .filter(|row| row.width() > 0)
        .collect()
}

/// The commonest width of two or more, and how many rows have it.
fn usual_width(rows: &[Row]) -> (usize, usize) {
    let mut counts = BTreeMap::<usize, usize>::new();
    for width in rows.iter().map(Row::width).filter(|&width| width >= 2) {
        *counts.entry(width).or_default() += 1;
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count).unwrap_or((0, 0))
}

/// Sentences seldom hold a tab, so tabs decide where half the rows have one. Otherwise the
/// separator is the one that gives more rows the same width.
fn find_separator(text: &str) -> Result<Separator, PairsError> {
    let tabbed = rows(text, Separator::Tab);
    if 2 * tabbed.iter().filter(|row| row.fields.len() >= 2).count() >= tabbed.len() {
        return Ok(Separator::Tab);
    }
    let [commas, semicolons] =
        [Separator::Comma, Separator::Semicolon].map(|each| usual_width(&rows(text, each)).1);
    match commas.cmp(&semicolons) {
        std::cmp::Ordering::Greater => Ok(Separator::Comma),
        std::cmp::Ordering::Less => Ok(Separator::Semicolon),
        std::cmp::Ordering::Equal if commas == 0 => Ok(Separator::Tab),
        std::cmp::Ordering::Equal => Err(PairsError::AmbiguousSeparator),
    }
}

impl File {
    fn blame(&self, error: PairsError) -> PairsError {
        PairsError::In(self.name.clone(), error.into())
    }

    fn text(&self) -> Result<String, PairsError> {
        let mut bytes = vec![];
        if self.name.to_lowercase().ends_with(".gz") {
            let mut unzipped =
                flate2::read::MultiGzDecoder::new(&self.bytes[..]).take(MAX_TEXT_BYTES as u64 + 1);
            unzipped
                .read_to_end(&mut bytes)
                .map_err(|error| self.blame(PairsError::Gzip(error.to_string())))?;
            if bytes.len() > MAX_TEXT_BYTES {
                return Err(self.blame(PairsError::TooLarge));
            }
        } else {
            bytes.clone_from(&self.bytes);
        }
        String::from_utf8(bytes).map_err(|error| {
            let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            self.blame(PairsError::Encoding(sound.split(|&byte| byte == b'\n').count()))
        })
    }
}

/// The rows of two files whose lines go together. Blank lines at the end of one are not counted.
fn aligned(first: &File, second: &File) -> Result<Vec<Row>, PairsError> {
    let texts = [first.text()?, second.text()?];
    let [ours, theirs] = texts
        .each_ref()
        .map(|text| text.trim_start_matches('\u{feff}').trim_end().lines().collect::<Vec<_>>());
    if ours.len() != theirs.len() {
        return Err(PairsError::Unequal(
            first.name.clone(),
            ours.len(),
            second.name.clone(),
            theirs.len(),
        ));
    }
    let row = |(line, (a, b)): (usize, (&str, &str))| Row {
        line,
        fields: vec![a.trim().into(), b.trim().into()],
    };
    Ok((1..).zip(ours.into_iter().zip(theirs)).map(row).filter(|row| row.width() > 0).collect())
}

pub fn read_files(files: &[File], layout: TableLayout) -> Result<Corpus, PairsError> {
    match files {
        [table] => {
            let text = table.text()?;
            let separator = layout.separator.map_or_else(|| find_separator(&text), Ok);
            separator
                .and_then(|found| corpus(rows(&text, found), Some(found), layout))
                .map_err(|error| table.blame(error))
        }
        [first, second] => {
            corpus(aligned(first, second)?, None, layout).map_err(|error| first.blame(error))
        }
        _ => Err(PairsError::FileCount),
    }
}

/// The first line whose quotes look like CSV's: some are doubled, or every text has them.
fn quoted_by_a_program(rows: &[Row], pairs: &[Pair]) -> Option<usize> {
    fn inner(field: &str) -> Option<&str> {
        field.strip_prefix('"')?.strip_suffix('"')
    }
    if pairs.iter().all(|pair| inner(&pair.source).and(inner(&pair.target)).is_some()) {
        return pairs.first().map(|pair| pair.line);
    }
    let doubled = |field: &String| inner(field).is_some_and(|text| text.contains("\"\""));
    rows.iter().find(|row| row.fields.iter().any(doubled)).map(|row| row.line)
}

fn corpus(
    rows: Vec<Row>,
    separator: Option<Separator>,
    layout: TableLayout,
) -> Result<Corpus, PairsError> {
    let quoting = separator.is_some_and(|separator| separator != Separator::Tab);
    let (usual, _) = usual_width(&rows);
    let (source, target) = layout.columns;
    let mut pairs = vec![];
    let mut skipped = BTreeMap::<Skipped, Vec<usize>>::new();
    for row in &rows {
        let field = |column: usize| row.fields.get(column).filter(|field| !field.is_empty());
        // A cell may hold a line break, but not a table of its own.
        if row.fields.iter().any(|field| field.lines().count() > 3) {
            return Err(PairsError::OpenQuote(row.line));
        }
        match (field(source), field(target)) {
            _ if quoting && row.width() > usual.max(1) => {
                skipped.entry(Skipped::ExtraFields).or_default().push(row.line)
            }
            (Some(source), Some(target)) => {
                pairs.push(Pair { line: row.line, source: source.clone(), target: target.clone() })
            }
            _ => skipped.entry(Skipped::OneSided).or_default().push(row.line),
        }
    }
    if layout.header && !pairs.is_empty() {
        pairs.remove(0);
    }
    if pairs.is_empty() {
        return Err(PairsError::NoPairs(source + 1, target + 1));
    }

    let mut remarks: Vec<String> =
        skipped.iter().map(|(reason, lines)| reason.remark(lines.len(), lines[0])).collect();
    if separator == Some(Separator::Tab)
        && let Some(line) = quoted_by_a_program(&rows, &pairs)
    {
        remarks.push(format!(
            "line {line} is quoted as a spreadsheet would quote it, but between tabs quotes are \
             ordinary text; if they are not meant, save the table as CSV"
        ));
    }
    Ok(Corpus { pairs, remarks })
}

#[cfg(test)]
mod tests;
