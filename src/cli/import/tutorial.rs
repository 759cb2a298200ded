//! The PyTorch tutorial's `Seq2Seq(Encoder, Decoder)` as a model file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use safetensors::{Dtype, SafeTensors};
use serde_json::json;

use super::Options;
use crate::format::write::{self, Array, Arrays};
use crate::text::lines::{Line, Lines, MAX_LINE_BYTES};
use crate::text::{SPECIALS, Vocabulary, counted};
use crate::train::Shape;
use crate::{CellKind, ContextKind, Translator};

const SOURCE_EMBEDDING: &str = "encoder.embedding.weight";

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn array(name: &str, is_f32: bool, shape: &[usize], bytes: &[u8]) -> Result<(String, Array)> {
    ensure!(is_f32, "the tensor `{name}` is not float32; call model.float() before saving");
    let values = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    Ok((name.to_owned(), Array { shape: shape.to_vec(), values }))
}

/// What stands before the model's own names: `module.` from `DataParallel`, say, or `state_dict.`
/// in a training checkpoint. Tensors without it, such as an optimiser's, are not the model's.
fn prefix<'a>(names: impl Iterator<Item = &'a str>) -> Result<&'a str> {
    let mut prefixes: Vec<&str> =
        names.filter_map(|name| name.strip_suffix(SOURCE_EMBEDDING)).collect();
    prefixes.sort_unstable();
    ensure!(prefixes.len() <= 1, "it holds several models, under {prefixes:?}; save one alone");
    Ok(prefixes.pop().unwrap_or_default())
}

fn read_weights(path: &Path) -> Result<Arrays> {
    if has_extension(path, "safetensors") {
        let bytes = std::fs::read(path)?;
        let stored = SafeTensors::deserialize(&bytes)?;
        let prefix = prefix(stored.iter().map(|(name, _)| name))?;
        return (stored.iter())
            .filter_map(|(name, view)| Some((name.strip_prefix(prefix)?, view)))
            .map(|(name, view)| array(name, view.dtype() == Dtype::F32, view.shape(), view.data()))
            .collect();
    }
    let stored = pytorch_reader::PytorchReader::new(path)?.into_tensors();
    let prefix = prefix(stored.keys().map(String::as_str))?;
    (stored.iter())
        .filter_map(|(name, tensor)| Some((name.strip_prefix(prefix)?, tensor)))
        .map(|(name, tensor)| {
            let is_f32 = tensor.dtype() == pytorch_reader::DType::F32;
            array(name, is_f32, tensor.shape(), &tensor.read()?)
        })
        .collect()
}

#[derive(serde::Deserialize)]
#[serde(untagged, expecting = "it must be a list of tokens, or a map from each token to its id")]
enum JsonVocabulary {
    Tokens(Vec<String>),
    Ids(HashMap<String, usize>),
}

fn read_tokens(path: &Path) -> Result<Vec<String>> {
    if has_extension(path, "json") {
        let text = std::fs::read_to_string(path)?;
        return match serde_json::from_str(text.trim_start_matches('\u{feff}'))? {
            JsonVocabulary::Tokens(tokens) => Ok(tokens),
            JsonVocabulary::Ids(ids) => {
                let count = ids.len();
                let mut by_id: HashMap<_, _> =
                    ids.into_iter().map(|(token, id)| (id, token)).collect();
                let token =
                    |id| by_id.remove(&id).with_context(|| format!("no token has the id {id}"));
                (0..count).map(token).collect()
            }
        };
    }
    let mut tokens = vec![];
    for (number, line) in (1..).zip(Lines::of_file(std::fs::File::open(path)?, MAX_LINE_BYTES)?) {
        match line? {
            // A space can be a token, and an empty line cannot.
            Line::Text(token) => tokens.extend((!token.is_empty()).then_some(token)),
            Line::NotUtf8 => bail!("line {number} is not UTF-8; save the file as UTF-8 text"),
            Line::TooLong => bail!("line {number} is too long for a token; give one token a line"),
        }
    }
    Ok(tokens)
}

/// Moves the four special tokens to the front, and the rows of the `tables` with them.
fn specials_first(tokens: &mut [String], tables: &[&str], weights: &mut Arrays) -> Result<()> {
    for table in tables {
        let rows = weights
            .get(*table)
            .with_context(|| format!("the tensor `{table}` is missing"))?
            .shape
            .first();
        ensure!(
            rows == Some(&tokens.len()),
            "it lists {}, but `{table}` has {}",
            counted(tokens.len(), "token"),
            counted(rows.copied().unwrap_or(0), "row")
        );
    }
    for (id, special) in SPECIALS.into_iter().enumerate() {
        let found = tokens
            .iter()
            .position(|token| token == special)
            .with_context(|| format!("it has no {special}"))?;
        tokens.swap(id, found);
        for (_, array) in weights.iter_mut().filter(|(name, _)| tables.contains(&name.as_str())) {
            let width = array.values.len() / tokens.len();
            (0..width)
                .for_each(|column| array.values.swap(id * width + column, found * width + column));
        }
    }
    Ok(())
}

