//! A vocabulary's file, and the special tokens in it.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Map, Value};

use super::ImportFault;
use crate::text::lines::{Line, Lines, MAX_LINE_BYTES};

/// Where the tutorials' vocabulary objects keep their tokens, if such an object was saved whole.
const FIELDS: [&str; 6] =
    ["index2word", "itos", "idx_to_token", "word2index", "stoi", "token_to_idx"];

/// A file, by the name that messages give it.
#[derive(Clone, Copy)]
pub struct File<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

/// A special token's job, with the names that it has in people's vocabularies.
pub struct Special(&'static [&'static str]);

pub const UNKNOWN: Special = Special(&["unk"]);
pub const PAD: Special = Special(&["pad"]);
pub const START: Special = Special(&["sos", "bos", "s", "start"]);
pub const END: Special = Special(&["eos", "/s", "end"]);

pub struct Tokens {
    file: String,
    /// In the order of their ids.
    pub spellings: Vec<String>,
}

impl File<'_> {
    pub fn has_extension(&self, wanted: &str) -> bool {
        self.name.rsplit_once('.').is_some_and(|(_, found)| found.eq_ignore_ascii_case(wanted))
    }

    fn unreadable(&self, detail: impl ToString) -> ImportFault {
        ImportFault::UnreadableVocabulary { file: self.name.into(), detail: detail.to_string() }
    }

    /// A space can be a token, and so can an empty line. Each is one only where the count needs it to be.
    fn lines(&self, rows: usize) -> Result<Vec<String>, ImportFault> {
        let lines = Lines::of_file(self.bytes, MAX_LINE_BYTES);
        let text = |(number, line): (usize, std::io::Result<Line>)| match line {
            Ok(Line::Text(token)) => Ok(token),
            Ok(Line::NotUtf8) => Err(self.unreadable(format!("line {number} is not UTF-8"))),
            Ok(Line::TooLong) => Err(self.unreadable(format!("line {number} is too long"))),
            Err(error) => Err(self.unreadable(error)),
        };
        let lines = (1..).zip(lines.map_err(|error| self.unreadable(error))?);
        let mut tokens = lines.map(text).collect::<Result<Vec<_>, _>>()?;
        let has_too_many = tokens.iter().filter(|line| !line.is_empty()).count() > rows;
        let is_gap = |line: &str| if has_too_many { line.trim_ascii() } else { line }.is_empty();
        let mut spare = rows.saturating_sub(tokens.iter().filter(|line| !is_gap(line)).count());
        tokens.retain(|line| !is_gap(line) || std::mem::take(&mut spare) == 1);
        Ok(tokens)
    }

    fn listed(&self, json: Value) -> Result<Vec<String>, ImportFault> {
        let mut map = match json {
            Value::Array(tokens) => return Ok(tokens.into_iter().map(spelling).collect()),
            Value::Object(map) => map,
            _ => return Err(self.unreadable("it is neither a list nor a map")),
        };
        let holds_tokens = |field: &&str| {
            map.get(*field).is_some_and(|value| value.is_array() || value.is_object())
        };
        match FIELDS.into_iter().find(holds_tokens).and_then(|field| map.remove(field)) {
            Some(inner) => self.listed(inner),
            None => self.mapped(map),
        }
    }

    /// From each token to its id, or the other way.
    fn mapped(&self, map: Map<String, Value>) -> Result<Vec<String>, ImportFault> {
        let has_ids_as_values = map.values().all(Value::is_u64);
        let mut by_id = BTreeMap::new();
        for (key, value) in map {
            let (id, token) =
                if has_ids_as_values { (value.to_string(), key) } else { (key, spelling(value)) };
            let id: usize = id.parse().map_err(|_| self.unreadable(format!("{id:?} is no id")))?;
            if by_id.insert(id, token).is_some() {
                return Err(self.unreadable(format!("two tokens have the id {id}")));
            }
        }
        // The official tutorial's `word2index` leaves these two out.
        if by_id.keys().next() == Some(&2) {
            by_id.extend([(0, "SOS".into()), (1, "EOS".into())]);
        }
        match (0..).zip(by_id.keys()).find(|(id, found)| id != *found) {
            Some((id, _)) => Err(ImportFault::IdWithoutToken { file: self.name.into(), id }),
            None => Ok(by_id.into_values().collect()),
        }
    }
}

/// An entry that is not text, such as a number, is spelled as JSON has it.
fn spelling(entry: Value) -> String {
    if let Value::String(text) = entry { text } else { entry.to_string() }
}

/// Tokens without the spaces and line breaks around them, at which every tutorial cuts its texts.
/// A token stays as it is if nothing else would be left of it, or if it would become another one.
fn trimmed(tokens: &[String]) -> Vec<String> {
    let taken: HashSet<&str> = tokens.iter().map(String::as_str).chain([""]).collect();
    let trim = |token: &String| match token.trim_ascii() {
        bare if taken.contains(bare) => token.clone(),
        bare => bare.into(),
    };
    tokens.iter().map(trim).collect()
}

impl Tokens {
    /// The tokens of the embedding called `table`, which has this many `rows`.
    pub fn read(file: File, table: &str, rows: usize) -> Result<Self, ImportFault> {
        let spellings = if file.has_extension("json") {
            let json = file.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file.bytes);
            file.listed(serde_json::from_slice(json).map_err(|error| file.unreadable(error))?)?
        } else {
            file.lines(rows)?
        };
        let spellings = trimmed(&spellings);
        let (file, tokens) = (file.name.to_owned(), spellings.len());
        if tokens != rows {
            return Err(ImportFault::VocabularyRows { file, tokens, table: table.into(), rows });
        }
        let mut seen = HashSet::new();
        match spellings.iter().find(|token| !seen.insert(*token)) {
            Some(token) => Err(ImportFault::TokenTwice { file, token: token.clone() }),
            None => Ok(Self { file, spellings }),
        }
    }

    /// It is written as `<eos>` or `[EOS]` in any case, or as `EOS`. A bare `end` is a word.
    pub fn find(&self, Special(names): Special) -> Option<u32> {
        let position = |is_it: &dyn Fn(&str) -> bool| self.spellings.iter().position(|t| is_it(t));
        let in_brackets = |name: &&str| {
            let written = [format!("<{name}>"), format!("[{name}]")];
            position(&|token| written.iter().any(|each| token.eq_ignore_ascii_case(each)))
        };
        let bare = |name: &&str| position(&|token| name.len() == 3 && token == name.to_uppercase());
        let found = names.iter().find_map(in_brackets).or_else(|| names.iter().find_map(bare));
        found.map(|id| id as u32)
    }

    pub fn required(&self, special: Special) -> Result<u32, ImportFault> {
        let token = format!("<{}>", special.0[0]);
        self.find(special).ok_or(ImportFault::NoSpecialToken { file: self.file.clone(), token })
    }
}
