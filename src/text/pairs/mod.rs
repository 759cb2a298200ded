//! Sentence pairs as people keep them: a table with tabs, commas or semicolons, or two aligned
//! files.

mod columns;
mod file;
mod remark;
mod rows;
mod separator;

use serde::{Deserialize, Serialize};

use super::TextFault;
pub use file::File;
use file::Text;
pub use remark::Remark;
use remark::Skipped;
use rows::{Quotes, Row};
pub use separator::Separator;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pair {
    /// Where it starts in the file, from 1.
    pub line: usize,
    pub source: String,
    pub target: String,
}

/// What a file cannot say about itself.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableLayout {
    /// The source's column and the target's, from 0. By default they are the first two, unless the
    /// first numbers the rows.
    pub columns: Option<(usize, usize)>,
    /// The first row with both a source and a target names the columns.
    pub header: bool,
    /// By default it is found from the rows.
    pub separator: Option<Separator>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Corpus {
    pub pairs: Vec<Pair>,
    /// The columns that the sources and the targets came from, from 0.
    pub columns: (usize, usize),
    /// A text for each column that can be chosen: its name in the header, or else its first text.
    pub column_labels: Vec<String>,
    /// What was skipped and why, and what may not have been meant as it was read.
    pub remarks: Vec<Remark>,
}

/// Reads one table, or two files whose lines go together.
pub fn read_files(files: Vec<File>, layout: TableLayout) -> Result<Corpus, TextFault> {
    let mut files = files.into_iter();
    match (files.next(), files.next(), files.next()) {
        (Some(file), None, _) => {
            let text = file.read()?;
            table(&text, layout).map_err(|cause| text.blame(cause))
        }
        (Some(first), Some(second), None) => aligned([first.read()?, second.read()?], layout),
        _ => Err(TextFault::FileCount),
    }
}

fn table(text: &Text, layout: TableLayout) -> Result<Corpus, TextFault> {
    let (body, comments) = rows::without_comments(&text.body, layout.header);
    let separator = layout.separator.map_or_else(|| Separator::find(&text.name, &body), Ok)?;
    let rows = rows::split(&body, separator);
    if let Some(row) = rows.iter().find(|row| row.quotes == Quotes::Open) {
        return Err(TextFault::OpenQuote { line: row.line });
    }
    let skipped = Skipped { comments, too_long: text.too_long.clone(), ..Skipped::default() };
    let mut corpus = corpus(&rows, separator != Separator::Tab, layout, skipped)?;
    corpus.remarks.extend(text.carriage_return.map(|line| Remark::CarriageReturn { line }));
    if separator == Separator::Tab {
        let line = quoted_by_a_spreadsheet(&rows, &corpus.pairs);
        corpus.remarks.extend(line.map(|line| Remark::SpreadsheetQuotes { line }));
    }
    Ok(corpus)
}

fn aligned(texts: [Text; 2], layout: TableLayout) -> Result<Corpus, TextFault> {
    let [first, second] = texts.each_ref().map(|text| text.name.clone());
    if texts.iter().all(|text| separator::is_table(&text.name, &text.body)) {
        return Err(TextFault::TwoTables { first, second });
    }
    // Blank lines at the end of one file need no partners.
    let shared = texts[0].body.lines().count().min(texts[1].body.lines().count());
    let [first_lines, second_lines] =
        texts.each_ref().map(|text| text.body.trim_end().lines().count().max(shared));
    if first_lines != second_lines {
        let line = shared + 1;
        return Err(TextFault::UnequalLines { first, first_lines, second, second_lines, line });
    }
    let mut too_long = [&texts[0].too_long[..], &texts[1].too_long].concat();
    too_long.sort_unstable();
    too_long.dedup();
    let rows: Vec<Row> = ((1..).zip(texts[0].body.lines().zip(texts[1].body.lines())))
        .map(|(line, (first, second))| Row::new(line, [first, second], Quotes::Valid))
        .filter(|row| row.filled_width() > 0 && too_long.binary_search(&row.line).is_err())
        .collect();
    let mut corpus = corpus(&rows, false, layout, Skipped { too_long, ..Skipped::default() })
        .map_err(|cause| texts[0].blame(cause))?;
    let line = texts.iter().filter_map(|text| text.carriage_return).min();
    corpus.remarks.extend(line.map(|line| Remark::CarriageReturn { line }));
    Ok(corpus)
}

/// Takes a pair from each row. In CSV, a row that is wider than the table has a sentence with an
/// unquoted separator, and there is no way to tell where that sentence ends.
fn corpus(
    rows: &[Row],
    is_csv: bool,
    layout: TableLayout,
    mut skipped: Skipped,
) -> Result<Corpus, TextFault> {
    let found = layout.columns.is_none().then(|| columns::after_numbering(rows)).flatten();
    let (source, target) = layout.columns.or(found).unwrap_or_else(|| columns::first_two(rows));
    let header =
        rows.iter().find(|row| layout.header && row.text(source).and(row.text(target)).is_some());
    let width = rows::usual(rows, Row::width).0.max(header.map_or(1, Row::width));
    let filled_width = rows::usual(rows, Row::filled_width).0.max(1);

    let (mut pairs, mut used) = (vec![], Vec::from_iter(header));
    for row in rows.iter().filter(|row| header.is_none_or(|header| header.line != row.line)) {
        if is_csv && row.width() > width && row.filled_width() > filled_width {
            skipped.extra_fields.push(row.line);
        } else if let Some((source, target)) = row.text(source).zip(row.text(target)) {
            pairs.push(Pair { line: row.line, source: source.into(), target: target.into() });
            used.push(row);
        } else {
            skipped.one_sided.push(row.line);
        }
    }
    let (source_column, target_column) = (source.saturating_add(1), target.saturating_add(1));
    if pairs.is_empty() {
        return Err(match skipped.too_long.first() {
            Some(&line) => TextFault::LineTooLong { line, kib: file::MAX_LINE_KIB },
            None => TextFault::NoPairs { source_column, target_column },
        });
    }
    let numbering = found.map(|_| Remark::NumberingColumn { source_column, target_column });
    Ok(Corpus {
        pairs,
        columns: (source, target),
        column_labels: columns::labels(&used),
        remarks: numbering.into_iter().chain(skipped.remarks()).collect(),
    })
}

/// The first line whose quotes look like CSV's: some are doubled, or every text has them.
fn quoted_by_a_spreadsheet(rows: &[Row], pairs: &[Pair]) -> Option<usize> {
    fn inner(field: &str) -> Option<&str> {
        field.strip_prefix('"')?.strip_suffix('"')
    }
    if pairs.iter().all(|pair| inner(&pair.source).and(inner(&pair.target)).is_some()) {
        return pairs.first().map(|pair| pair.line);
    }
    let doubled = |field: &String| inner(field).is_some_and(|text| text.contains("\"\""));
    rows.iter().find(|row| row.fields.iter().any(doubled)).map(|row| row.line)
}

/// Whether `test` holds for at least half of the items.
fn mostly<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    items.into_iter().map(|item| if test(item) { 1 } else { -1 }).sum::<i64>() >= 0
}

#[cfg(test)]
mod tests;
