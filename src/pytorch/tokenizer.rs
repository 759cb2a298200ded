//! Cutting text as each tutorial does. Students change that code for their own languages, so the
//! vocabulary has a say too.

use regex::Regex;
use serde_json::{Map, Value, json};

use super::Origin;
use crate::text::Specials;

/// A vocabulary's tokens, without the special ones.
struct Words<'a>(Vec<&'a str>);

impl Words<'_> {
    fn matching(&self, pattern: &str) -> usize {
        let pattern = Regex::new(pattern).expect("the patterns are fixed");
        self.0.iter().filter(|word| pattern.is_match(word)).count()
    }

    /// Whether over 1% match. Fewer may be placeholders, such as NUM, or accidents.
    fn often_match(&self, pattern: &str) -> bool {
        100 * self.matching(pattern) > self.0.len()
    }

    /// About as spaCy: words, clitics and punctuation.
    fn spacy_pattern(&self) -> String {
        // spaCy keeps a hyphenated word whole in German, and cuts it up in English.
        let hyphenated = 500 * self.matching(r"[^-]-+[^-]") > self.0.len();
        let word = if hyphenated { r"\w+(?:-\w+)*" } else { r"\w+" };
        format!(r"\w+(?=n't\b)|n't\b|'(?:s|m|d|re|ve|ll)\b|\d+(?:[.,]\d+)+|{word}|\.\.\.|\S")
    }

    /// The official tutorial drops all but letters and a few marks, each of which starts a token.
    /// Its earlier version keeps full stops too.
    fn letters_pattern(&self) -> String {
        let marks = if self.matching(r"^\.") > 0 { ".!?" } else { "!?" };
        format!("[{marks}][a-zA-Z]*|[a-zA-Z]+")
    }

    /// Dive into Deep Learning cuts at spaces, and before each of four marks.
    fn spaces_pattern(&self) -> String {
        let keeps_marks = self.often_match(r"\w[,.!?]$");
        if keeps_marks { r"\S+" } else { r"[,.!?][^\s,.!?]*|[^\s,.!?]+" }.into()
    }
}

/// A Hugging Face `tokenizer.json` of these tokens.
pub fn tokenizer(origin: Origin, tokens: &[String], specials: Specials) -> Value {
    let Specials { unknown, pad, start, end } = specials;
    let is_word = |(id, _): &(u32, &String)| ![unknown, pad, start, end].contains(id);
    let words = Words((0..).zip(tokens).filter(is_word).map(|(_, word)| &word[..]).collect());
    let is_ascii = origin == Origin::Official && !words.often_match("[^a-zA-Z.!?]");
    let pattern = match origin {
        Origin::Bentrevett => words.spacy_pattern(),
        _ if is_ascii => words.letters_pattern(),
        _ => words.spaces_pattern(),
    };

    let mut normalizers = if is_ascii { vec!["NFD", "StripAccents"] } else { vec!["NFC"] };
    normalizers.extend((!words.often_match(r"^\p{Uppercase}")).then_some("Lowercase"));
    let normalizers: Vec<_> = normalizers.into_iter().map(|name| json!({"type": name})).collect();
    let split = |pattern: &str, behavior: &str, invert: bool| json!({"type": "Split", "pattern": {"Regex": pattern}, "behavior": behavior, "invert": invert});
    let mut splits = vec![split(&pattern, "Removed", true)];
    // A vocabulary of single Chinese characters gets them one by one, with or without spaces.
    if words.often_match(r"^\p{Han}$") && !words.often_match(r"\p{Han}{2}") {
        splits.push(split(r"\p{Han}", "Isolated", false));
    }
    let ids: Map<_, _> = tokens.iter().cloned().zip((0..).map(|id: u32| json!(id))).collect();
    json!({
        "version": "1.0",
        "normalizer": {"type": "Sequence", "normalizers": normalizers},
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": splits},
        "model": {"type": "WordLevel", "vocab": ids, "unk_token": tokens[unknown as usize]},
    })
}
