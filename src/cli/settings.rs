//! A recipe from a file and from flags. A flag wins over the file, and the file over the default.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::files;
use crate::config::ShapeFlags;
use crate::text::learn::Tokens;
use crate::train::Recipe;

#[derive(clap::Args, serde::Serialize)]
#[command(next_help_heading = "Training")]
pub struct Settings {
    /// A TOML file with any of these settings, and some finer ones
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    pub recipe: Option<PathBuf>,
    /// Passes over the data [default: 10, or 1500 updates if that is more]
    #[arg(long, value_name = "N", conflicts_with = "updates")]
    epochs: Option<usize>,
    /// The run's length in updates
    #[arg(long, value_name = "N")]
    updates: Option<usize>,
    /// [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// What texts are cut into [default: pieces]
    #[arg(long, ignore_case = true)]
    tokens: Option<Tokens>,
    /// The most tokens in each vocabulary [default: it grows with the data, up to 8000]
    #[arg(long, value_name = "N")]
    #[serde(skip)]
    vocab: Option<usize>,
    /// Target tokens in a batch [default: 600]
    #[arg(long, value_name = "N")]
    batch_tokens: Option<usize>,
    /// The peak learning rate [default: 0.005]
    #[arg(long)]
    rate: Option<f32>,
    /// [default: 0.1]
    #[arg(long, value_name = "SHARE")]
    dropout: Option<f32>,
    /// [default: 0.1]
    #[arg(long, value_name = "SHARE")]
    label_smoothing: Option<f32>,
    /// The chance that a step is fed the reference [default: 1]
    #[arg(long, value_name = "RATIO")]
    teacher_forcing: Option<f32>,
    #[command(flatten)]
    model: ShapeFlags,
}

/// Copies what `top` sets over `base`.
fn overlay(base: &mut Value, top: Value) {
    match top {
        Value::Null => {}
        Value::Object(fields) if base.is_object() => {
            fields.into_iter().for_each(|(key, value)| overlay(&mut base[key], value))
        }
        value => *base = value,
    }
}

impl Settings {
    /// The recipe, and whether it was told the size of its embeddings.
    pub fn recipe(&self) -> Result<(Recipe, bool)> {
        let mut all = json!({"model": {}});
        if let Some(path) = &self.recipe {
            let bytes = files::read_up_to(path, 1, "a recipe")?;
            // Read as a recipe first, for messages that name the line.
            toml::from_slice::<Recipe>(&bytes).with_context(|| path.display().to_string())?;
            overlay(&mut all, toml::from_slice(&bytes)?);
        }
        overlay(&mut all, json!(self));
        for fields in ["/model", ""] {
            all.pointer_mut(fields)
                .and_then(Value::as_object_mut)
                .into_iter()
                .for_each(|fields| fields.retain(|_, value| !value.is_null()));
        }
        let sized = all["model"].get("embedding").is_some();
        let mut recipe: Recipe = serde_json::from_value(all)?;
        if self.epochs.or(self.updates).is_some() {
            (recipe.epochs, recipe.updates) = (self.epochs, self.updates);
        }
        recipe.vocab = self.vocab.map(|size| (size, size)).or(recipe.vocab);
        recipe.check()?;
        Ok((recipe, sized))
    }
}
