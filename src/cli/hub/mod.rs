//! A model's files on the Hugging Face Hub, in the cache that Python's `huggingface_hub` uses too.

mod cache;
mod listed;
mod remote;
mod settings;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use self::cache::Cache;
use self::remote::{Listing, Remote, retried};
use self::settings::Settings;

/// How long the Hub may take to name its newest commit, when the cache has one to use instead.
const PATIENCE: Duration = Duration::from_secs(5);

/// The files of one commit: the newest, or the cached one if the Hub cannot be asked.
pub struct Hub(Source);

enum Source {
    Newest(Box<Newest>),
    Snapshot(PathBuf),
}

struct Newest {
    remote: Remote,
    cache: Cache,
    listing: Listing,
    /// Whether every file that was asked for has arrived. `None` until the first is asked for.
    is_complete: Cell<Option<bool>>,
}

/// A name can come from a model's own index, and must not lead out of its folder.
fn is_at_the_top(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|last| last == name)
}

fn file_in(snapshot: &Path, name: &str) -> Option<PathBuf> {
    Some(snapshot.join(name)).filter(|path| is_at_the_top(name) && path.is_file())
}

/// A file that the cache has. The Hub is not asked.
pub fn in_cache(model: &str, name: &str) -> Option<PathBuf> {
    file_in(&Cache::new(&Settings::read().cache, model).snapshot()?, name)
}

impl Hub {
    pub fn new(model: &str) -> Result<Self> {
        let settings = Settings::read();
        let cache = Cache::new(&settings.cache, model);
        let snapshot = cache.snapshot();
        let newest = || {
            ensure!(!settings.is_offline, "HF_HUB_OFFLINE forbids asking the Hugging Face Hub");
            let remote = Remote::new(&settings, model)?;
            let listing = match snapshot {
                Some(_) => remote.list(settings.listing.min(PATIENCE))?,
                None => retried(|| remote.list(settings.listing), || 0)?,
            };
            Ok(Newest { remote, cache, listing, is_complete: Cell::new(None) })
        };
        match (newest(), snapshot) {
            (Ok(newest), _) => Ok(Self(Source::Newest(newest.into()))),
            (Err(error), Some(snapshot)) => {
                say!("Using only the cached files of {model}, since {error:#}.");
                Ok(Self(Source::Snapshot(snapshot)))
            }
            (Err(error), None) => bail!("it is not on this machine, and {error:#}"),
        }
    }

    /// The file in the cache, downloaded if need be. `None` means that the model has no such file.
    pub fn fetch(&self, name: &str) -> Result<Option<PathBuf>> {
        match &self.0 {
            Source::Snapshot(snapshot) => Ok(file_in(snapshot, name)),
            Source::Newest(newest) => {
                let is_listed = newest.listing.names.iter().any(|listed| listed == name);
                if !is_listed || !is_at_the_top(name) {
                    return Ok(None);
                }
                let path = newest.fetch(name);
                newest.is_complete.update(|so_far| Some(so_far.unwrap_or(true) && path.is_ok()));
                path.map(Some)
            }
        }
    }
}

impl Newest {
    fn fetch(&self, name: &str) -> Result<PathBuf> {
        let Listing { commit, files, .. } = &self.listing;
        let file = match files.iter().find(|file| file.name == name) {
            Some(file) => file,
            None => &self.remote.describe(commit, name)?,
        };
        self.cache.path(commit, file, |partial| self.remote.download(commit, file, partial))
    }
}

/// Only now does this commit become the one to use offline, so an update that breaks off leaves the
/// last one usable.
impl Drop for Newest {
    fn drop(&mut self) {
        if self.is_complete.get() == Some(true)
            && let Err(error) = self.cache.set_main(&self.listing.commit)
        {
            say!("The download cannot be kept for use offline: {error}.");
        }
    }
}
