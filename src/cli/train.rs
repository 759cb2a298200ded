//! `unrolled train`: from pairs to a model file.

#![expect(clippy::disallowed_methods, reason = "the command line has a clock")]

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::checkpoint::Checkpoint;
use super::files::{self, Table};
use super::settings::Settings;
use super::vectors::Vectors;
use crate::train::{Data, Trainer};

/// How often the held-out pairs are scored, over a whole run.
const REPORTS: usize = 10;

#[derive(clap::Args)]
pub struct Options {
    /// A TSV or CSV file of pairs, or two aligned files; gzip if a name ends in .gz
    #[arg(long, value_name = "PAIRS", num_args = 1..=2, required = true)]
    data: Vec<PathBuf>,
    /// The model file to write. A killed run resumes from FILE.checkpoint
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Pairs to validate on [default: up to 200 of the data, held out]
    #[arg(long, value_name = "PAIRS", num_args = 1..=2)]
    valid: Vec<PathBuf>,
    #[command(flatten)]
    table: Table,
    /// word2vec or GloVe text vectors, to start the rows of whole words from
    #[arg(long, value_name = "FILE")]
    embeddings: Option<PathBuf>,
    /// Keep those rows as they are
    #[arg(long, requires = "embeddings")]
    freeze_embeddings: bool,
    /// Seconds between checkpoints
    #[arg(long, value_name = "N", default_value_t = 10)]
    checkpoint_seconds: u64,
    #[command(flatten)]
    settings: Settings,
}

fn prepare(options: &Options) -> Result<Trainer> {
    let (mut recipe, sized) = options.settings.recipe()?;
    let read = |paths: &[PathBuf]| -> Result<Vec<_>> {
        Ok(options.table.pairs(paths)?.into_iter().map(|pair| (pair.source, pair.target)).collect())
    };
    let pairs = read(&options.data)?;
    let valid = (!options.valid.is_empty()).then(|| read(&options.valid)).transpose()?;
    let data = Data::new(pairs, valid, &recipe)?;
    let Some(path) = &options.embeddings else {
        return Ok(Trainer::new(data, recipe)?);
    };
    let vectors = Vectors::read(path, &data).with_context(|| path.display().to_string())?;
    let asked = std::mem::replace(&mut recipe.model.embedding, vectors.size);
    ensure!(
        !sized || asked == vectors.size,
        "{} has vectors of {}, but `embedding` is {asked}",
        path.display(),
        vectors.size
    );
    recipe.check()?;
    let mut trainer = Trainer::new(data, recipe)?;
    vectors.apply(&mut trainer, options.freeze_embeddings);
    Ok(trainer)
}

fn fit(trainer: &mut Trainer, checkpoint: &Checkpoint, between_saves: Duration) -> Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} updates, {msg}, {eta} left")?;
    let progress = ProgressBar::new(trainer.planned as u64)
        .with_style(style)
        .with_position(trainer.made as u64);
    progress.reset_eta();
    let (started, first, mut saved, mut losses) =
        (Instant::now(), trainer.made, Instant::now(), vec![]);
    while trainer.made < trainer.planned {
        let report = trainer.step(false)?;
        losses.push(report.loss);
        progress.set_message(format!("loss {:.3}", report.loss));
        progress.inc(1);
        let (made, planned) = (trainer.made, trainer.planned);
        if made % planned.div_ceil(REPORTS) == 0 || made == planned {
            let scores = trainer.validate()?;
            let loss = losses.iter().sum::<f32>() / losses.len() as f32;
            let left = HumanDuration(
                started.elapsed().mul_f64((planned - made) as f64 / (made - first) as f64),
            );
            let held_out = format!(
                "held-out loss {:.3}, exact {:.1}%, BLEU {:.1}",
                scores.loss,
                100.0 * scores.exact,
                scores.bleu
            );
            progress.suspend(|| {
                eprintln!("update {made}/{planned}: loss {loss:.3}; {held_out}; {left} left")
            });
            losses.clear();
        }
        if saved.elapsed() >= between_saves {
            checkpoint.save(trainer)?;
            saved = Instant::now();
        }
    }
    progress.finish_and_clear();
    eprintln!("Made {} updates in {:.0} s.", trainer.made - first, started.elapsed().as_secs_f64());
    Ok(())
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(!options.out.is_dir(), "{} is a folder; --out names a file", options.out.display());
    let mut trainer = prepare(options)?;
    let facts = trainer.facts();
    eprintln!(
        "Training {} parameters on {} pairs, with {} held out and vocabularies of {} and {}.",
        facts.parameters,
        facts.pairs,
        facts.held_out,
        trainer.config.source_vocab,
        trainer.config.target_vocab,
    );
    if facts.left_out > 0 {
        eprintln!(
            "unrolled: left out {} pair(s) with a side of no tokens, or of over {}",
            facts.left_out, trainer.recipe.max_tokens
        );
    }
    let checkpoint = Checkpoint::beside(&options.out, &trainer);
    checkpoint.resume(&mut trainer)?;
    if trainer.made > 0 {
        eprintln!("Resuming after update {}.", trainer.made);
    }
    // Saved at once, so that a place that cannot be written is found before the work is done.
    checkpoint.save(&trainer)?;

    let outcome = fit(&mut trainer, &checkpoint, Duration::from_secs(options.checkpoint_seconds));
    let name = options.out.file_stem().unwrap_or_default().to_string_lossy();
    let scores = trainer.validate().ok();
    files::write_atomically(&options.out, &trainer.model_file(&name, scores.as_ref()))?;
    eprintln!("Wrote {}.", options.out.display());
    // A run that has diverged would only do so again.
    if outcome.as_ref().err().is_none_or(|error| error.is::<crate::fault::Fault>()) {
        std::fs::remove_file(&checkpoint.path)?;
    }
    outcome
}
