//! The import of a PyTorch model, for the page and the notebook.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::records::from_js;
use crate::fault::Result;
use crate::pytorch::files;

/// The model file that `unrolled import` makes of these weights and two vocabularies, in any order.
#[wasm_bindgen]
pub fn import_pytorch(
    names: Vec<String>,
    contents: Vec<Uint8Array>,
    options: JsValue,
) -> Result<Vec<u8>> {
    let given = names.into_iter().zip(contents.iter().map(Uint8Array::to_vec));
    Ok(files::import(given.collect(), &from_js(options)?)?.bytes)
}
