//! One model's folder in the cache of Python's `huggingface_hub`. A file lies in `blobs/` under its
//! hash, `snapshots/COMMIT/` links to it under its name, and `refs/main` names the commit to use offline.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::listed::{Listed, is_git_hash};
use crate::cli::files::write_atomically;

pub struct Cache {
    folder: PathBuf,
    locks: PathBuf,
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}

impl Cache {
    pub fn new(root: &Path, model: &str) -> Self {
        let name = format!("models--{}", model.replace('/', "--"));
        Self { folder: root.join(&name), locks: root.join(".locks").join(name) }
    }

    fn snapshot_of(&self, commit: &str) -> PathBuf {
        self.folder.join("snapshots").join(commit)
    }

    /// The folder of the commit that `refs/main` names.
    pub fn snapshot(&self) -> Option<PathBuf> {
        let commit = fs::read_to_string(self.folder.join("refs/main")).ok()?;
        Some(self.snapshot_of(commit.trim()))
            .filter(|folder| is_git_hash(commit.trim()) && folder.is_dir())
    }

    pub fn set_main(&self, commit: &str) -> Result<()> {
        if self.snapshot() == Some(self.snapshot_of(commit)) {
            return Ok(());
        }
        fs::create_dir_all(self.folder.join("refs"))?;
        write_atomically(&self.folder.join("refs/main"), commit.as_bytes())
    }

    /// Where the file is. If it is missing, or is not what the Hub lists, it is replaced.
    /// `download` completes the file at the path that it is given, and returns its blob's name.
    pub fn path(
        &self,
        commit: &str,
        file: &Listed,
        download: impl FnOnce(&Path) -> Result<String>,
    ) -> Result<PathBuf> {
        let (snapshot, blobs) = (self.snapshot_of(commit), self.folder.join("blobs"));
        let link = snapshot.join(&file.name);
        if file.check(&link)?.is_some() {
            return Ok(link);
        }
        for folder in [&self.locks, &blobs, &snapshot] {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        let lock = File::create(self.locks.join(format!("{}.lock", file.oid)))?;
        lock.lock()?;
        // Another run may have brought it while this one waited.
        if file.check(&link)?.is_some() {
            return Ok(link);
        }
        remove(&link)?;

        let mut names =
            blobs.read_dir()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let mut blob = names.find(|name| file.is_named(name));
        if let Some(path) = blob.as_ref().map(|name| blobs.join(name))
            && file.check(&path)?.is_none()
        {
            remove(&path)?;
            blob = None;
        }
        let blob = match blob {
            Some(blob) => blob,
            None => {
                // Python would go on from its own partial file without checking the hash.
                let partial = blobs.join(format!("{}.cli.incomplete", file.oid));
                let blob = download(&partial)?;
                fs::rename(partial, blobs.join(&blob))?;
                blob
            }
        };
        #[cfg(unix)]
        if std::os::unix::fs::symlink(Path::new("../../blobs").join(&blob), &link).is_ok() {
            return Ok(link);
        }
        // Windows and some disks have no links.
        write_atomically(&link, &fs::read(blobs.join(blob))?)?;
        Ok(link)
    }
}
