//! From a file's bytes to its text.

use std::io::{self, BufRead, BufReader, Read};

use crate::text::TextFault;
use crate::text::lines::{self, Line, Lines, MAX_LINE_BYTES};

/// The most text in a file, once it is unzipped: little in a browser, whose memory is small.
pub const MAX_TEXT_BYTES: usize = if cfg!(target_arch = "wasm32") { 16 << 20 } else { 2 << 30 };
pub const TOO_MUCH_TEXT: TextFault = TextFault::TooMuchText { mib: MAX_TEXT_BYTES >> 20 };
/// How a zip archive starts, which `.xlsx`, `.ods` and `.apkg` files are; and an `.xls` file.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

#[derive(Default)]
pub struct Text {
    pub name: String,
    /// Every line, each ending in LF. A line that was too long is blank here.
    pub body: String,
    /// The numbers of the lines that were too long.
    pub too_long: Vec<usize>,
    /// The first line with a carriage return inside it, which is now a space.
    pub carriage_return: Option<usize>,
}

impl Text {
    /// The contents are gzipped if the name ends in `.gz`.
    pub fn read(name: String, contents: impl Read + 'static) -> Result<Self, TextFault> {
        let mut input = lines::unzipped(&name, contents).take(MAX_TEXT_BYTES as u64 + 1);
        // From a power of two, the capacity doubles up to the limit and never past it.
        let mut text = Self { name, body: String::with_capacity(1 << 16), ..Self::default() };
        let outcome = text.append(BufReader::new(&mut input));
        let outcome = if input.limit() == 0 { Err(TOO_MUCH_TEXT) } else { outcome };
        outcome.map_err(|cause| text.blame(cause)).map(|()| text)
    }

    pub(super) fn blame(&self, cause: TextFault) -> TextFault {
        TextFault::InFile { file: self.name.clone(), cause: cause.into() }
    }

    fn append(&mut self, mut input: impl BufRead) -> Result<(), TextFault> {
        let unreadable = |error: io::Error| match lines::is_gzipped(&self.name) {
            true => TextFault::BrokenGzip { detail: error.to_string() },
            false => TextFault::UnreadableFile { detail: error.to_string() },
        };
        let start = input.fill_buf().map_err(unreadable)?;
        if WORKBOOKS.iter().any(|signature| start.starts_with(signature)) {
            return Err(TextFault::Workbook);
        }
        let lines = Lines::of_file(input, MAX_LINE_BYTES).map_err(unreadable)?;
        for (number, line) in (1..).zip(lines) {
            match line.map_err(unreadable)? {
                Line::Text(line) if self.body.len() + line.len() >= MAX_TEXT_BYTES => {
                    return Err(TOO_MUCH_TEXT);
                }
                Line::Text(line) if line.contains('\r') => {
                    self.carriage_return.get_or_insert(number);
                    let parts = line.split('\r').map(|part| part.trim_matches(' '));
                    self.body += &Vec::from_iter(parts).join(" ");
                }
                Line::Text(line) => self.body += &line,
                Line::TooLong => self.too_long.push(number),
                Line::NotUtf8 => return Err(TextFault::NotUtf8 { line: number }),
            }
            self.body.push('\n');
        }
        Ok(())
    }
}
