//! `unrolled import`: the PyTorch tutorial's `Seq2Seq(Encoder, Decoder)` as a model file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use safetensors::{Dtype, SafeTensors};
use serde_json::json;

use super::files;
use crate::format::write::{self, Array, Arrays};
use crate::text::{SPECIALS, Vocabulary};
use crate::train::Shape;
use crate::{CellKind, ContextKind, Translator};

#[derive(clap::Args)]
pub struct Options {
    /// The model's state_dict, as .pt or .safetensors
    weights: PathBuf,
    /// The source's tokens in the order of their ids: one a line, or a list in a .json file
    #[arg(long, value_name = "FILE")]
    source_vocab: PathBuf,
    /// The target's, likewise
    #[arg(long, value_name = "FILE")]
    target_vocab: PathBuf,
    /// The model file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The model was trained on sources read last to first
    #[arg(long)]
    reversed: bool,
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn array(name: &str, is_f32: bool, shape: &[usize], bytes: &[u8]) -> Result<(String, Array)> {
    ensure!(is_f32, "the tensor `{name}` is not float32; call model.float() before saving");
    let values = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    Ok((name.to_owned(), Array { shape: shape.to_vec(), values }))
}

fn read_weights(path: &Path) -> Result<Arrays> {
    if has_extension(path, "safetensors") {
        let bytes = std::fs::read(path)?;
        let stored = SafeTensors::deserialize(&bytes)?;
        return stored
            .iter()
            .map(|(name, view)| array(name, view.dtype() == Dtype::F32, view.shape(), view.data()))
            .collect();
    }
    let stored = pytorch_reader::PytorchReader::new(path)?.into_tensors();
    (stored.iter())
        .map(|(name, tensor)| {
            array(
                name,
                tensor.dtype() == pytorch_reader::DType::F32,
                tensor.shape(),
                &tensor.read()?,
            )
        })
        .collect()
}

fn read_tokens(path: &Path) -> Result<Vec<String>> {
    let text = std::fs::read_to_string(path)?;
    let text = text.trim_start_matches('\u{feff}');
    if has_extension(path, "json") {
        return Ok(serde_json::from_str(text)?);
    }
    // A space can be a token, and an empty line cannot.
    Ok(text.lines().filter(|line| !line.is_empty()).map(String::from).collect())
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
            "it lists {} tokens, but `{table}` has {} rows",
            tokens.len(),
            rows.unwrap_or(&0)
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

/// Lower-cases, and splits about as spaCy does for the tutorial: words, clitics and punctuation.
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
    let tokenizer = json!({
        "version": "1.0",
        "normalizer": {"type": "Sequence", "normalizers": [{"type": "NFC"}, {"type": "Lowercase"}]},
        "pre_tokenizer": {"type": "Split", "pattern": {"Regex": pattern}, "behavior": "Removed", "invert": true},
        "model": {"type": "WordLevel", "vocab": ids, "unk_token": SPECIALS[0]},
    });
    Vocabulary::from_json(&tokenizer.to_string(), tokens.len())
        .map_err(|cause| anyhow!("its tokenizer {cause}"))
}

pub fn run(options: &Options) -> Result<()> {
    let file = options.weights.display();
    let mut weights = read_weights(&options.weights).with_context(|| file.to_string())?;
    let columns = |name: &str| match weights.get(name).map(|array| &array.shape[..]) {
        Some(&[_, columns]) => Ok(columns),
        Some(shape) => bail!("{file}: the tensor `{name}` is {shape:?}, and should be a matrix"),
        None => bail!("{file}: the tensor `{name}` is missing"),
    };
    let shape = Shape {
        cell: CellKind::Lstm,
        layers: (0..)
            .take_while(|layer| weights.keys().any(|name| name.ends_with(&format!("_l{layer}"))))
            .count(),
        embedding: columns("encoder.embedding.weight")?,
        hidden: columns("encoder.rnn.weight_hh_l0")?,
        bidirectional: false,
        context: ContextKind::Initial,
        tied: false,
        reversed: options.reversed,
        ..Shape::default()
    };
    let mut side = |path: &Path, tables: &[&str]| {
        let mut read = || {
            let mut tokens = read_tokens(path)?;
            specials_first(&mut tokens, tables, &mut weights)?;
            tokenizer(&tokens)
        };
        read().with_context(|| path.display().to_string())
    };
    let source = side(&options.source_vocab, &["encoder.embedding.weight"])?;
    let target = side(
        &options.target_vocab,
        &["decoder.embedding.weight", "decoder.fc_out.weight", "decoder.fc_out.bias"],
    )?;

    let parameters: usize = weights.values().map(|array| array.values.len()).sum();
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let card = json!({"name": stem(&options.out), "parameters": parameters, "imported_from": stem(&options.weights)});
    let bytes = write::model(
        &shape.config(source.size(), target.size()),
        &weights,
        [&source, &target],
        &card,
    );
    // Opening it checks every other tensor's name and shape.
    Translator::from_bytes(&bytes).with_context(|| file.to_string())?;
    files::write_atomically(&options.out, &bytes)?;
    eprintln!(
        "Wrote {}: {} LSTM layer(s) of {}, {parameters} parameters.",
        options.out.display(),
        shape.layers,
        shape.hidden
    );
    Ok(())
}
