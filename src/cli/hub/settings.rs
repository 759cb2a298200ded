//! The environment variables of Python's `huggingface_hub`, read as it reads them. hf-hub knows
//! neither the offline mode nor the time limits, and does not find the home folder on Windows.

use std::path::PathBuf;
use std::time::Duration;

pub struct Settings {
    pub cache: PathBuf,
    pub endpoint: String,
    pub token: Option<String>,
    pub is_offline: bool,
    /// How long the Hub may take to list a model's files.
    pub listing: Duration,
    /// How long a download may stand still.
    pub silence: Duration,
}

/// The first of them that is not empty.
fn variable(names: &[&str]) -> Option<String> {
    let mut values =
        names.iter().filter_map(|name| Some(std::env::var(name).ok()?.trim().to_owned()));
    values.find(|value| !value.is_empty())
}

fn is_on(names: &[&str]) -> bool {
    variable(names)
        .is_some_and(|value| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase()))
}

fn home() -> PathBuf {
    std::env::home_dir().unwrap_or_default()
}

fn path(names: &[&str]) -> Option<PathBuf> {
    let path = PathBuf::from(variable(names)?);
    Some(path.strip_prefix("~").map_or_else(|_| path.clone(), |rest| home().join(rest)))
}

fn seconds(name: &str) -> Duration {
    let given = variable(&[name]).and_then(|value| value.parse().ok());
    Duration::from_secs(given.filter(|&seconds| seconds > 0).unwrap_or(10))
}

impl Settings {
    pub fn read() -> Self {
        let caches = path(&["XDG_CACHE_HOME"]).unwrap_or_else(|| home().join(".cache"));
        let folder = path(&["HF_HOME"]).unwrap_or_else(|| caches.join("huggingface"));
        let login = path(&["HF_TOKEN_PATH"]).unwrap_or_else(|| folder.join("token"));
        let token = variable(&["HF_TOKEN"])
            .or_else(|| Some(std::fs::read_to_string(login).ok()?.trim().to_owned()));
        Self {
            cache: path(&["HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"])
                .unwrap_or_else(|| folder.join("hub")),
            endpoint: variable(&["HF_ENDPOINT"]).unwrap_or_else(|| "https://huggingface.co".into()),
            token: token
                .filter(|token| !token.is_empty() && !is_on(&["HF_HUB_DISABLE_IMPLICIT_TOKEN"])),
            is_offline: is_on(&["HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"]),
            listing: seconds("HF_HUB_ETAG_TIMEOUT"),
            silence: seconds("HF_HUB_DOWNLOAD_TIMEOUT"),
        }
    }
}
