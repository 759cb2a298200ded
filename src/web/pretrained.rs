//! The import of a pretrained model, for the scripts that build the site without Rust.

use anyhow::{Context, Result, anyhow};
use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::format::write::Arrays;
use crate::pretrained::{self, Folder, tensors};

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
        tensors::of_safetensors(&bytes).context(WEIGHTS)
    }
}

/// The model file that `unrolled import` makes of the files that `read` gives.
#[wasm_bindgen]
pub fn import_pretrained(read: Function, origin: &str) -> Result<Vec<u8>, JsError> {
    pretrained::convert(&Reader(read), origin, false)
        .map_err(|error| JsError::new(&format!("{error:#}")))
}
