//! From a file's bytes to its text.

use std::io::{self, Read};

use crate::text::TextFault;
use crate::text::lines::{self, Line, Lines, MAX_LINE_BYTES};

/// The most text in a file, once it is unzipped: little in a browser, whose memory is small.
const MAX_TEXT_BYTES: usize = if cfg!(target_arch = "wasm32") { 16 << 20 } else { 2 << 30 };
pub const MAX_LINE_KIB: usize = MAX_LINE_BYTES >> 10;

pub struct File {
    name: String,
    contents: Box<dyn Read>,
}

pub struct Text {
    pub name: String,
    /// Every line, each ending in LF. A line that was too long is blank here.
    pub body: String,
    /// The numbers of the lines that were too long.
    pub too_long: Vec<usize>,
    /// The first line with a carriage return inside it, which is now a space.
    pub carriage_return: Option<usize>,
}

impl File {
    /// The contents are gzipped if the name ends in `.gz`.
    pub fn new(name: String, contents: impl Read + 'static) -> Self {
        Self { contents: lines::unzipped(&name, contents), name }
    }

    pub(super) fn read(self) -> Result<Text, TextFault> {
        let mut text =
            Text { name: self.name, body: String::new(), too_long: vec![], carriage_return: None };
        let mut input = self.contents.take(MAX_TEXT_BYTES as u64 + 1);
        let outcome = text.append(&mut input);
        if input.limit() == 0 {
            return Err(text.blame(TextFault::TooMuchText { mib: MAX_TEXT_BYTES >> 20 }));
        }
        outcome.map_err(|cause| text.blame(cause))?;
        Ok(text)
    }
}

impl Text {
    pub fn blame(&self, cause: TextFault) -> TextFault {
        TextFault::InFile { file: self.name.clone(), cause: cause.into() }
    }

    fn append(&mut self, input: impl Read) -> Result<(), TextFault> {
        let unreadable = |error: io::Error| match lines::is_gzipped(&self.name) {
            true => TextFault::BrokenGzip { detail: error.to_string() },
            false => TextFault::UnreadableFile { detail: error.to_string() },
        };
        for (number, line) in (1..).zip(Lines::of_file(input, MAX_LINE_BYTES).map_err(unreadable)?)
        {
            match line.map_err(unreadable)? {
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