/// Splits about as spaCy does for the tutorial: words, clitics and punctuation. Text is lower-cased
/// unless the vocabulary has capitals.
fn tokenizer(tokens: &[String]) -> Result<Vocabulary> {
    let mut ids = HashMap::new();
    for (id, token) in tokens.iter().enumerate() {
        ensure!(ids.insert(token, id).is_none(), "it lists {token:?} twice");
    }
    // spaCy keeps a hyphenated word whole in German, and cuts it up in English.
    let hyphenated = tokens.iter().filter(|token| token.trim_matches('-').contains('-')).count()
        * 500
        > tokens.len();
    let word = if hyphenated { r"\w+(?:-\w+)*" } else { r"\w+" };
    let pattern =
        format!(r"\w+(?=n't\b)|n't\b|'(?:s|m|d|re|ve|ll)\b|\d+(?:[.,]\d+)+|{word}|\.\.\.|\S");
    // A lower-cased vocabulary may still have a few placeholders, such as NUM.
    let capitalised = tokens.iter().filter(|token| token.starts_with(char::is_uppercase)).count();
    let mut normalizers = vec![json!({"type": "NFC"})];
    if 100 * capitalised <= tokens.len() {
        normalizers.push(json!({"type": "Lowercase"}));
    }
    let tokenizer = json!({
        "version": "1.0",
        "normalizer": {"type": "Sequence", "normalizers": normalizers},
        "pre_tokenizer": {"type": "Split", "pattern": {"Regex": pattern}, "behavior": "Removed", "invert": true},
        "model": {"type": "WordLevel", "vocab": ids, "unk_token": SPECIALS[0]},
    });
    Ok(Vocabulary::from_json(&tokenizer.to_string(), tokens.len())?)
}

/// The model's shape, as its tensors give it.
fn shape(weights: &Arrays, reversed: bool) -> Result<Shape> {
    let matrix = |name: &str| match weights.get(name).map(|array| &array.shape[..]) {
        Some(&[rows, columns]) => Ok((rows, columns)),
        Some(shape) => bail!("the tensor `{name}` is {shape:?}, and should be a matrix"),
        None => bail!("the tensor `{name}` is missing"),
    };
    let (_, embedding) = matrix(SOURCE_EMBEDDING)?;
    let (gate_rows, hidden) = matrix("encoder.rnn.weight_hh_l0")?;
    let cell = match gate_rows.checked_div(hidden) {
        Some(1) => CellKind::Rnn,
        Some(3) => CellKind::Gru,
        Some(4) => CellKind::Lstm,
        _ => bail!("`encoder.rnn` is not an RNN, a GRU or an LSTM"),
    };
    Ok(Shape {
        cell,
        layers: (0..)
            .take_while(|layer| weights.keys().any(|name| name.ends_with(&format!("_l{layer}"))))
            .count(),
        embedding,
        hidden,
        bidirectional: false,
        context: ContextKind::Initial,
        tied: false,
        reversed,
        ..Shape::default()
    })
}

/// The model file, and a few words on it.
pub fn convert(options: &Options, [sources, targets]: [&PathBuf; 2]) -> Result<(Vec<u8>, String)> {
    let file = options.model.display();
    let mut weights = read_weights(&options.model).with_context(|| file.to_string())?;
    let shape = shape(&weights, options.reversed).with_context(|| file.to_string())?;
    let mut side = |path: &Path, tables: &[&str]| {
        let mut read = || {
            let mut tokens = read_tokens(path)?;
            specials_first(&mut tokens, tables, &mut weights)?;
            tokenizer(&tokens)
        };
        read().with_context(|| path.display().to_string())
    };
    let source = side(sources, &[SOURCE_EMBEDDING])?;
    let target = side(
        targets,
        &["decoder.embedding.weight", "decoder.fc_out.weight", "decoder.fc_out.bias"],
    )?;

    let parameters: usize = weights.values().map(|array| array.values.len()).sum();
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let card = json!({"name": stem(&options.out), "parameters": parameters, "imported_from": stem(&options.model)});
    let bytes = write::model(
        &shape.config(source.size(), target.size()),
        &weights,
        [&source, &target],
        &card,
        |_| false,
    );
    // Opening it checks every other tensor's name and shape.
    Translator::from_bytes(&bytes).with_context(|| file.to_string())?;
    let cell = match shape.cell {
        CellKind::Gru => "GRU",
        CellKind::Lstm => "LSTM",
        _ => "tanh RNN",
    };
    let layers = counted(shape.layers, &format!("{cell} layer"));
    Ok((bytes, format!("{layers} of {}, {parameters} parameters", shape.hidden)))
}
