//! Reading the files of pairs that `train` and `evaluate` are given.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::text::pairs::file::{MAX_TEXT_BYTES, TOO_MUCH_TEXT, Text};
use crate::text::pairs::{self, Pair, Separator, TableLayout};
use crate::text::{counted, lines};

/// The memory that reading takes at its peak: the text up to twice while it grows, the text without
/// its comments, and the pairs.
const MEMORY_A_BYTE: usize = 5;
const MEMORY_A_LINE: usize = 200;

/// What a file of pairs cannot say about itself.
#[derive(clap::Args)]
pub struct Table {
    /// The source's column and the target's, counted from 1 [default: the first two, unless the first
    /// numbers the rows]
    #[arg(long, value_name = "S,T", value_parser = columns)]
    columns: Option<(usize, usize)>,
    /// The first full row names the columns. Usual names, such as "German, English", need no flag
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

/// The memory that a file's pairs will take. The file is read for this, but none of it is kept.
fn memory_for(path: &Path) -> Result<usize> {
    let mut input = lines::unzipped(&path.to_string_lossy(), File::open(path)?);
    let (mut buffer, mut bytes, mut lines) = (vec![0; 1 << 16], 0, 0);
    // The reading proper names any fault in the file.
    while let Ok(count @ 1..) = input.read(&mut buffer) {
        bytes += count;
        ensure!(bytes <= MAX_TEXT_BYTES, TOO_MUCH_TEXT);
        lines += buffer[..count].iter().filter(|&&byte| byte == b'\n').count();
    }
    Ok(bytes.saturating_mul(MEMORY_A_BYTE).saturating_add(lines.saturating_mul(MEMORY_A_LINE)))
}

/// Refuses files that are over the limit, or too large for the memory that the system will give.
/// A pipe can be read only once, so it meets the limit while it is read.
fn check_size(paths: &[PathBuf]) -> Result<()> {
    let mut needed = 0usize;
    for path in paths.iter().filter(|path| path.is_file()) {
        let name = path.display();
        needed = needed.saturating_add(memory_for(path).with_context(|| name.to_string())?);
        ensure!(
            std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(needed).is_ok(),
            "{name}: its pairs need about {} MiB of memory, which the system does not give; use a \
             part of them",
            needed >> 20
        );
    }
    Ok(())
}

fn texts(paths: &[PathBuf]) -> Result<Vec<Text>> {
    check_size(paths)?;
    let read = |path: &PathBuf| {
        let name = path.display().to_string();
        let contents = File::open(path).with_context(|| name.clone())?;
        Ok(Text::read(name, contents)?)
    };
    paths.iter().map(read).collect()
}

impl Table {
    /// Reads one table or two aligned files, and says on standard error what it understood.
    pub fn pairs(&self, paths: &[PathBuf]) -> Result<Vec<Pair>> {
        Ok(self.readings(paths, false)?.0)
    }

    /// The pairs, and if `literal_too` is set, those of a literal reading, where it finds any.
    pub fn readings(&self, paths: &[PathBuf], literal_too: bool) -> Result<(Vec<Pair>, Vec<Pair>)> {
        let Self { columns, header, separator } = *self;
        let (texts, layout) = (texts(paths)?, TableLayout { columns, header, separator });
        let corpus = pairs::read(&texts, layout)?;
        let name = paths[0].display();
        say!("{name}: {}, starting with", counted(corpus.pairs.len(), "pair"));
        for Pair { source, target, .. } in corpus.pairs.iter().take(2) {
            say!("  {source:?} → {target:?}");
        }
        for remark in &corpus.remarks {
            say!("unrolled: {name}: {remark}");
        }
        let literal = literal_too.then(|| pairs::read_as(&texts, layout, true).ok()).flatten();
        Ok((corpus.pairs, literal.map_or(vec![], |corpus| corpus.pairs)))
    }
}
