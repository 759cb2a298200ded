//! Writing safetensors files: a model, in the oldest format that can hold it, or any named arrays.

use std::collections::BTreeMap;

use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::{Value, json};

use crate::Config;
use crate::text::Vocabulary;

/// A tensor on the host.
#[derive(Debug, Clone, PartialEq)]
pub struct Array {
    pub shape: Vec<usize>,
    pub values: Vec<f32>,
}

/// By PyTorch's names.
pub type Arrays = BTreeMap<String, Array>;

/// A tensor as a file holds it.
struct Stored {
    name: String,
    dtype: Dtype,
    shape: Vec<usize>,
    bytes: Vec<u8>,
}

impl Stored {
    fn floats(name: String, shape: &[usize], values: &[f32]) -> Self {
        let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        Self { name, dtype: Dtype::F32, shape: shape.to_vec(), bytes }
    }

    /// A matrix as integers, and the factors that take each row's largest integer, 127, back.
    fn int8(name: &str, Array { shape, values }: &Array) -> Vec<Self> {
        let (mut bytes, mut scales) = (Vec::with_capacity(values.len()), vec![]);
        for row in values.chunks(shape[1]) {
            let scale = row.iter().fold(1e-8, |most: f32, value| most.max(value.abs())) / 127.0;
            bytes.extend(row.iter().map(|value| (value / scale).round_ties_even() as i8 as u8));
            scales.push(scale);
        }
        vec![
            Self { name: name.into(), dtype: Dtype::I8, shape: shape.clone(), bytes },
            Self::floats(format!("{name}.scale"), &shape[..1], &scales),
        ]
    }
}

fn file(tensors: Vec<Stored>, metadata: Vec<(&str, String)>) -> Vec<u8> {
    let views = tensors.iter().map(|Stored { name, dtype, shape, bytes }| {
        (name, TensorView::new(*dtype, shape.clone(), bytes).expect("an array fills its shape"))
    });
    let metadata = metadata.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
    safetensors::serialize(views, Some(metadata)).expect("named arrays and text always serialise")
}

pub fn arrays<'a>(
    arrays: impl IntoIterator<Item = (String, &'a Array)>,
    metadata: Vec<(&str, String)>,
) -> Vec<u8> {
    let store = |(name, array): (String, &Array)| Stored::floats(name, &array.shape, &array.values);
    file(arrays.into_iter().map(store).collect(), metadata)
}

/// A model file. A matrix is stored as int8 if `is_int8` says so of its name.
pub fn model(
    config: &Config,
    weights: &Arrays,
    sides: [&Vocabulary; 2],
    card: &Value,
    is_int8: impl Fn(&str) -> bool,
) -> Vec<u8> {
    let [source, target] = sides.map(Vocabulary::to_json);
    let has_one_tokenizer =
        config.format() >= 4 && config.source_framing.is_none() && source == target;
    let mut metadata = vec![
        ("unrolled_format", config.format().to_string()),
        ("config", json!(config).to_string()),
        ("source_tokenizer", source),
        ("card", card.to_string()),
    ];
    if !has_one_tokenizer {
        metadata.push(("target_tokenizer", target));
    }
    let store = |(name, array): (&String, &Array)| match array.shape[..] {
        [_, columns] if columns > 0 && is_int8(name) => Stored::int8(name, array),
        _ => vec![Stored::floats(name.clone(), &array.shape, &array.values)],
    };
    file(weights.iter().flat_map(store).collect(), metadata)
}

/// The tensors of a file as they are stored, and some more as F32.
#[cfg(any(feature = "cli", all(feature = "web", target_arch = "wasm32")))]
pub fn extended(
    stored: &safetensors::SafeTensors,
    more: &Arrays,
    metadata: Vec<(&str, String)>,
) -> Vec<u8> {
    let kept = stored.iter().map(|(name, view)| Stored {
        name: name.into(),
        dtype: view.dtype(),
        shape: view.shape().into(),
        bytes: view.data().into(),
    });
    let more =
        more.iter().map(|(name, array)| Stored::floats(name.clone(), &array.shape, &array.values));
    file(kept.chain(more).collect(), metadata)
}
