//! What the user should know about how a table was read.

use serde::Serialize;

use super::file::MAX_LINE_KIB;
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
    #[error(
        "skipped {} without both a source and a target, {}",
        counted(*.count, "row"), at(*.count, *.line)
    )]
    SkippedOneSided { count: usize, line: usize },
    #[error(
        "skipped {} with more fields than the other rows, {}",
        counted(*.count, "row"), at(*.count, *.line)
    )]
    SkippedExtraFields { count: usize, line: usize },
    #[error(
        "skipped {} starting with #, {}",
        counted(*.count, "comment"), at(*.count, *.line)
    )]
    SkippedComments { count: usize, line: usize },
    #[error(
        "skipped {} of over {kib} KiB, {}",
        counted(*.count, "row"), at(*.count, *.line)
    )]
    SkippedTooLong { count: usize, line: usize, kib: usize },
    #[error("line {line} has a carriage return inside it, which was read as a space")]
    CarriageReturn { line: usize },
    #[error(
        "line {line} is quoted as a spreadsheet would quote it, but between tabs quotes are \
         ordinary text; if they are not meant, save the table as CSV"
    )]
    SpreadsheetQuotes { line: usize },
}

fn at(count: usize, line: usize) -> String {
    format!("{}at line {line}", if count == 1 { "" } else { "the first " })
}

/// The lines that are not blank and gave no pair, by cause.
#[derive(Default)]
pub struct Skipped {
    pub one_sided: Vec<usize>,
    pub extra_fields: Vec<usize>,
    pub comments: Vec<usize>,
    pub too_long: Vec<usize>,
}

impl Skipped {
    pub fn remarks(&self) -> impl Iterator<Item = Remark> {
        let summary = |lines: &[usize]| Some((lines.len(), *lines.first()?));
        let kib = MAX_LINE_KIB;
        [
            summary(&self.one_sided).map(|(count, line)| Remark::SkippedOneSided { count, line }),
            summary(&self.extra_fields)
                .map(|(count, line)| Remark::SkippedExtraFields { count, line }),
            summary(&self.comments).map(|(count, line)| Remark::SkippedComments { count, line }),
            summary(&self.too_long).map(|(count, line)| Remark::SkippedTooLong {
                count,
                line,
                kib,
            }),
        ]
        .into_iter()
        .flatten()
    }
}
