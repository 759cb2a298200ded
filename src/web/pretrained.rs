//! The import of a pretrained model, for the scripts that build the site without Rust.

use anyhow::{Context, Result, anyhow};
use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::format::write::Arrays;
use crate::pretrained::{self, Folder, captioner, tensors};

const WEIGHTS: &str = "model.safetensors";

/// A JavaScript function from a file's name to its bytes, or to `undefined` if there is no such file.
struct Reader(Function);

impl Folder for Reader {
    fn file(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let bytes = self.0.call1(&JsValue::NULL, &name.into());
        let bytes = bytes.map_err(|error| anyhow!("cannot read {name}: {error:?}"))?;
        Ok(bytes.dyn_ref().map(Uint8Array::to_vec))
    }

    fn weights(&self) -> Result<Arrays> {
        let bytes = self.file(WEIGHTS)?.with_context(|| format!("it has no {WEIGHTS}"))?;
        tensors::of_safetensors(&bytes, |_| true).context(WEIGHTS)
    }
}

/// The model file that `unrolled import` makes of the files that `read` gives.
#[wasm_bindgen]
pub fn import_pretrained(read: Function, origin: &str) -> Result<Vec<u8>, JsError> {
    pretrained::convert(&Reader(read), origin, false)
        .map_err(|error| JsError::new(&format!("{error:#}")))
}

/// The name on the Hub of the network that a trained part needs.
#[wasm_bindgen]
pub fn network_for(part: &[u8]) -> Option<String> {
    captioner::needs(part)
}

/// The model file of a trained part and that network's `model.safetensors`.
#[wasm_bindgen]
pub fn join_network(part: &[u8], network: &[u8]) -> Result<Vec<u8>, JsError> {
    captioner::join(part, network).map_err(|error| JsError::new(&format!("{error:#}")))
}
