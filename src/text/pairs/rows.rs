//! From a table's text to its rows and fields.

use std::collections::BTreeMap;
use std::io::Cursor;

use csv::StringRecord;
use regex::bytes::Regex;

use super::mostly;

/// How a row of CSV uses quotes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Quotes {
    Valid,
    /// As in `"Hello" she said`, where the quotes belong to the sentence.
    Literal,
    /// A quote is never closed, or only by accident in a later row.
    Open,
}

pub struct Row {
    pub line: usize,
    pub fields: StringRecord,
    pub quotes: Quotes,
}

impl Row {
    pub fn text(&self, column: usize) -> Option<&str> {
        self.fields.get(column).map(str::trim).filter(|field| !field.is_empty())
    }

    /// How many fields there are, up to the last one with text.
    pub fn filled_width(&self) -> usize {
        (0..self.fields.len()).rfind(|&at| self.text(at).is_some()).map_or(0, |last| last + 1)
    }
}

/// The commonest width of two or more, and how many rows have it.
pub fn usual(widths: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut counts = BTreeMap::<usize, usize>::new();
    widths.filter(|&width| width >= 2).for_each(|width| *counts.entry(width).or_default() += 1);
    counts.into_iter().rev().max_by_key(|&(_, count)| count).unwrap_or((0, 0))
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// Whether the quotes between tabs are a spreadsheet's, and not the sentences' own. Then they all
/// enclose whole cells, and for a reason: a cell holds a quote, tab or line break, or they enclose
/// every text, or exactly those with a comma, or with a semicolon.
pub fn quotes_its_cells(text: &str) -> bool {
    let all = |cell: &str| regex(&format!(r"^(?:(?:{cell})[\t\n])*$")).is_match(text.as_bytes());
    let those_with = |mark| all(&format!(r#""[^"]*{mark}[^"]*"|[^"\t\n{mark}]*"#));
    let breaks_a_cell = || text.split(['\t', '\n']).any(|it| it.matches('"').count() % 2 == 1);
    let has_reason = || text.contains("\"\"") || breaks_a_cell() || all(r#""[^"]*"|[0-9.,]*"#);
    let spans_a_row = regex(r#"(?m)^"[^"\n]*\t[^"\n]*"$"#).is_match(text.as_bytes());
    let is_valid = !spans_a_row && all(r#""(?:[^"\t]|"")*"|"(?:[^"\n]|"")*"|[^"\t\n]*"#);
    is_valid && (has_reason() || those_with(',') || those_with(';'))
}

/// The first line with a cell like `"Say ""yes"""`.
pub fn doubled_quotes(text: &str) -> Option<usize> {
    let cell = regex(r#"(?m)(?:^|\t)"[^\t\n]*""[^\t\n]*"(?:\t|$)"#).find(text.as_bytes())?;
    Some(1 + text[..cell.start()].matches('\n').count())
}

/// The rows that are not blank. The `csv` crate reads any quoting without complaint, so each row's
/// quoting is checked here.
pub fn split(text: &str, separator: char, quoting: bool) -> impl Iterator<Item = Row> {
    let (quoted, mark) = (r#""(?:[^"]|"")*""#, regex::escape(&separator.to_string()));
    let field = format!(r#"(?:{quoted}[ \t]*|[^"{mark}\n][^{mark}\n]*)?"#);
    let valid_row = regex(&format!("^{field}(?:{mark}{field})*$"));
    // People type a space between the separator and an opening quote.
    let text = match quoting && text.contains(" \"") {
        true => regex(&format!("(?m)(^|{mark}) *({quoted})")).replace_all(text.as_bytes(), b"$1$2"),
        false => text.as_bytes().into(),
    };
    // A cell may hold line breaks, but not rows of the table.
    let holds_rows = move |cell: &str| {
        cell.lines().count() > 3 && mostly(cell.lines(), |line| line.contains(separator))
    };
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator as u8).quoting(quoting).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(Cursor::new(text));
    let rows = std::iter::from_fn(move || {
        let start = reader.position().clone();
        let fields = reader.records().next()?.expect("text in memory always parses");
        let span = start.byte() as usize..reader.position().byte() as usize;
        // What the reader consumed starts with the blank lines before the record.
        let consumed = String::from_utf8_lossy(&reader.get_ref().get_ref()[span]);
        let line = start.line() as usize + consumed.bytes().take_while(|&b| b == b'\n').count();
        let raw = consumed.trim_matches('\n');
        let is_valid = || valid_row.is_match(raw.as_bytes()) && !fields.iter().any(holds_rows);
        if !quoting || !raw.contains('"') || is_valid() {
            return Some(Row { line, fields, quotes: Quotes::Valid });
        }
        let is_open = raw.contains('\n') || raw.matches('"').count() % 2 == 1;
        let fields = raw.lines().next()?.split(separator).collect();
        Some(Row { line, fields, quotes: if is_open { Quotes::Open } else { Quotes::Literal } })
    });
    rows.filter(|row| row.filled_width() > 0)
}
