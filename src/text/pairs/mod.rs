//! Sentence pairs as people keep them: a table, or two aligned files.

mod columns;
mod comments;
pub mod file;
mod remark;
mod rows;
mod separator;

use serde::{Deserialize, Serialize};

use super::{TextFault, lines::MAX_LINE_BYTES};
use file::Text;
pub use remark::Remark;
use rows::{Quotes, Row};
pub use separator::Separator;

/// From how many rows a table's separator, columns and widths are found.
const SAMPLE: usize = 1000;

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
    /// The first row with both a source and a target names the columns, whatever it says.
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
pub fn read(texts: &[Text], layout: TableLayout) -> Result<Corpus, TextFault> {
    read_as(texts, layout, false)
}

/// A `literal` reading knows no usual headers, no settings of Anki and no quoting between tabs.
/// Checkpoints of release 0.1.0 are of pairs that were read so.
pub fn read_as(texts: &[Text], layout: TableLayout, literal: bool) -> Result<Corpus, TextFault> {
    let mut too_long: Vec<usize> = texts.iter().flat_map(|text| text.too_long.clone()).collect();
    too_long.sort_unstable();
    too_long.dedup();
    let corpus = match texts {
        [text] => table(text, layout, literal),
        [first, second] => corpus(aligned([first, second], &too_long)?, false, layout, literal),
        _ => return Err(TextFault::FileCount),
    };
    const KIB: usize = MAX_LINE_BYTES >> 10;
    let mut corpus = corpus.map_err(|cause| match (cause, too_long.first()) {
        (TextFault::NoPairs { .. }, Some(&line)) => {
            texts[0].blame(TextFault::LineTooLong { line, kib: KIB })
        }
        (cause, _) => texts[0].blame(cause),
    })?;
    let long =
        remark::on(&too_long, |count, line| Remark::SkippedTooLong { count, line, kib: KIB });
    let line = texts.iter().filter_map(|text| text.carriage_return).min();
    corpus.remarks.extend(long.into_iter().chain(line.map(|line| Remark::CarriageReturn { line })));
    Ok(corpus)
}

fn table(text: &Text, mut layout: TableLayout, literal: bool) -> Result<Corpus, TextFault> {
    let comments::Uncommented { body, comments, separator: stated, bookkeeping } =
        comments::without(&text.body, layout.header, !literal);
    let separator = match (layout.separator, stated) {
        (None, Some(stated)) => stated,
        (chosen, _) => chosen.map_or_else(|| Separator::find(&text.name, &body), Ok)? as u8 as char,
    };
    let mut fields = (0..).filter(|column| !bookkeeping.contains(&(column + 1)));
    let fields = fields.next().zip(fields.next()).filter(|&fields| fields != (0, 1));
    layout.columns = layout.columns.or(fields);
    let is_csv = separator != '\t';
    let quoting = is_csv || (!literal && (stated.is_some() || rows::quotes_its_cells(&body)));
    let mut corpus = corpus(rows::split(&body, separator, quoting), is_csv, layout, literal)?;
    let comments = remark::on(&comments, |count, line| Remark::SkippedComments { count, line });
    let kept = if quoting { None } else { rows::doubled_quotes(&body) };
    corpus.remarks.extend(comments);
    corpus.remarks.extend(kept.map(|line| Remark::SpreadsheetQuotes { line }));
    Ok(corpus)
}

fn aligned(texts: [&Text; 2], too_long: &[usize]) -> Result<impl Iterator<Item = Row>, TextFault> {
    let [first, second] = texts.map(|text| text.name.clone());
    if texts.iter().all(|text| separator::is_table(&text.name, &text.body)) {
        return Err(TextFault::TwoTables { first, second });
    }
    // Blank lines at the end of one file need no partners.
    let shared = texts[0].body.lines().count().min(texts[1].body.lines().count());
    let [first_lines, second_lines] =
        texts.map(|text| text.body.trim_end().lines().count().max(shared));
    if first_lines != second_lines {
        let line = shared + 1;
        return Err(TextFault::UnequalLines { first, first_lines, second, second_lines, line });
    }
    Ok(((1..).zip(texts[0].body.lines().zip(texts[1].body.lines())))
        .map(|(line, (a, b))| Row { line, fields: vec![a, b].into(), quotes: Quotes::Valid })
        .filter(|row| row.filled_width() > 0 && too_long.binary_search(&row.line).is_err()))
}

/// Takes a pair from each row. In CSV, a row that is wider than the table has a sentence with an
/// unquoted separator, and there is no way to tell where that sentence ends.
fn corpus(
    mut rows: impl Iterator<Item = Row>,
    is_csv: bool,
    layout: TableLayout,
    literal: bool,
) -> Result<Corpus, TextFault> {
    let sample: Vec<Row> = rows.by_ref().take(SAMPLE).collect();
    let found = layout.columns.is_none().then(|| columns::after_numbering(&sample)).flatten();
    let (source, target) = layout.columns.or(found).unwrap_or_else(|| columns::first_two(&sample));
    let full = || sample.iter().filter_map(|row| Some((row, row.text(source)?, row.text(target)?)));
    // A title above the header can look like a pair or two, as "Animals, week 3" does.
    let named = full().take(3).find(|(_, a, b)| !literal && columns::are_names(a, b));
    let header = named.or(full().next().filter(|_| layout.header)).map(|(row, ..)| row);
    let (width, _) = rows::usual(sample.iter().map(|row| row.fields.len()));
    let width = width.max(header.map_or(1, |row| row.fields.len()));
    let filled = rows::usual(sample.iter().map(Row::filled_width)).0.max(1);
    let is_wide = |row: &Row| is_csv && row.fields.len() > width && row.filled_width() > filled;
    let header = header.map_or(0, |row| row.line);

    let used = || full().map(|(row, ..)| row).filter(|row| row.line >= header && !is_wide(row));
    let label = |column| used().find_map(|row| row.text(column)).unwrap_or_default().to_owned();
    let column_labels = (0..used().map(Row::filled_width).max().unwrap_or(0)).map(label).collect();
    let (source_column, target_column) = (source.saturating_add(1), target.saturating_add(1));
    let numbering = found.map(|_| Remark::NumberingColumn { source_column, target_column });
    let named = named.map(|(row, ..)| Remark::Header { line: row.line });

    let (mut pairs, mut one_sided, mut wide) = (vec![], vec![], vec![]);
    for row @ Row { line, quotes, .. } in sample.into_iter().chain(rows) {
        match row.text(source).zip(row.text(target)) {
            _ if quotes == Quotes::Open => return Err(TextFault::OpenQuote { line }),
            _ if is_wide(&row) => wide.push(line),
            None => one_sided.push(line),
            Some(_) if line <= header => {}
            Some((a, b)) => pairs.push(Pair { line, source: a.into(), target: b.into() }),
        }
    }
    pairs.first().ok_or(TextFault::NoPairs { source_column, target_column })?;
    let one_sided = remark::on(&one_sided, |count, line| Remark::SkippedOneSided { count, line });
    let wide = remark::on(&wide, |count, line| Remark::SkippedExtraFields { count, line });
    let remarks = [numbering, named, one_sided, wide].into_iter().flatten().collect();
    Ok(Corpus { pairs, columns: (source, target), column_labels, remarks })
}

/// Whether `test` holds for at least half of the items.
fn mostly<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    items.into_iter().map(|item| if test(item) { 1 } else { -1 }).sum::<i64>() >= 0
}

#[cfg(test)]
mod tests;
