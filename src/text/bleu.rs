//! Corpus BLEU with one reference, as sacreBLEU computes it with `lowercase=True`, its `13a`
//! tokenizer and its exponential smoothing.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

const ORDERS: usize = 4;

/// The rules of mteval-v13a, in their order: symbols stand alone; so do a full stop and a comma,
/// unless between digits; so does a dash after a digit.
static RULES: LazyLock<[(Regex, &str); 4]> = LazyLock::new(|| {
    [
        (r"([{-~\[-` -&(-+:-@/])", " $1 "),
        (r"([^0-9])([.,])", "$1 $2 "),
        (r"([.,])([^0-9])", " $1 $2"),
        (r"([0-9])(-)", "$1 $2 "),
    ]
    .map(|(pattern, spaced)| (Regex::new(pattern).expect("the pattern is valid"), spaced))
});

const ESCAPES: [(&str, &str); 6] = [
    ("<skipped>", ""),
    ("-\n", ""),
    ("&quot;", "\""),
    ("&amp;", "&"),
    ("&lt;", "<"),
    ("&gt;", ">"),
];

fn words(text: &str) -> Vec<String> {
    let plain = ESCAPES.iter().fold(text.to_lowercase(), |text, (from, to)| text.replace(from, to));
    let spaced = RULES.iter().fold(format!(" {plain} "), |text, (pattern, spaced)| {
        pattern.replace_all(&text, *spaced).into_owned()
    });
    spaced.split_whitespace().map(String::from).collect()
}

/// The counts of a corpus, from which its score follows.
#[derive(Debug, Default, Clone)]
pub struct Bleu {
    matched: [usize; ORDERS],
    proposed: [usize; ORDERS],
    reference_words: usize,
    pairs: usize,
}

impl Bleu {
    pub fn add(&mut self, output: &str, reference: &str) {
        let (output, reference) = (words(output), words(reference));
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

    /// From 0 to 100.
    pub fn score(&self) -> f64 {
        if self.matched[0] == 0 || self.proposed.contains(&0) {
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

    #[derive(serde::Deserialize)]
    struct Case {
        why: String,
        pairs: Vec<(String, String)>,
        bleu: f64,
    }

    #[test]
    fn scores_equal_sacrebleus() {
        let cases: Vec<Case> =
            serde_json::from_str(include_str!("../../tests/golden/bleu.json")).unwrap();
        assert!(!cases.is_empty());
        for case in cases {
            let mut bleu = Bleu::default();
            for (output, reference) in &case.pairs {
                bleu.add(output, reference);
            }
            assert!((bleu.score() - case.bleu).abs() < 1e-6, "{}: {}", case.why, bleu.score());
        }
    }
}
