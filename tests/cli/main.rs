//! The binary, run in a folder of its own as a user would run it.

mod hub;
mod import;
mod outputs;
mod photos;
mod pretrained;
mod releases;
mod serve;
mod train;
mod translate;
mod whole;

use std::io::Write;
use std::process::Command;

use flate2::write::GzEncoder;
use tempfile::TempDir;

fn command(folder: &TempDir, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_unrolled"));
    command.args(line.split(' ')).current_dir(folder);
    command
}

/// Standard output and standard error together, as `Ok` if the command succeeded.
fn unrolled(folder: &TempDir, line: &str) -> Result<String, String> {
    let output = command(folder, line).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() { Ok(text) } else { Err(text) }
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    std::fs::read(folder.path().join(name)).unwrap()
}

fn write(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) {
    std::fs::write(folder.path().join(name), contents).unwrap();
}

/// A new folder with the files of `original`.
fn copy_of(original: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in std::fs::read_dir(original).unwrap().map(Result::unwrap) {
        if entry.path().is_file() {
            std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
        }
    }
    folder
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(vec![], flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
