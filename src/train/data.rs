//! Pairs as tokens: the vocabularies, what is trained on, and what is held out.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::{Recipe, random};
use crate::fault::{RecipeFault, Result, SpecFault};
use crate::model::SourceKind;
use crate::source::TextReader;
use crate::text::learn::{Normalization, Tokens, learn};
use crate::text::{Cleaned, Piece, SPECIALS, Vocabulary, ids};

/// Without pairs to validate on, a tenth of the sources are held out, and at most this many.
const HELD_OUT: usize = 200;

/// A source and its target.
pub type TextPair = (String, String);

/// Both sides run from `<sos>` to `<eos>`.
#[derive(Debug, Clone)]
pub struct Example {
    pub source: Vec<u32>,
    pub target: Vec<u32>,
}

pub struct Data {
    pub source: TextReader,
    pub target: Arc<Vocabulary>,
    pub examples: Vec<Example>,
    pub held_out: Vec<(TextPair, Example)>,
    /// How many pairs had a side that was too long, or had no token.
    pub left_out: usize,
}

/// Splits off the held-out pairs. Other pairs with the same source are left out of training too.
fn hold_out(mut pairs: Vec<TextPair>, seed: u32) -> (Vec<TextPair>, Vec<TextPair>) {
    random(seed, [0; 3]).shuffle(&mut pairs);
    let wanted = (pairs.len() / 10).clamp(1, HELD_OUT);
    let mut sources = HashSet::new();
    let (mut training, mut held_out) = (vec![], vec![]);
    for pair in pairs {
        let source = pair.0.to_lowercase();
        if sources.len() < wanted && sources.insert(source.clone()) {
            held_out.push(pair);
        } else if !sources.contains(&source) {
            training.push(pair);
        }
    }
    (training, held_out)
}

/// The default size of a vocabulary. A model learns little about a piece that few pairs have. So a
/// small corpus gets few pieces, and one whose words seldom recur, such as codes, stays in characters.
fn usual_size(texts: &[&str], tokens: Tokens) -> usize {
    const MOST: usize = 8000;
    const RECURRING: usize = 5;
    const MERGES_A_WORD: usize = 8;
    if tokens == Tokens::Words {
        return MOST;
    }
    let mut counts = HashMap::<&str, usize>::new();
    texts
        .iter()
        .flat_map(|text| text.split_whitespace())
        .for_each(|word| *counts.entry(word).or_default() += 1);
    let recurring = counts.values().filter(|&&count| count >= RECURRING).count();
    // Before any merge there are the specials, `▁` and the characters.
    let characters: HashSet<char> = counts.keys().flat_map(|word| word.chars()).collect();
    let unmerged = SPECIALS.len() + 1 + characters.len();
    (texts.len() / 10).clamp(100, MOST).min(unmerged + MERGES_A_WORD * recurring)
}

/// The source's and the target's. A model that needs one vocabulary learns it from both sides, and
/// reads its sources as they were written, since it could not copy what it had not read.
fn vocabularies(
    pairs: &[TextPair],
    recipe: &Recipe,
    of_targets: Normalization,
) -> Result<[Arc<Vocabulary>; 2]> {
    let (sources, targets): (Vec<&str>, Vec<&str>) =
        pairs.iter().map(|(source, target)| (&**source, &**target)).unzip();
    let usual = |texts| usual_size(texts, recipe.tokens);
    let sizes = recipe.vocab.unwrap_or_else(|| (usual(&sources), usual(&targets)));
    let from = |texts: &[&str], size, normalization| {
        learn(texts, recipe.tokens, size, normalization).map(Arc::new)
    };
    if recipe.model.config(0, 0).has_one_vocabulary() {
        let both = from(&[&sources[..], &targets].concat(), sizes.0.max(sizes.1), of_targets)?;
        return Ok([both.clone(), both]);
    }
    Ok([from(&sources, sizes.0, Normalization::Source)?, from(&targets, sizes.1, of_targets)?])
}

impl Data {
    pub fn new(
        pairs: Vec<TextPair>,
        valid: Option<Vec<TextPair>>,
        recipe: &Recipe,
    ) -> Result<Self> {
        let clean = |pairs: Vec<TextPair>| {
            pairs.into_iter().map(|(source, target)| (Cleaned::of(&source).text, target)).collect()
        };
        Self::as_written(clean(pairs), valid.map(clean), recipe, Normalization::Target)
    }

    /// The same, without cleaning the sources.
    pub fn as_written(
        pairs: Vec<TextPair>,
        valid: Option<Vec<TextPair>>,
        recipe: &Recipe,
        normalization: Normalization,
    ) -> Result<Self> {
        recipe.check()?;
        let (pairs, valid) = match valid {
            Some(valid) => (pairs, valid),
            None => hold_out(pairs, recipe.seed),
        };
        let [source, target] = vocabularies(&pairs, recipe, normalization)?;
        let architecture = recipe.model.config(source.size(), target.size()).parse()?;
        let SourceKind::Text(reading) = architecture.abilities().source else {
            return Err(SpecFault::NeedsPhoto.into());
        };
        let source = TextReader { vocabulary: source, reading };

        let example = |pair: &TextPair| {
            let side = |pieces: Result<Vec<Piece>>| {
                let tokens = ids(&pieces.ok()?);
                (tokens.len() <= recipe.max_tokens + 2).then_some(tokens)
            };
            Some(Example {
                source: side(source.as_written(&pair.0))?,
                target: side(target.source(&pair.1, false))?,
            })
        };
        let examples: Vec<Example> = pairs.par_iter().filter_map(example).collect();
        let held_out: Vec<_> =
            valid.iter().filter_map(|pair| Some((pair.clone(), example(pair)?))).collect();
        if examples.is_empty() || held_out.is_empty() {
            return Err(RecipeFault::TooFewPairs.into());
        }
        let left_out = pairs.len() + valid.len() - examples.len() - held_out.len();
        Ok(Self { source, target, examples, held_out, left_out })
    }
}
