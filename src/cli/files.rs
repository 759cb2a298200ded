//! Reading pairs, and writing files so that none is ever half there and no input is lost.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::text::counted;
use crate::text::pairs::{self, File, Pair, Separator, TableLayout};

/// What a file of pairs cannot say about itself.
#[derive(clap::Args)]
pub struct Table {
    /// The source's column and the target's, counted from 1 [default: the first two, unless the first
    /// numbers the rows]
    #[arg(long, value_name = "S,T", value_parser = columns)]
    columns: Option<(usize, usize)>,
    /// The first full row names the columns
    #[arg(long)]
    header: bool,
    /// What divides the columns, where the file leaves it in doubt
    #[arg(long)]
    separator: Option<Separator>,
}

fn columns(text: &str) -> Result<(usize, usize), &'static str> {
    let index = |column: &str| column.trim().parse::<usize>().ok()?.checked_sub(1);
    let both = text.split_once(',').and_then(|(source, target)| index(source).zip(index(target)));
    both.filter(|(source, target)| source != target)
        .ok_or("give two different columns, such as 2,1")
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| path.display().to_string())
}

impl Table {
    /// Reads one table or two aligned files, and says on standard error what it understood.
    pub fn pairs(&self, paths: &[PathBuf]) -> Result<Vec<Pair>> {
        let open = |path: &PathBuf| {
            let name = path.display().to_string();
            let contents = std::fs::File::open(path).with_context(|| name.clone())?;
            Ok(File::new(name, contents))
        };
        let files = paths.iter().map(open).collect::<Result<Vec<File>>>()?;
        let Self { columns, header, separator } = *self;
        let corpus = pairs::read_files(files, TableLayout { columns, header, separator })?;
        let name = paths[0].display();
        say!("{name}: {}, starting with", counted(corpus.pairs.len(), "pair"));
        for Pair { source, target, .. } in corpus.pairs.iter().take(2) {
            say!("  {source:?} → {target:?}");
        }
        for remark in &corpus.remarks {
            say!("unrolled: {name}: {remark}");
        }
        Ok(corpus.pairs)
    }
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

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        Ok(file.commit()?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
