//! Reading pairs, and writing files so that none is ever half there.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::text::pairs::{self, File, Pair, Separator, TableLayout};

/// What a file of pairs cannot say about itself.
#[derive(clap::Args)]
pub struct Table {
    /// The source's column and the target's, counted from 1
    #[arg(long, value_name = "S,T", default_value = "1,2", value_parser = columns)]
    columns: (usize, usize),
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
        let file =
            |path: &PathBuf| Ok(File { name: path.display().to_string(), bytes: read(path)? });
        let files = paths.iter().map(file).collect::<Result<Vec<File>>>()?;
        let Self { columns, header, separator } = *self;
        let corpus = pairs::read_files(&files, TableLayout { columns, header, separator })?;
        eprintln!("{}: {} pairs, starting with", files[0].name, corpus.pairs.len());
        for Pair { source, target, .. } in corpus.pairs.iter().take(2) {
            eprintln!("  {source:?} → {target:?}");
        }
        for remark in &corpus.remarks {
            eprintln!("unrolled: {}: {remark}", files[0].name);
        }
        Ok(corpus.pairs)
    }
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        Ok(file.commit()?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
