//! The import of a pretrained model, for the scripts that build the site without Rust.

use anyhow::{Result, anyhow};
use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::format::write::Precision;
use crate::pretrained::stored::Contents;
use crate::pretrained::{self, Folder, captioner};

/// A JavaScript function from a file's name to its bytes, or to `undefined` if there is no such file.
struct Reader(Function);

impl Folder for Reader {
    fn find(&self, name: &str) -> Result<Option<Contents>> {
        let bytes = self.0.call1(&JsValue::NULL, &name.into());
        let bytes = bytes.map_err(|error| anyhow!("cannot read {name}: {error:?}"))?;
        Ok(bytes.dyn_ref().map(Uint8Array::to_vec).map(Contents::Bytes))
    }
}

/// The model file that `unrolled import` makes of the files that `read` gives.
#[wasm_bindgen]
pub fn import_pretrained(read: Function, origin: &str, int8: bool) -> Result<Vec<u8>, JsError> {
    let precision = if int8 { Precision::Int8 } else { Precision::Int16 };
    pretrained::convert(&Reader(read), origin, precision)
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
