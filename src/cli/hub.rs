//! A model's files on the Hugging Face Hub, in the cache that Python's `huggingface_hub` uses too.

use std::path::PathBuf;

use anyhow::Result;
use hf_hub::{HFClient, HFError, HFResult};

pub struct Hub(String);

impl Hub {
    pub fn new(name: &str) -> Result<Self> {
        Ok(Self(name.into()))
    }

    fn download(&self, file: &str, is_offline: bool) -> HFResult<PathBuf> {
        let (owner, name) = hf_hub::split_id(&self.0);
        let repo = HFClient::new()?.model(owner, name);
        let download = repo.download_file().filename(file).local_files_only(is_offline).send();
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(download)
    }

    pub fn cached(&self, name: &str) -> Option<PathBuf> {
        self.download(name, true).ok()
    }

    /// The file in the cache, downloaded if need be. `None` means that the model has no such file.
    pub fn fetch(&self, name: &str) -> Result<Option<PathBuf>> {
        match self.download(name, false) {
            Err(HFError::EntryNotFound { .. }) => Ok(None),
            other => Ok(Some(other?)),
        }
    }
}
