//! What the user says about a model for its card.

use std::path::Path;

use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct Card {
    /// The codes of the languages that the model reads and writes, such as fr,en. The page then
    /// offers example sentences
    #[arg(long, value_name = "FROM,TO", value_parser = languages)]
    pub languages: Option<[String; 2]>,
}

fn languages(text: &str) -> Result<[String; 2], &'static str> {
    let codes: Vec<_> = text.split([',', '-']).map(|code| code.trim().to_lowercase()).collect();
    let is_code = |code: &String| {
        (2..=3).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_lowercase())
    };
    let both = <[String; 2]>::try_from(codes).ok().filter(|codes| codes.iter().all(is_code));
    both.ok_or("give two codes of languages, such as fr,en")
}

impl Card {
    /// The start of the card of the model in this file.
    pub fn of(&self, file: &Path) -> Value {
        let mut card = json!({"name": file.file_stem().unwrap_or_default().to_string_lossy()});
        if let Some(languages) = &self.languages {
            card["languages"] = json!(languages);
        }
        card
    }
}
