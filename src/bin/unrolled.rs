//! The command line, with the shipped models compiled in.

macro_rules! shipped {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("../../models/", $name, ".safetensors")))),*]
    };
}

static MODELS: unrolled::cli::Shipped =
    shipped!["de-en-attention", "de-en-fixed", "de-en-plain", "en-de-attention", "zh-en-attention"];

fn main() -> std::process::ExitCode {
    unrolled::cli::main(MODELS)
}
