//! The import of a PyTorch model, for the page and the notebook.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::records::from_js;
use crate::fault::Result;
use crate::pytorch::{Checkpoint, File, ImportFault, files};

/// This library sees only the tensors at a file's top level.
fn unpickle(file: File) -> Result<Checkpoint, ImportFault> {
    let nested = || ImportFault::NestedCheckpoint { file: file.name.into() };
    let parsed = anamnesis::parse_pth_bytes(file.bytes.into()).map_err(|_| nested())?;
    let tensors = parsed.tensors().map_err(|_| nested())?;
    if !tensors.iter().any(|tensor| tensor.name.contains('.')) {
        return Err(nested());
    }
    let mut checkpoint = Checkpoint::default();
    for tensor in tensors {
        checkpoint.add(&tensor.name, &tensor.dtype.to_string(), &tensor.shape, &tensor.data);
    }
    Ok(checkpoint)
}

/// The model file that `unrolled import` makes of these weights and two vocabularies, in any order.
#[wasm_bindgen]
pub fn import_pytorch(
    names: Vec<String>,
    contents: Vec<Uint8Array>,
    options: JsValue,
) -> Result<Vec<u8>> {
    let contents: Vec<_> = contents.iter().map(Uint8Array::to_vec).collect();
    let given: Vec<_> =
        names.iter().zip(&contents).map(|(name, bytes)| File { name, bytes }).collect();
    Ok(files::import(&given, unpickle, &from_js(options)?)?.bytes)
}
