//! Word vectors in the text format of word2vec or GloVe, as the first rows of the embeddings.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::format::write::Array;
use crate::text::lines::{self, Line, Lines};
use crate::text::{Vocabulary, counted};
use crate::train::{Data, MAX_UNITS, Trainer};

/// Room for a vector of 40,000 numbers.
const MAX_LINE_BYTES: usize = 1 << 20;
/// How many lines the size of the vectors is found from.
const SAMPLE: usize = 50;
const NO_VECTORS: &str = "it holds no vectors; each line must be UTF-8 text with a word and its \
    numbers, divided by spaces. Of binary and compressed files, only .gz is read";

/// The vectors that either vocabulary has a use for.
pub struct Vectors {
    pub size: usize,
    by_word: HashMap<String, Vec<f32>>,
}

/// The tokens that start a word, without their mark. A piece from inside a word is not a word.
fn words(vocabulary: &Vocabulary) -> impl Iterator<Item = (usize, String)> {
    (0..vocabulary.size())
        .filter_map(|id| Some((id, vocabulary.spelling(id as u32).strip_prefix('▁')?.to_owned())))
}

/// A line that is too long or not UTF-8 gives `None`.
fn fields(line: &Line) -> Option<Vec<&str>> {
    let Line::Text(text) = line else { return None };
    Some(text.split_ascii_whitespace().collect())
}

fn number(field: &str) -> Option<f32> {
    field.parse().ok().filter(|value: &f32| value.is_finite())
}

/// The size in word2vec's first line, which follows a count of words.
fn stated_size(line: &Line) -> Option<usize> {
    let [count, size] = fields(line)?[..] else { return None };
    count.parse::<usize>().ok().and(size.parse().ok())
}

/// How many numbers most lines end in. Among sizes that are equally common, the first wins.
fn usual_size(sample: &[Line]) -> Result<usize> {
    let size = |line: &Line| {
        let fields = fields(line).unwrap_or_default();
        fields.iter().skip(1).rev().map_while(|field| number(field)).count()
    };
    let stated = sample.first().and_then(stated_size);
    let rows = sample.iter().skip(usize::from(stated.is_some()));
    let rows = rows.filter(|line| fields(line).is_none_or(|fields| !fields.is_empty()));
    let sizes: Vec<usize> = stated.into_iter().chain(rows.map(size)).collect();
    let count = |size: usize| sizes.iter().filter(|&&each| each == size).count();
    let usual =
        sizes.iter().copied().filter(|&size| size > 0).rev().max_by_key(|&size| count(size));
    usual.filter(|&size| 2 * count(size) >= sizes.len()).context(NO_VECTORS)
}

impl Vectors {
    /// Skips each row that is not one word and its numbers, and says how many there were.
    pub fn read(path: &Path, data: &Data) -> Result<Self> {
        let wanted: HashSet<String> = words(&data.source.vocabulary)
            .chain(words(&data.target))
            .flat_map(|(_, word)| [word.to_lowercase(), word])
            .collect();
        let name = path.display().to_string();
        let contents = lines::unzipped(&name, std::fs::File::open(path)?);
        let mut lines = Lines::of_file(contents, MAX_LINE_BYTES)?;
        let sample = lines.by_ref().take(SAMPLE).collect::<Result<Vec<Line>, _>>()?;
        let mut vectors = Self { size: usual_size(&sample)?, by_word: HashMap::new() };
        ensure!(
            vectors.size <= MAX_UNITS,
            "its vectors have {} numbers, and the limit is {MAX_UNITS}",
            vectors.size
        );
        let header = usize::from(stated_size(&sample[0]).is_some());

        let (mut found, mut skipped, mut first_skipped) = (0, 0, None);
        for (number, line) in (1..).zip(sample.into_iter().map(Ok).chain(lines)).skip(header) {
            match fields(&line?) {
                Some(fields) if fields.is_empty() => {}
                Some(fields) if vectors.add(&fields, &wanted).is_some() => found += 1,
                _ => {
                    skipped += 1;
                    first_skipped.get_or_insert(number);
                }
            }
        }
        ensure!(found > 0, NO_VECTORS);
        if let Some(line) = first_skipped {
            let (rows, numbers) = (counted(skipped, "row"), counted(vectors.size, "number"));
            say!(
                "unrolled: {name}: skipped {rows} without one word and {numbers}, starting at line {line}"
            );
        }
        Ok(vectors)
    }

    /// Keeps a row's vector if its word is wanted. `None` if the row is not a word and its numbers.
    fn add(&mut self, fields: &[&str], wanted: &HashSet<String>) -> Option<()> {
        let (&word, numbers) = fields.split_first().filter(|(_, rest)| rest.len() == self.size)?;
        let lower_case = word.to_lowercase();
        if wanted.contains(&lower_case) {
            let vector: Vec<f32> =
                numbers.iter().map(|field| number(field)).collect::<Option<_>>()?;
            // Files list common words first, so the first spelling also stands for the others.
            self.by_word.entry(lower_case).or_insert_with(|| vector.clone());
            if wanted.contains(word) {
                self.by_word.insert(word.to_owned(), vector);
            }
        }
        Some(())
    }

    /// Copies the vectors in, and says how much of each vocabulary they covered.
    pub fn apply(&self, trainer: &mut Trainer, freeze: bool) {
        let sides = [
            ("source", "encoder", trainer.data.source.vocabulary.clone()),
            ("target", "decoder", trainer.data.target.clone()),
        ];
        for (side, module, vocabulary) in sides {
            let name = format!("{module}.embedding.weight");
            // A shared embedding is stored once, as the decoder's.
            let Some(Array { values: table, .. }) = trainer.weights.get_mut(&name) else {
                continue;
            };
            let mut rows = vec![];
            for (id, word) in words(&vocabulary) {
                if let Some(vector) =
                    self.by_word.get(&word).or_else(|| self.by_word.get(&word.to_lowercase()))
                {
                    table[id * self.size..][..self.size].copy_from_slice(vector);
                    rows.push(id);
                }
            }
            let (covered, all) = (rows.len(), vocabulary.size());
            say!(
                "The vectors cover {covered} of the {all} {side} tokens ({:.1}%).",
                100.0 * covered as f64 / all as f64
            );
            if freeze {
                trainer.optimizer.frozen.insert(name, rows);
            }
        }
    }
}
