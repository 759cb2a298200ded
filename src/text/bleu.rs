//! Corpus BLEU with one reference, as sacreBLEU computes it with `lowercase=True` and its
//! exponential smoothing.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

const ORDERS: usize = 4;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// The rules of mteval-v13a, in their order: symbols stand alone; so do a full stop and a comma,
/// unless between digits; so does a dash after a digit.
static RULES: LazyLock<[(Regex, &str); 4]> = LazyLock::new(|| {
    [
        (r"([{-~\[-` -&(-+:-@/])", " $1 "),
        (r"([^0-9])([.,])", "$1 $2 "),
        (r"([.,])([^0-9])", " $1 $2"),
        (r"([0-9])(-)", "$1 $2 "),
    ]
    .map(|(pattern, spaced)| (regex(pattern), spaced))
});

const ESCAPES: [(&str, &str); 6] = [
    ("<skipped>", ""),
    ("-\n", ""),
    ("&quot;", "\""),
    ("&amp;", "&"),
    ("&lt;", "<"),
    ("&gt;", ">"),
];

/// The characters that stand alone under `zh`. sacreBLEU means its first range to be U+20000 to
/// U+2A6D6, but what it matches is punctuation and symbols, and equal scores need the same.
static ZH_CHARACTER: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        "[\u{2001}-\u{2a6d}\u{2e80}-\u{2fdf}\u{2ff0}-\u{303f}\u{3100}-\u{312f}\u{31a0}-\u{31ef}\
         \u{3200}-\u{4db5}\u{4e00}-\u{9fbb}\u{f900}-\u{fa2d}\u{fa30}-\u{fa6a}\u{fa70}-\u{fad9}\
         \u{fe10}-\u{fe1f}\u{fe30}-\u{fe4f}\u{ff00}-\u{ffef}]",
    )
});

/// How a text is cut into the words that BLEU counts, by sacreBLEU's names.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum BleuTokenizer {
    /// At spaces and punctuation
    #[serde(rename = "13a")]
    #[cfg_attr(feature = "cli", value(name = "13a"))]
    Mteval13a,
    /// Also around each Chinese character
    Zh,
    /// Around every character
    Char,
}

impl BleuTokenizer {
    /// The one that suits the script of most references. `13a` would take a whole sentence of a
    /// script without spaces for one word.
    pub fn for_references<'a>(references: impl Iterator<Item = &'a str> + Clone) -> Self {
        let most_have = |script: &str| {
            let script = regex(script);
            let count = references.clone().filter(|text| script.is_match(text)).count();
            2 * count > references.clone().count()
        };
        if most_have(r"[\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]") {
            Self::Char
        } else if most_have(r"\p{Han}") {
            Self::Zh
        } else {
            Self::Mteval13a
        }
    }

    fn words(self, text: &str) -> Vec<String> {
        let text = text.to_lowercase();
        let prepared = match self {
            Self::Char => {
                return text.split_whitespace().flat_map(str::chars).map(String::from).collect();
            }
            Self::Zh => ZH_CHARACTER.replace_all(text.trim(), " $0 ").into_owned(),
            Self::Mteval13a => {
                format!(
                    " {} ",
                    ESCAPES.iter().fold(text, |text, (from, to)| text.replace(from, to))
                )
            }
        };
        let spaced = (RULES.iter()).fold(prepared, |text, (pattern, spaced)| {
            pattern.replace_all(&text, *spaced).into_owned()
        });
        spaced.split_whitespace().map(String::from).collect()
    }
}

/// The counts of a corpus, from which its score follows.
#[derive(Debug, Clone)]
pub struct Bleu {
    tokenizer: BleuTokenizer,
    matched: [usize; ORDERS],
    proposed: [usize; ORDERS],
    reference_words: usize,
    pairs: usize,
}

impl Bleu {
    pub fn new(tokenizer: BleuTokenizer) -> Self {
        Self {
            tokenizer,
            matched: [0; ORDERS],
            proposed: [0; ORDERS],
            reference_words: 0,
            pairs: 0,
        }
    }

    pub fn add(&mut self, output: &str, reference: &str) {
        let (output, reference) = (self.tokenizer.words(output), self.tokenizer.words(reference));
        self.pairs += 1;
        self.reference_words += reference.len();
        for order in 0..ORDERS {
            let mut unmatched = HashMap::<&[String], usize>::new();
            for gram in reference.windows(order + 1) {
                *unmatched.entry(gram).or_default() += 1;
            }
            for gram in output.windows(order + 1) {
                self.proposed[order] += 1;
                if let Some(left @ 1..) = unmatched.get_mut(gram) {
                    *left -= 1;
                    self.matched[order] += 1;
                }
            }
        }
    }

    #[cfg(feature = "cli")]
    pub fn pairs(&self) -> usize {
        self.pairs
    }

    /// Whether no output is long enough for a 4-gram, which makes the score 0.
    pub fn outputs_are_too_short(&self) -> bool {
        self.proposed.contains(&0)
    }

    /// From 0 to 100.
    pub fn score(&self) -> f64 {
        if self.matched[0] == 0 || self.outputs_are_too_short() {
            return 0.0;
        }
        // The k-th order without a match counts as 1 / 2^k of one.
        let mut smoothed = 1.0;
        let mut log_precisions = 0.0;
        for (&matched, &proposed) in self.matched.iter().zip(&self.proposed) {
            if matched == 0 {
                smoothed /= 2.0;
            }
            let matched = if matched == 0 { smoothed } else { matched as f64 };
            log_precisions += (matched / proposed as f64).ln();
        }
        let log_brevity = (1.0 - self.reference_words as f64 / self.proposed[0] as f64).min(0.0);
        100.0 * (log_brevity + log_precisions / ORDERS as f64).exp()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Deserialize)]
    struct Case {
        why: String,
        tokenize: BleuTokenizer,
        pairs: Vec<(String, String)>,
        bleu: f64,
    }

    #[test]
    fn scores_equal_sacrebleus() {
        let cases: Vec<Case> =
            serde_json::from_str(include_str!("../../tests/golden/bleu.json")).unwrap();
        assert!(!cases.is_empty());
        for case in cases {
            let mut bleu = Bleu::new(case.tokenize);
            for (output, reference) in &case.pairs {
                bleu.add(output, reference);
            }
            assert!((bleu.score() - case.bleu).abs() < 1e-6, "{}: {}", case.why, bleu.score());
        }
    }

    #[test]
    fn the_tokenizer_follows_the_script_of_most_references() {
        for (references, expected) in [
            (["Good morning.", "He wrote 水.", "Доброе утро."], BleuTokenizer::Mteval13a),
            (["我很累。", "Tom在睡觉。", "OK"], BleuTokenizer::Zh),
            (["私は疲れた。", "犬が寝ている。", "了解"], BleuTokenizer::Char),
            (["ฉันเหนื่อย", "หมานอน", "OK"], BleuTokenizer::Char),
        ] {
            assert_eq!(BleuTokenizer::for_references(references.into_iter()), expected);
        }
    }
}
