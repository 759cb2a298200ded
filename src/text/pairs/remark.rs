//! What the user should know about how a table was read.

use serde::Serialize;

use crate::text::counted;

/// Lines and columns are counted from 1. Beside a `count`, `line` is the first such line.
#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum Remark {
    #[error(
        "column 1 seems to number the rows, so the pairs come from columns {source_column} and \
         {target_column}"
    )]
    NumberingColumn { source_column: usize, target_column: usize },
    #[error("line {line} names the columns, so the pairs start below it")]
    Header { line: usize },
    #[error("{}", skipped(*.count, "row", "without both a source and a target", *.line))]
    SkippedOneSided { count: usize, line: usize },
    #[error("{}", skipped(*.count, "row", "with more fields than the other rows", *.line))]
    SkippedExtraFields { count: usize, line: usize },
    #[error("{}", skipped(*.count, "comment", "starting with #", *.line))]
    SkippedComments { count: usize, line: usize },
    #[error("{}", skipped(*.count, "row", &format!("of over {} KiB", .kib), *.line))]
    SkippedTooLong { count: usize, line: usize, kib: usize },
    #[error("line {line} has a carriage return inside it, which was read as a space")]
    CarriageReturn { line: usize },
    #[error(
        "line {line} is quoted as a spreadsheet would quote it, but other lines are not, so all \
         quotes were kept as text"
    )]
    SpreadsheetQuotes { line: usize },
}

fn skipped(count: usize, noun: &str, cause: &str, line: usize) -> String {
    let first = if count == 1 { "" } else { "the first " };
    format!("skipped {} {cause}, {first}at line {line}", counted(count, noun))
}

/// The remark on some lines, from their count and the first, if there are any.
pub fn on(lines: &[usize], remark: fn(usize, usize) -> Remark) -> Option<Remark> {
    Some(remark(lines.len(), *lines.first()?))
}
