//! The lines of a text file, read in bounded memory.

use std::io::{self, BufRead, BufReader, Cursor, Read};

/// The longest line of sentences. It has room for two texts of `MAX_CHARACTERS` in any script.
pub const MAX_LINE_BYTES: usize = 32 << 10;

pub fn is_gzipped(name: &str) -> bool {
    name.to_lowercase().ends_with(".gz")
}

/// A file's contents, unzipped if its name ends in `.gz`.
pub fn unzipped(name: &str, contents: impl Read + 'static) -> Box<dyn Read> {
    match is_gzipped(name) {
        true => Box::new(flate2::read::MultiGzDecoder::new(contents)),
        false => Box::new(contents),
    }
}

/// Turns UTF-16 into UTF-8. The decoder waits for three bytes, which a first typed line may not
/// have, so it is given only what starts as a byte-order mark of UTF-16 does.
fn decoded<'a>(input: impl Read + 'a) -> Box<dyn Read + 'a> {
    let mut input = BufReader::with_capacity(1 << 16, input);
    match input.fill_buf() {
        Ok([0xfe | 0xff, ..]) => Box::new(encoding_rs_io::DecodeReaderBytes::new(input)),
        _ => Box::new(input),
    }
}

#[derive(Debug, PartialEq)]
pub enum Line {
    /// Without its line ending and any byte-order mark.
    Text(String),
    NotUtf8,
    TooLong,
}

pub struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    terminator: u8,
    max_bytes: usize,
    /// A long line is reported at once, and its rest is skipped before the next line is read.
    in_long_line: bool,
}

impl<'a> Lines<'a> {
    /// Lines that end in LF or CRLF. It waits for no more input than the next line.
    pub fn of_stream(input: impl Read + 'a, max_bytes: usize) -> Self {
        let input = BufReader::with_capacity(1 << 16, decoded(input));
        Self { input, terminator: b'\n', max_bytes, in_long_line: false }
    }

    /// Also takes lines that end in CR alone, as some programs on a Mac write them.
    pub fn of_file(input: impl Read + 'a, max_bytes: usize) -> io::Result<Self> {
        let (mut input, mut start) = (decoded(input), vec![]);
        input.by_ref().take(max_bytes as u64).read_to_end(&mut start)?;
        let line_feeds = start.iter().filter(|&&byte| byte == b'\n').count();
        let lone_returns =
            start.windows(2).filter(|pair| pair[0] == b'\r' && !b"\r\n".contains(&pair[1])).count();
        let terminator = if lone_returns > line_feeds { b'\r' } else { b'\n' };
        Ok(Self { terminator, ..Self::of_stream(Cursor::new(start).chain(input), max_bytes) })
    }

    /// Whether the next line has already arrived.
    #[cfg(feature = "cli")]
    pub fn is_ready(&self) -> bool {
        !self.in_long_line && self.input.buffer().contains(&self.terminator)
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        if std::mem::take(&mut self.in_long_line) {
            self.input.skip_until(self.terminator)?;
        }
        let mut bytes = vec![];
        let mut bounded = self.input.by_ref().take(self.max_bytes as u64 + 1);
        if bounded.read_until(self.terminator, &mut bytes)? == 0 {
            return Ok(None);
        }
        if bytes.len() > self.max_bytes && bytes.last() != Some(&self.terminator) {
            self.in_long_line = true;
            return Ok(Some(Line::TooLong));
        }
        // UTF-16 without a byte-order mark can pass as UTF-8, but every other byte of it is zero.
        let utf16 = 4 * bytes.iter().filter(|&&byte| byte == 0).count() > bytes.len();
        Ok(Some(match str::from_utf8(&bytes) {
            Ok(text) if !utf16 => Line::Text(text.trim_matches(['\u{feff}', '\r', '\n']).into()),
            _ => Line::NotUtf8,
        }))
    }
}

impl Iterator for Lines<'_> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<Line> {
        Lines::of_file(bytes, 16).unwrap().map(Result::unwrap).collect()
    }

    fn text(text: &str) -> Line {
        Line::Text(text.into())
    }

    #[test]
    fn every_line_ending_gives_the_same_lines() {
        for ending in ["\n", "\r\n", "\r", "\r\r\n"] {
            let file = ["\u{feff}a", "", " b"].join(ending);
            assert_eq!(lines(file.as_bytes()), [text("a"), text(""), text(" b")], "{ending:?}");
        }
    }

    #[test]
    fn utf16_with_a_byte_order_mark_gives_the_same_lines() {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let file: Vec<u8> = "\u{feff}süß\r\n上😀".encode_utf16().flat_map(order).collect();
            assert_eq!(lines(&file), [text("süß"), text("上😀")]);
            let streamed: Vec<_> = Lines::of_stream(&file[..], 16).map(Result::unwrap).collect();
            assert_eq!(streamed, lines(&file));
        }
    }

    #[test]
    fn a_short_first_line_waits_for_no_more_input() {
        struct Keyboard;
        impl Read for Keyboard {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                panic!("nothing more was typed")
            }
        }
        let first = Lines::of_stream(b"a\n".chain(Keyboard), 16).next();
        assert_eq!(first.unwrap().unwrap(), text("a"));
    }

    #[test]
    fn a_bad_line_costs_the_next_one_nothing() {
        let [longest, too_long] = [16, 17].map(|length| "a".repeat(length));
        let file = [format!("{longest}\n{too_long}\n").as_bytes(), b"\xfc\na\0b\0\nlast"].concat();
        assert_eq!(
            lines(&file),
            [text(&longest), Line::TooLong, Line::NotUtf8, Line::NotUtf8, text("last")]
        );
    }

    #[test]
    fn an_endless_line_is_reported_at_once() {
        let first = Lines::of_file(io::repeat(b'a'), 16).unwrap().next();
        assert_eq!(first.unwrap().unwrap(), Line::TooLong);
    }
}
