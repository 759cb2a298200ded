//! From a table's text to its rows and fields.

use std::borrow::Cow;
use std::collections::BTreeMap;

use regex::Regex;

use super::{Separator, mostly};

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
    pub fields: Vec<String>,
    pub quotes: Quotes,
}

impl Row {
    pub fn new<'a>(line: usize, fields: impl IntoIterator<Item = &'a str>, quotes: Quotes) -> Self {
        Self { line, fields: fields.into_iter().map(|field| field.trim().into()).collect(), quotes }
    }

    pub fn text(&self, column: usize) -> Option<&str> {
        self.fields.get(column).map(String::as_str).filter(|field| !field.is_empty())
    }

    pub fn width(&self) -> usize {
        self.fields.len()
    }

    /// How many fields there are, up to the last one with text.
    pub fn filled_width(&self) -> usize {
        self.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)
    }
}

/// The commonest width of two or more, and how many rows have it.
pub fn usual(rows: &[Row], width: fn(&Row) -> usize) -> (usize, usize) {
    let mut counts = BTreeMap::<usize, usize>::new();
    for width in rows.iter().map(width).filter(|&width| width >= 2) {
        *counts.entry(width).or_default() += 1;
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count).unwrap_or((0, 0))
}

/// What follows the `#` of a comment. A hashtag, `#1` and a column named `#` are not comments.
fn comment(line: &str) -> Option<&str> {
    let rest = line.strip_prefix('#')?.trim_start_matches('#');
    (rest.is_empty() || rest.starts_with(' ')).then_some(rest)
}

/// The text with blank lines in place of its comments, and the numbers of those lines. Some
/// programs write the header as the last comment above the rows. If a header is expected, that
/// line stays.
pub fn without_comments(text: &str, has_header: bool) -> (String, Vec<usize>) {
    let names_columns = |line: &str| {
        line.contains('\t') || line.split([',', ';']).skip(1).any(|name| !name.starts_with(' '))
    };
    let header =
        ((1..).zip(text.lines()).map_while(|(number, line)| Some((number, comment(line)?))))
            .last()
            .filter(|&(_, names)| has_header && names_columns(names));
    let (mut body, mut comments) = (String::with_capacity(text.len()), vec![]);
    for (number, line) in (1..).zip(text.lines()) {
        match header {
            Some((header, names)) if header == number => body += names,
            _ if comment(line).is_some() => comments.push(number),
            _ => body += line,
        }
        body.push('\n');
    }
    (body, comments)
}

/// The rows that are not blank. Between tabs, quotes are ordinary text.
pub fn split(text: &str, separator: Separator) -> Vec<Row> {
    let mut rows = match separator {
        Separator::Tab => ((1..).zip(text.lines().map(str::trim_end)))
            .filter(|(_, row)| !row.is_empty())
            .map(|(line, row)| Row::new(line, row.split('\t'), Quotes::Valid))
            .collect(),
        _ => csv_rows(text, separator.character()),
    };
    rows.retain(|row| row.filled_width() > 0);
    rows
}

/// The `csv` crate reads any quoting without complaint, so each row's quoting is checked here.
fn csv_rows(text: &str, separator: char) -> Vec<Row> {
    const QUOTED: &str = r#""(?:[^"]|"")*""#;
    let regex = |pattern: String| Regex::new(&pattern).expect("the pattern is valid");
    let field = format!(r#"(?:{QUOTED}[ \t]*|[^"{separator}\n][^{separator}\n]*)?"#);
    let valid_row = regex(format!("^{field}(?:{separator}{field})*$"));
    // People type a space between the separator and an opening quote.
    let text = match text.contains(" \"") {
        true => regex(format!("(?m)(^|{separator}) *({QUOTED})")).replace_all(text, "$1$2"),
        false => Cow::Borrowed(text),
    };
    // A cell may hold line breaks, but not rows of the table.
    let holds_rows = |cell: &str| {
        cell.lines().count() > 3 && mostly(cell.lines(), |line| line.contains(separator))
    };

    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut rows, mut record, mut start, mut line) = (vec![], csv::StringRecord::new(), 0, 1);
    while reader.read_record(&mut record).expect("text in memory always parses") {
        let end = reader.position().byte() as usize;
        // What the reader consumed starts with the blank lines before the record.
        let consumed = &text[start..end];
        let blank_lines = consumed.len() - consumed.trim_start_matches('\n').len();
        let (raw, first_line) = (consumed.trim_matches('\n'), line + blank_lines);
        let is_valid =
            !raw.contains('"') || (valid_row.is_match(raw) && !record.iter().any(holds_rows));
        rows.push(if is_valid {
            Row::new(first_line, &record, Quotes::Valid)
        } else {
            let is_open = raw.contains('\n') || raw.matches('"').count() % 2 == 1;
            let fields = raw.lines().take(1).flat_map(|first| first.split(separator));
            Row::new(first_line, fields, if is_open { Quotes::Open } else { Quotes::Literal })
        });
        (start, line) = (end, line + consumed.matches('\n').count());
    }
    rows
}
