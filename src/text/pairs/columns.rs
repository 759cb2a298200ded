//! What a table's columns hold.

use super::mostly;
use super::rows::Row;

/// Each line has the names that headers give to one kind of column. The vaguest are last.
const NAMES: &str = include_str!("column-names.txt");

/// A spreadsheet's table need not start in its first column.
pub fn first_two(rows: &[Row]) -> (usize, usize) {
    let start = |row: &Row| {
        let mut filled = (0..row.fields.len()).filter(|&column| row.text(column).is_some());
        filled.next().filter(|_| filled.next().is_some())
    };
    let first = rows.iter().filter_map(start).min().unwrap_or(0);
    (first, first + 1)
}

/// If the first column numbers the rows, the first two columns that hold sentences. Without two of
/// those the numbers are the sources, as in "713, seven hundred thirteen".
pub fn after_numbering(rows: &[Row]) -> Option<(usize, usize)> {
    let rows: Vec<&Row> = rows.iter().filter(|row| row.filled_width() >= 2).collect();
    // Such as `12`, `12.`, `#12`, `s-012` or `2024-01-12`.
    let number = regex::Regex::new(r"^[A-Za-z#_-]{0,8}[0-9][0-9.,)_-]*$").expect("it is valid");
    let is_numbers =
        |column| mostly(&rows, |row| row.text(column).is_some_and(|text| number.is_match(text)));
    // A licence or a language's code is the same in every row, apart from the header.
    let is_constant = |column| {
        rows.len() > 2 && rows[1..].iter().all(|row| row.text(column) == rows[1].text(column))
    };
    let is_filled = |column| !mostly(&rows, |row| row.text(column).is_none());
    let width = rows.iter().map(|row| row.filled_width()).max().filter(|_| is_numbers(0))?;
    let mut sentences = (1..width)
        .filter(|&column| is_filled(column) && !is_numbers(column) && !is_constant(column));
    sentences.next().zip(sentences.next())
}

/// Whether the texts name two kinds of column, as "German" and "English (US)" or "source_text" and
/// "target_text" do. "Deutsch" and "German" name one kind, and so they are a pair.
pub fn are_names(source: &str, target: &str) -> bool {
    let kind = |text: &str| {
        let name = text.split(['(', '（']).next()?.to_lowercase();
        let line = |word| NAMES.lines().position(|names| names.split(' ').any(|name| name == word));
        // `None` is the least, so one unknown word leaves the text without a kind.
        name.split([' ', '_', '-', ':']).filter(|word| !word.is_empty()).map(line).min()?
    };
    kind(source).zip(kind(target)).is_some_and(|(source, target)| source != target)
}
