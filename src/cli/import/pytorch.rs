//! The import of a `state_dict`, from files.

use std::path::PathBuf;

use anyhow::Result;

use super::Options;
use crate::cli::files;
use crate::pretrained::stored::Contents;
use crate::pytorch::{self, Checkpoint, File, Import, Imported};
use crate::text::counted;
use crate::{CellKind, ContextKind};

fn summary(Imported { origin, config, parameters, .. }: &Imported) -> String {
    let cell = match config.cell {
        CellKind::Gru => "GRU",
        CellKind::Lstm => "LSTM",
        _ => "tanh RNN",
    };
    let layers = counted(config.layers, &format!("{cell} layer"));
    let context = match config.context {
        ContextKind::Initial => "no attention",
        ContextKind::Fixed => "one fixed context",
        ContextKind::Attention => "attention",
    };
    let padding = config.framing().length.map_or(String::new(), |length| {
        format!(
            ". Sources are cut off or padded to {length} tokens; --pad-to sets another `num_steps`"
        )
    });
    let hidden = config.hidden;
    format!(
        "{layers} of {hidden}, {parameters} parameters, with {context}, as in {origin}{padding}"
    )
}

/// The model file, and a few words on it.
pub fn convert(options: &Options, vocabularies: [&PathBuf; 2]) -> Result<(Vec<u8>, String)> {
    let open =
        |path: &PathBuf| Checkpoint::open(&path.display().to_string(), Contents::At(path.clone()));
    let import = Import::new(options.weights().map(open).collect::<Result<_, _>>()?)?;
    let names = vocabularies.map(|path| path.display().to_string());
    let contents = [files::read(vocabularies[0])?, files::read(vocabularies[1])?];
    let settings = pytorch::Options {
        card: serde_json::from_value(options.card.of(&options.out))?,
        reversed: Some(options.reversed),
        padded_to: options.pad_to,
    };
    let sides = [0, 1].map(|side| File { name: &names[side], bytes: &contents[side] });
    let imported = import.finish(sides, &settings)?;
    let summary = summary(&imported);
    Ok((imported.bytes, summary))
}
