//! Asks the Hub through hf-hub, and adds time limits, retries and the check of each download.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::mem::ManuallyDrop;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use futures_util::{StreamExt, TryStreamExt};
use hf_hub::{HFClient, HFError, HFRepository, HFResult, RepoTypeModel};
use indicatif::{ProgressBar, ProgressStyle};
use tokio::runtime::Runtime;

use super::listed::{Listed, is_git_hash};
use super::settings::Settings;

const TRIES: u32 = 3;
const PAUSE: Duration = Duration::from_millis(500);
const NOT_THE_HUB: &str = "something else came in its place, such as a network's login page";

/// Asking again would not help.
#[derive(Debug, thiserror::Error)]
#[error(
    "the Hugging Face Hub has no such model or does not give it out (status {0}). A private or \
     gated model needs a token in HF_TOKEN"
)]
struct Refusal(u16);

fn explained(error: HFError) -> anyhow::Error {
    match error {
        HFError::AuthRequired { .. } => Refusal(401).into(),
        HFError::Forbidden { .. } => Refusal(403).into(),
        HFError::RevisionNotFound { .. } | HFError::EntryNotFound { .. } => Refusal(404).into(),
        HFError::Http { context } => anyhow!("status {}", context.status.as_u16()),
        error => {
            let error = anyhow::Error::from(error);
            match error.root_cause() {
                cause if cause.is::<serde_json::Error>() => anyhow!(NOT_THE_HUB),
                cause => anyhow!("{cause}"),
            }
        }
    }
}

/// Tries until several tries in a row have come no further.
pub fn retried<T>(mut attempt: impl FnMut() -> Result<T>, progress: impl Fn() -> u64) -> Result<T> {
    let (mut failures, mut furthest) = (0, progress());
    loop {
        let error = match attempt() {
            Ok(done) => return Ok(done),
            Err(error) => error,
        };
        failures = if progress() > furthest { 0 } else { failures + 1 };
        furthest = furthest.max(progress());
        if error.is::<Refusal>() || error.is::<io::Error>() || failures == TRIES {
            return Err(error);
        }
        std::thread::sleep(PAUSE * failures);
    }
}

/// The newest commit, and its files.
pub struct Listing {
    pub commit: String,
    pub names: Vec<String>,
    /// Some mirrors list no sizes and hashes. Then this is empty.
    pub files: Vec<Listed>,
}

pub struct Remote {
    repo: HFRepository<RepoTypeModel>,
    silence: Duration,
    /// Dropping it would wait for a name server that does not answer.
    runtime: ManuallyDrop<Runtime>,
}

impl Remote {
    pub fn new(settings: &Settings, model: &str) -> Result<Self> {
        let mut client = HFClient::builder().endpoint(&settings.endpoint).retry_max_attempts(0);
        if let Some(token) = &settings.token {
            client = client.token(token);
        }
        let client = client.build().with_context(|| format!("cannot use {}", settings.endpoint))?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (owner, name) = hf_hub::split_id(model);
        let repo = client.model(owner, name);
        Ok(Self { repo, silence: settings.silence, runtime: ManuallyDrop::new(runtime) })
    }

    fn within<T>(&self, limit: Duration, request: impl Future<Output = HFResult<T>>) -> Result<T> {
        let outcome = self.runtime.block_on(async { tokio::time::timeout(limit, request).await });
        outcome.ok().context("no answer in time")?.map_err(explained)
    }

    pub fn list(&self, limit: Duration) -> Result<Listing> {
        let listing = self.within(limit, async {
            let info = self.repo.info().revision("main").send().await?;
            let commit = info.sha.filter(|commit| is_git_hash(commit));
            let commit = commit.ok_or_else(|| HFError::Other(NOT_THE_HUB.into()))?;
            let tree = self.repo.list_tree().revision(commit.clone()).send()?;
            let files: Vec<Listed> = match tree.try_collect::<Vec<_>>().await {
                Err(HFError::Http { context }) if context.status == 404 => vec![],
                entries => entries?.into_iter().filter_map(Listed::of).collect(),
            };
            let names = match files.is_empty() {
                true => info.siblings.into_iter().flatten().map(|file| file.rfilename).collect(),
                false => files.iter().map(|file| file.name.clone()).collect(),
            };
            Ok(Listing { commit, names, files })
        });
        listing.map_err(|error| match error.is::<Refusal>() {
            true => error,
            false => anyhow!("the Hugging Face Hub cannot be reached ({error})"),
        })
    }

    /// A file that the listing only names.
    pub fn describe(&self, commit: &str, name: &str) -> Result<Listed> {
        let ask = || {
            let request = self.repo.get_file_metadata().filepath(name).revision(commit);
            Listed::tagged(self.within(self.silence, request.send())?).context(NOT_THE_HUB)
        };
        retried(ask, || 0).with_context(|| format!("cannot download {name}"))
    }

    /// Completes the file at `path`, which may hold its beginning. Returns its blob's name.
    pub fn download(&self, commit: &str, file: &Listed, path: &Path) -> Result<String> {
        let style =
            ProgressStyle::with_template("{msg} {wide_bar} {bytes} of {total_bytes}, {eta}")?;
        let bar = ProgressBar::new(file.size).with_style(style).with_message(file.name.clone());
        let mut partial = File::options().write(true).create(true).truncate(false).open(path)?;
        let have = || path.metadata().map_or(0, |found| found.len());
        let attempt = || {
            if have() < file.size {
                self.receive(commit, file, &mut partial, &bar)?;
            }
            let blob = file.check(path)?;
            if blob.is_none() {
                partial.set_len(0)?;
            }
            blob.context("its hash is not the one that the Hub lists")
        };
        retried(attempt, have).with_context(|| format!("cannot download {}", file.name))
    }

    fn receive(
        &self,
        commit: &str,
        file: &Listed,
        partial: &mut File,
        bar: &ProgressBar,
    ) -> Result<()> {
        let mut start = partial.seek(SeekFrom::End(0))?;
        let rest = (start > 0).then_some(start..file.size);
        let request = self.repo.download_file_stream().filename(&file.name).revision(commit);
        let (length, mut stream) = self.within(self.silence, request.maybe_range(rest).send())?;
        // Some servers answer a request for the rest with the whole file.
        if length == Some(file.size) {
            partial.set_len(0)?;
            start = partial.seek(SeekFrom::Start(0))?;
        }
        ensure!(length.is_none_or(|length| start + length == file.size), NOT_THE_HUB);
        let mut have = start;
        bar.set_position(have);
        bar.reset_eta();
        while have <= file.size
            && let Some(piece) =
                self.within(self.silence, async { stream.next().await.transpose() })?
        {
            partial.write_all(&piece)?;
            have += piece.len() as u64;
            bar.set_position(have);
        }
        if have != file.size {
            // Without a length, the whole file in place of its rest shows only here.
            partial.set_len(if have > file.size { 0 } else { start })?;
            bail!(NOT_THE_HUB);
        }
        Ok(())
    }
}
