//! The tokens that `transformers` finds in a text before it cuts the rest.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Folder;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Added {
    pub content: String,
    pub special: bool,
    pub single_word: bool,
    /// Whether it takes the spaces before it, and those after it.
    pub lstrip: bool,
    pub rstrip: bool,
    /// Whether it is looked for after the text has been normalised.
    pub normalized: bool,
}

impl Added {
    pub fn special(content: impl Into<String>) -> Self {
        Self { content: content.into(), special: true, ..Self::default() }
    }
}

/// By their ids.
#[derive(Clone, Default)]
pub struct AddedTokens(pub BTreeMap<usize, Added>);

/// The special tokens that `tokenizer_config.json` or `special_tokens_map.json` names.
fn named(settings: &Value) -> impl Iterator<Item = &str> {
    let entries = settings.as_object().into_iter().flatten();
    let single = entries.filter(|(key, _)| key.ends_with("_token")).map(|(_, token)| token);
    let listed = settings["additional_special_tokens"].as_array().into_iter().flatten();
    single.chain(listed).filter_map(|token| token.as_str().or(token["content"].as_str()))
}

impl AddedTokens {
    /// Takes in those that a folder lists. `settings` is its `tokenizer_config.json`, and `tokens`
    /// is its vocabulary.
    pub fn read(&mut self, folder: &dyn Folder, settings: &Value, tokens: &[String]) -> Result<()> {
        let mut specials: Vec<String> = named(settings).map(String::from).collect();
        if let Some(listed) = settings.get("added_tokens_decoder") {
            let listed: BTreeMap<usize, Added> =
                serde_json::from_value(listed.clone()).context("tokenizer_config.json")?;
            self.0.extend(listed);
        } else {
            let map = folder.optional_json("special_tokens_map.json")?.unwrap_or_default();
            specials.extend(named(&map).map(String::from));
            let ids: Option<HashMap<String, usize>> = folder.optional_json("added_tokens.json")?;
            for (content, id) in ids.unwrap_or_default() {
                let special = specials.contains(&content);
                let token = Added { content, special, normalized: !special, ..Added::default() };
                self.0.entry(id).or_insert(token);
            }
        }
        specials.iter().for_each(|content| self.add_special(content, tokens));
        Ok(())
    }

    /// It keeps its id if it has one, and otherwise gets the next.
    pub fn add_special(&mut self, content: &str, tokens: &[String]) {
        if !content.is_empty() && self.0.values().all(|token| token.content != content) {
            let id = tokens.iter().position(|token| token == content);
            self.0.insert(id.unwrap_or(self.next_id(tokens.len())), Added::special(content));
        }
    }

    fn next_id(&self, vocabulary: usize) -> usize {
        self.0.keys().next_back().map_or(0, |id| id.saturating_add(1)).max(vocabulary)
    }

    /// Makes a vocabulary of this size and these tokens fill an embedding's `rows`. A token without
    /// a row cannot be read. A row without a token takes part in the softmax, so it gets a name.
    pub fn fit(&mut self, vocabulary: usize, rows: usize) {
        self.0.split_off(&rows);
        for id in vocabulary..rows {
            self.0.entry(id).or_insert_with(|| Added::special(unused(id)));
        }
    }

    /// A vocabulary with these tokens in their places.
    pub fn merged_into(&self, tokens: &[String]) -> Vec<String> {
        let ids: HashMap<_, _> = self.0.iter().map(|(id, token)| (&token.content, *id)).collect();
        let spelling = |id| match self.0.get(&id).map(|token| &token.content).or(tokens.get(id)) {
            Some(text) if ids.get(text).is_none_or(|&found| found == id) => text.clone(),
            _ => unused(id),
        };
        (0..self.next_id(tokens.len())).map(spelling).collect()
    }

    /// As `tokenizer.json` lists them.
    pub fn to_json(&self) -> Value {
        Value::from_iter(self.0.iter().map(|(id, token)| {
            let mut entry = json!(token);
            entry["id"] = json!(id);
            entry
        }))
    }

    pub fn of_json(list: &Value) -> Option<Self> {
        let entry = |token: &Value| {
            Some((usize::deserialize(&token["id"]).ok()?, Added::deserialize(token).ok()?))
        };
        list.as_array()?.iter().map(entry).collect::<Option<_>>().map(Self)
    }
}

fn unused(id: usize) -> String {
    format!("<unused_{id}>")
}
