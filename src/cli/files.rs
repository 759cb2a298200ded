//! Reading whole files, and writing files so that none is ever half there and no input is lost.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| path.display().to_string())
}

/// Refuses a file of over `mib` MiB: at once if its size is known, and a pipe when it gets there.
pub fn read_up_to(path: &Path, mib: u64, kind: &str) -> Result<Vec<u8>> {
    let read = || {
        let (file, limit, mut bytes) = (File::open(path)?, mib << 20, vec![]);
        let fits = file.metadata()?.len() <= limit
            && file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit;
        ensure!(fits, "it is over the limit of {mib} MiB for {kind}");
        Ok(bytes)
    };
    read().with_context(|| path.display().to_string())
}

/// Refuses an output that would replace one of the `inputs`, under any path or link, or anything
/// but an ordinary file.
pub fn check_output(output: &Path, inputs: &[&PathBuf]) -> Result<()> {
    if !output.exists() {
        return Ok(());
    }
    let name = output.display();
    ensure!(!output.is_dir(), "{name} is a folder; --out names a file");
    ensure!(output.is_file(), "{name} is not an ordinary file; choose another --out");
    // The comparison opens both files, which would disturb a pipe.
    for input in inputs.iter().filter(|input| input.is_file()) {
        ensure!(
            !same_file::is_same_file(input, output).unwrap_or(false),
            "writing {name} would destroy the input {}; choose another --out",
            input.display()
        );
    }
    Ok(())
}

/// Writes beside `path`, and then renames. The temporary name is always the same, so what a killed
/// write has left is replaced by the next one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_added_extension("unrolled-partial");
    let write = || -> Result<()> {
        // A new file, since a link under that name would lead the write elsewhere.
        let _ = fs::remove_file(&partial);
        let mut file = File::create_new(&partial)?;
        if let Ok(old) = path.metadata() {
            // Some file systems have no permissions.
            let _ = file.set_permissions(old.permissions());
        }
        let written = file.write_all(bytes).and_then(|()| file.sync_all());
        let ours = Handle::from_file(file)?;
        let is_ours = Handle::from_path(&partial).is_ok_and(|present| present == ours);
        ensure!(is_ours, "another run is writing it too");
        Ok(written.and_then(|()| fs::rename(&partial, path)).inspect_err(|_| {
            let _ = fs::remove_file(&partial);
        })?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
