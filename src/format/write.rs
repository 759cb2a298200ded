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

pub fn arrays<'a>(
    arrays: impl IntoIterator<Item = (String, &'a Array)>,
    metadata: Vec<(&str, String)>,
) -> Vec<u8> {
    let bytes = |array: &Array| {
        array.values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>()
    };
    let held: Vec<_> =
        arrays.into_iter().map(|(name, array)| (name, array.shape.clone(), bytes(array))).collect();
    let views = held.iter().map(|(name, shape, bytes)| {
        (name, TensorView::new(Dtype::F32, shape.clone(), bytes).expect("an array fills its shape"))
    });
    let metadata = metadata.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
    safetensors::serialize(views, Some(metadata)).expect("named arrays and text always serialise")
}

pub fn model(
    config: &Config,
    weights: &Arrays,
    [source, target]: [&Vocabulary; 2],
    card: &Value,
) -> Vec<u8> {
    let metadata = vec![
        ("unrolled_format", config.format().to_string()),
        ("config", json!(config).to_string()),
        ("source_tokenizer", source.to_json()),
        ("target_tokenizer", target.to_json()),
        ("card", card.to_string()),
    ];
    arrays(weights.iter().map(|(name, array)| (name.clone(), array)), metadata)
}
