//! Why a file of pairs or a tokenizer cannot be used. Lines and columns are counted from 1.

use serde::Serialize;

/// A count with its noun, such as "1 pair" or "2 pairs".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg_attr(not(feature = "train"), allow(dead_code, reason = "only training reads pairs"))]
#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum TextFault {
    #[error("{file}: {cause}")]
    InFile { file: String, cause: Box<TextFault> },
    #[error("give one table, or two aligned files")]
    FileCount,
    #[error("it cannot be read ({detail})")]
    UnreadableFile { detail: String },
    #[error("it cannot be unzipped ({detail})")]
    BrokenGzip { detail: String },
    #[error("it holds over {mib} MiB of text")]
    TooMuchText { mib: usize },
    #[error("line {line} is over the limit of {kib} KiB")]
    LineTooLong { line: usize, kib: usize },
    #[error("line {line} is not UTF-8; save the file as UTF-8 text, or in Excel as “CSV UTF-8”")]
    NotUtf8 { line: usize },
    #[error(
        "it is a workbook or an archive, not text; in Excel, save the sheet as “CSV UTF-8”, or in \
         Anki, export “Notes in Plain Text”"
    )]
    Workbook,
    #[error(
        "{first} has {} and {second} has {second_lines}, so line {line} has no partner",
        counted(*.first_lines, "line")
    )]
    UnequalLines {
        first: String,
        first_lines: usize,
        second: String,
        second_lines: usize,
        line: usize,
    },
    #[error("{first} and {second} are both tables of pairs; give one of them, or join them")]
    TwoTables { first: String, second: String },
    #[error(
        "it looks like plain text, not a table; give the file of its translations with it, or \
         say which separator divides its columns"
    )]
    PlainText,
    #[error("commas and semicolons divide its rows equally well; say which is the separator")]
    AmbiguousSeparator,
    #[error("line {line} opens a quote and does not close it; close it or remove it")]
    OpenQuote { line: usize },
    #[error(
        "no row has text in columns {source_column} and {target_column}; a row needs a source \
         and a target, with a tab, a comma or a semicolon between them"
    )]
    NoPairs { source_column: usize, target_column: usize },

    #[error("it is not a valid tokenizer ({detail})")]
    InvalidTokenizer { detail: String },
    #[error("its `{part}` is malformed")]
    MalformedTokenizerPart { part: String },
    #[error("it has {}, but the model has {expected}", counted(*.found, "token"))]
    VocabularySize { found: usize, expected: usize },
    #[error("it has no token with the id {id}")]
    MissingTokenId { id: u32 },
}
