use std::path::Path;

use serde_json::Value;
use unrolled::Translator;

pub fn open(path: impl AsRef<Path>) -> Translator {
    Translator::from_bytes(&std::fs::read(path).unwrap()).unwrap()
}

pub fn shipped(name: &str) -> Translator {
    open(format!("models/{name}.safetensors"))
}

pub fn read_json(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}
