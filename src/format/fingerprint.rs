//! A model's fingerprint. Links carry it, so what is hashed must never change.

use safetensors::SafeTensors;
use serde_json::{Value, json};
use xxhash_rust::xxh3::Xxh3;

use crate::Config;

/// The tensors' names and sizes already tell these settings, except `reversed`, which is hashed as
/// one byte. Any other setting is hashed with its key, if it is in use.
pub const UNHASHED: [&str; 10] = [
    "source_vocab",
    "target_vocab",
    "cell",
    "layers",
    "embedding",
    "hidden",
    "bidirectional",
    "context",
    "tied",
    "reversed",
];

pub fn of(config: &Config, tensors: &SafeTensors) -> String {
    let mut tensors = tensors.tensors();
    tensors.sort_by(|(a, _), (b, _)| a.cmp(b));
    let mut hash = Xxh3::new();
    hash.update(&[u8::from(config.reversed)]);
    let Value::Object(mut settings) = json!(config) else {
        unreachable!("a struct is an object in JSON")
    };
    settings.sort_keys();
    for (key, value) in settings.iter().filter(|(key, _)| !UNHASHED.contains(&key.as_str())) {
        hash.update(format!("{key}={value};").as_bytes());
    }
    for (name, tensor) in tensors {
        hash.update(name.as_bytes());
        for &size in tensor.shape() {
            hash.update(&(size as u64).to_le_bytes());
        }
        hash.update(tensor.data());
    }
    format!("{:08x}", hash.digest() >> 32)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_later_option_changes_the_fingerprint_of_the_same_tensors() {
        let bytes = std::fs::read("tests/golden/tiny/gru-attention-bi.safetensors").unwrap();
        let translator = crate::Translator::from_bytes(&bytes).unwrap();
        let tensors = SafeTensors::deserialize(&bytes).unwrap();
        let mut config = json!(translator.info().config);
        let mut seen = BTreeSet::from([translator.info().fingerprint.clone()]);
        for (key, value) in [
            ("score", json!("dot")),
            ("score", json!("general")),
            ("attends", json!("after")),
            ("input_feeding", json!(true)),
            ("copies", json!(true)),
            ("shared", json!(true)),
            ("folds_capitals", json!(true)),
        ] {
            config[key] = value;
            assert!(
                seen.insert(of(&serde_json::from_value(config.clone()).unwrap(), &tensors)),
                "{config}"
            );
        }
    }
}
