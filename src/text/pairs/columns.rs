//! What a table's columns hold.

use std::sync::LazyLock;

use regex::Regex;

use super::mostly;
use super::rows::Row;

/// How many rows are looked at.
const SAMPLE: usize = 1000;

/// Such as `12`, `12.`, `#12`, `s-012` or `2024-01-12`.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^[A-Za-z#_-]{0,8}[0-9][0-9.,)_-]*$").expect("the pattern is valid")
});

/// A spreadsheet's table need not start in its first column.
pub fn first_two(rows: &[Row]) -> (usize, usize) {
    let start = |row: &Row| {
        let mut filled = (0..row.width()).filter(|&column| row.text(column).is_some());
        filled.next().filter(|_| filled.next().is_some())
    };
    let first = rows.iter().filter_map(start).min().unwrap_or(0);
    (first, first + 1)
}

/// If the first column numbers the rows, the first two columns that hold sentences. Without two of
/// those the numbers are the sources, as in "713, seven hundred thirteen".
pub fn after_numbering(rows: &[Row]) -> Option<(usize, usize)> {
    let rows: Vec<&Row> = rows.iter().filter(|row| row.filled_width() >= 2).take(SAMPLE).collect();
    let is_numbers =
        |column| mostly(&rows, |row| row.text(column).is_some_and(|text| NUMBER.is_match(text)));
    // A licence or a language's code is the same in every row, apart from the header.
    let is_constant = |column| {
        rows.len() > 2 && rows[1..].iter().all(|row| row.text(column) == rows[1].text(column))
    };
    let is_filled = |column| !mostly(&rows, |row| row.text(column).is_none());
    if !is_numbers(0) {
        return None;
    }
    let width = rows.iter().map(|row| row.filled_width()).max()?;
    let mut sentences = (1..width)
        .filter(|&column| is_filled(column) && !is_numbers(column) && !is_constant(column));
    sentences.next().zip(sentences.next())
}

/// The first text of each column.
pub fn labels(rows: &[&Row]) -> Vec<String> {
    let rows = &rows[..rows.len().min(SAMPLE)];
    let width = rows.iter().map(|row| row.filled_width()).max().unwrap_or(0);
    let first_text = |column| rows.iter().find_map(|row| row.text(column)).unwrap_or_default();
    (0..width).map(|column| first_text(column).to_owned()).collect()
}
