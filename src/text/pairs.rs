//! Sentence pairs as people keep them: a table with tabs, commas or semicolons.

use std::collections::BTreeMap;
use std::fmt;

#[derive(Debug, Clone, PartialEq)]
pub struct Pair {
    /// Where it starts in the file, from 1.
    pub line: u64,
    pub source: String,
    pub target: String,
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Separator {
    Tab,
    Comma,
    Semicolon,
}

/// What a file cannot say about itself.
#[derive(Debug, Clone, Copy)]
pub struct TableLayout {
    /// The source's column and the target's, from 0.
    pub columns: (usize, usize),
    /// The first full row names the columns.
    pub header: bool,
    pub separator: Option<Separator>,
}

/// Why a row that is not blank gave no pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skipped {
    OneSided,
    /// An unquoted separator in a sentence leaves no way to tell where the sentence ends.
    ExtraFields,
}

impl fmt::Display for Skipped {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::OneSided => "without both a source and a target",
            Self::ExtraFields => "with more fields than the other rows",
        })
    }
}

#[derive(Debug, Default)]
pub struct Corpus {
    pub pairs: Vec<Pair>,
    /// The lines that were left out, by reason.
    pub skipped: BTreeMap<Skipped, Vec<u64>>,
    /// The first line of a tabbed table with a field like `"a ""b"""`, which is taken as it stands.
    pub doubled_quotes: Option<u64>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PairsError {
    #[error("line {0} is not UTF-8; save the file as UTF-8")]
    Encoding(usize),
    #[error("commas and semicolons divide its rows equally well; choose one with --separator")]
    AmbiguousSeparator,
    #[error("line {0} opens a quote that runs on into the next rows; close it or double it")]
    OpenQuote(u64),
    #[error(
        "no row has text in columns {0} and {1}; a row needs a source and a target, with a tab, \
         a comma or a semicolon between them"
    )]
    NoPairs(usize, usize),
}

struct Row {
    line: u64,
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
            line += text[counted..start].matches('\n').count() as u64;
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

pub fn read(bytes: &[u8], layout: TableLayout) -> Result<Corpus, PairsError> {
    let text = std::str::from_utf8(bytes).map_err(|error| {
        PairsError::Encoding(bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count())
    })?;
    let separator = layout.separator.map_or_else(|| find_separator(text), Ok)?;
    let rows = rows(text, separator);
    let (usual, _) = usual_width(&rows);
    let (source, target) = layout.columns;
    let mut corpus = Corpus::default();
    for row in rows {
        let field = |column: usize| row.fields.get(column).filter(|field| !field.is_empty());
        // A cell may hold a line break, but not a table of its own.
        if row.fields.iter().any(|field| field.lines().count() > 3) {
            return Err(PairsError::OpenQuote(row.line));
        }
        let quoted = |field: &String| {
            field
                .strip_prefix('"')
                .and_then(|rest| rest.strip_suffix('"'))
                .is_some_and(|inner| inner.contains("\"\""))
        };
        if separator == Separator::Tab && row.fields.iter().any(quoted) {
            corpus.doubled_quotes.get_or_insert(row.line);
        }
        let reason = match (field(source), field(target)) {
            _ if separator != Separator::Tab && row.width() > usual.max(1) => Skipped::ExtraFields,
            (Some(source), Some(target)) => {
                let (source, target) = (source.clone(), target.clone());
                corpus.pairs.push(Pair { line: row.line, source, target });
                continue;
            }
            _ => Skipped::OneSided,
        };
        corpus.skipped.entry(reason).or_default().push(row.line);
    }
    if layout.header && !corpus.pairs.is_empty() {
        corpus.pairs.remove(0);
    }
    if corpus.pairs.is_empty() {
        return Err(PairsError::NoPairs(source + 1, target + 1));
    }
    Ok(corpus)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: TableLayout = TableLayout { columns: (0, 1), header: false, separator: None };
    const PAIRS: [(&str, &str); 3] =
        [("Ja, gern.", "Yes, gladly."), ("\"Hallo\"", "\"Hello\""), ("Tschüss", "Bye")];

    fn assert_reads(text: &str, layout: TableLayout) -> Corpus {
        let corpus = read(text.as_bytes(), layout).unwrap();
        let found: Vec<_> = corpus.pairs.iter().map(|p| (&*p.source, &*p.target)).collect();
        assert_eq!(found, PAIRS, "{text:?}");
        corpus
    }

    #[test]
    fn every_usual_way_to_save_a_table_gives_the_same_pairs() {
        for text in [
            "Ja, gern.\tYes, gladly.\n\"Hallo\"\t\"Hello\"\nTschüss\tBye",
            "\u{feff}Ja, gern.\tYes, gladly.\r\n\r\n\t\r\n\"Hallo\" \t \"Hello\"\r\nTschüss\tBye\t\r\n",
            "\"Ja, gern.\",\"Yes, gladly.\"\n\"\"\"Hallo\"\"\",\"\"\"Hello\"\"\"\n,\nTschüss,Bye\n",
            "Ja, gern.;Yes, gladly.\n\"\"\"Hallo\"\"\";\"\"\"Hello\"\"\"\nTschüss;Bye\n",
        ] {
            assert!(assert_reads(text, PLAIN).skipped.is_empty());
        }
    }

    #[test]
    fn a_title_is_skipped_and_a_header_is_dropped_on_request() {
        let text = "\nMy list\t\nGerman\tEnglish\nJa, gern.\tYes, gladly.\n\"Hallo\"\t\"Hello\"\n\nTschüss\tBye";
        let corpus = assert_reads(text, TableLayout { header: true, ..PLAIN });
        assert_eq!(corpus.skipped[&Skipped::OneSided], [2]);
        assert_eq!(corpus.pairs[2].line, 7);
        assert_eq!(read(text.as_bytes(), PLAIN).unwrap().pairs.len(), 4);
    }

    #[test]
    fn a_spreadsheets_quotes_between_tabs_stay_and_are_pointed_out() {
        let corpus = read(b"\"Hallo\"\tHello\n\"Sag \"\"ja\"\"\"\tSay yes", PLAIN).unwrap();
        assert_eq!(corpus.pairs[1].source, r#""Sag ""ja""""#);
        assert_eq!(corpus.doubled_quotes, Some(2));
    }

    #[test]
    fn columns_can_be_chosen() {
        let text = "Yes, gladly.\tJa, gern.\tCC\n\"Hello\"\t\"Hallo\"\tCC\nBye\tTschüss\tCC";
        assert_reads(text, TableLayout { columns: (1, 0), ..PLAIN });
    }

    #[test]
    fn an_unquoted_comma_is_not_taken_for_the_end_of_a_sentence() {
        let corpus = read(b"Hund,dog\nJa, gern,Yes\nKatze,cat", PLAIN).unwrap();
        assert_eq!(corpus.pairs.len(), 2);
        assert_eq!(corpus.skipped[&Skipped::ExtraFields], [2]);
    }

    #[test]
    fn what_cannot_be_read_is_named() {
        let error = |bytes: &[u8]| read(bytes, PLAIN).unwrap_err();
        assert_eq!(error(b"a\tb\nTsch\xfcss\tBye"), PairsError::Encoding(2));
        assert_eq!(error(b"Ja, gern;Yes\nNein, nie;No"), PairsError::AmbiguousSeparator);
        assert_eq!(error(b"a,b\n\"c,d\ne,f\ng,h\ni,j\n"), PairsError::OpenQuote(2));
        assert_eq!(error(b"one column\nonly"), PairsError::NoPairs(1, 2));
        assert_eq!(error(b""), PairsError::NoPairs(1, 2));
    }
}
