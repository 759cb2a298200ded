//! Writes an engine's JavaScript bindings: `unrolled-bindgen ENGINE.wasm FOLDER`.
//!
//! The `wasm-bindgen` command does the same through this library. It also carries a test runner and
//! a web server, which take most of its build time.

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [engine, folder] = &arguments[..] else {
        bail!("usage: unrolled-bindgen ENGINE.wasm FOLDER");
    };
    Bindgen::new()
        .input_path(engine)
        .web(true)?
        .typescript(false)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
