//! `unrolled evaluate`: BLEU on a file of pairs.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::read::MultiGzDecoder;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::{Search, translate};
use crate::Translator;
use crate::text::bleu::Bleu;
use crate::text::pairs::{self, Corpus, Separator, TableLayout};

/// How many source lengths, in words between spaces, share a band.
const BAND: usize = 5;

#[derive(clap::Args)]
pub struct Options {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Also score each band of five source words
    #[arg(long)]
    by_length: bool,
    /// The source's column and the target's, counted from 1
    #[arg(long, value_name = "S,T", default_value = "1,2", value_parser = columns)]
    columns: (usize, usize),
    /// The first full row names the columns
    #[arg(long)]
    header: bool,
    /// What divides the columns, where the file leaves it in doubt
    #[arg(long)]
    separator: Option<Separator>,
    /// A TSV or CSV file with one pair a row; gzip if its name ends in .gz
    pairs: PathBuf,
}

fn columns(text: &str) -> Result<(usize, usize), &'static str> {
    let index = |column: &str| column.trim().parse::<usize>().ok()?.checked_sub(1);
    let both = text.split_once(',').and_then(|(source, target)| index(source).zip(index(target)));
    both.filter(|(source, target)| source != target)
        .ok_or("give two different columns, such as 2,1")
}

fn read_corpus(path: &Path, layout: TableLayout) -> Result<Corpus> {
    let mut file = std::fs::File::open(path)?;
    let mut bytes = vec![];
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
        MultiGzDecoder::new(file).read_to_end(&mut bytes)?;
    } else {
        file.read_to_end(&mut bytes)?;
    }
    Ok(pairs::read(&bytes, layout)?)
}

pub fn run(translator: &Translator, search: &Search, options: &Options) -> Result<()> {
    let Options { columns, header, separator, .. } = *options;
    let file = options.pairs.display();
    let corpus = read_corpus(&options.pairs, TableLayout { columns, header, separator })
        .with_context(|| file.to_string())?;
    for (reason, lines) in &corpus.skipped {
        let (count, first) = (lines.len(), lines[0]);
        eprintln!("unrolled: {file}: skipped {count} row(s) {reason}, the first at line {first}");
    }
    if let Some(line) = corpus.doubled_quotes {
        eprintln!(
            "unrolled: {file}: line {line} is quoted as a spreadsheet would quote it, but between \
             tabs quotes are ordinary text; if they are not meant, save the table as CSV"
        );
    }
    let first = &corpus.pairs[0];
    if !options.json {
        eprintln!("First pair: {:?} → {:?}", first.source, first.target);
    }
    for pair in &corpus.pairs {
        translator.check(&pair.source).with_context(|| format!("{file}: line {}", pair.line))?;
    }

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} sentences, {eta} left")?;
    let progress = ProgressBar::new(corpus.pairs.len() as u64).with_style(style);
    progress.tick();
    let sources: Vec<&str> = corpus.pairs.iter().map(|pair| pair.source.as_str()).collect();
    let outputs =
        translate::all(translator, &sources, search.beam, |done| progress.inc(done as u64));
    progress.finish_and_clear();

    let mut whole = Bleu::default();
    let mut bands = BTreeMap::<usize, Bleu>::new();
    for (pair, output) in corpus.pairs.iter().zip(outputs) {
        let output = output.with_context(|| format!("{file}: line {}", pair.line))?;
        whole.add(&output, &pair.target);
        if options.by_length {
            let band = pair.source.split_whitespace().count().saturating_sub(1) / BAND;
            bands.entry(band).or_default().add(&output, &pair.target);
        }
    }
    let bands = bands.iter().map(|(band, bleu)| (band * BAND + 1, (band + 1) * BAND, bleu));
    let (score, count, beam) = (whole.score(), whole.pairs(), search.beam);
    let mut out = io::stdout();
    if options.json {
        let skipped: usize = corpus.skipped.values().map(Vec::len).sum();
        let mut report = json!({"bleu": score, "pairs": count, "skipped": skipped, "model": search.model, "beam": beam});
        if options.by_length {
            let band = |(from, to, bleu): (_, _, &Bleu)| json!({"from": from, "to": to, "pairs": bleu.pairs(), "bleu": bleu.score()});
            report["by_length"] = bands.map(band).collect();
        }
        return Ok(writeln!(out, "{report}")?);
    }
    writeln!(out, "BLEU {score:.1} ({count} pairs, beam {beam}, lower-cased, 13a)")?;
    for (from, to, bleu) in bands {
        writeln!(
            out,
            "{from:>4} to {to:>3} words: {:>5.1} ({} pairs)",
            bleu.score(),
            bleu.pairs()
        )?;
    }
    Ok(())
}
