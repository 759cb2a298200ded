//! The engine as the page's worker sees it. No other module names the browser's crates.

#[cfg(feature = "train")]
mod training;

use burn::tensor::Device;
use js_sys::Float32Array;
use serde::{Serialize, Serializer};
use wasm_bindgen::prelude::*;

use crate::query::Query;
use crate::trace::Values;
use crate::{Run, Translator};

unsafe extern "C" {
    fn __wasm_call_ctors();
}

/// Runs once, when the module is instantiated.
pub fn start() {
    // Unless the module calls them itself, the linker runs the static constructors again on every
    // exported call, which triples the time of a step when WebGPU is linked.
    // SAFETY: this is the first code to run, and it runs once.
    unsafe { __wasm_call_ctors() };
    console_error_panic_hook::set_once();
}

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_wasm_bindgen::preserve::serialize(&Float32Array::from(&self[..]), serializer)
    }
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// The device that this bundle computes on.
#[wasm_bindgen]
pub struct Engine(Device);

#[wasm_bindgen]
impl Engine {
    pub async fn start() -> Result<Engine, JsError> {
        #[cfg(feature = "webgpu")]
        return Ok(Self(Device::wgpu_options().init_async().await?));
        #[cfg(not(feature = "webgpu"))]
        Ok(Self(Device::flex()))
    }

    pub fn open(&self, bytes: &[u8]) -> Result<Model, JsError> {
        Ok(Model(Translator::on_device(bytes, &self.0)?))
    }
}

#[wasm_bindgen]
pub struct Model(Translator);

#[wasm_bindgen]
impl Model {
    pub fn info(&self) -> Result<JsValue, JsError> {
        to_js(self.0.info())
    }

    pub fn run(&self, spec: JsValue) -> Result<Job, JsError> {
        Ok(Job(self.0.run(serde_wasm_bindgen::from_value(spec)?)?))
    }

    pub async fn answer(&self, query: JsValue) -> Result<JsValue, JsError> {
        to_js(&serde_wasm_bindgen::from_value::<Query>(query)?.answer(&self.0).await?)
    }
}

#[wasm_bindgen]
pub struct Job(Run);

#[wasm_bindgen]
impl Job {
    /// The next event, or `null` after the last.
    pub async fn next(&mut self) -> Result<JsValue, JsError> {
        to_js(&self.0.next().await?)
    }
}
