//! A model's files on the Hugging Face Hub, in the cache that Python's `huggingface_hub` uses too.

use std::cell::OnceCell;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use hf_hub::api::RepoInfo;
use hf_hub::api::sync::{ApiBuilder, ApiError, ApiRepo};
use hf_hub::{Cache, Repo};
use indicatif::{ProgressBar, ProgressStyle};

pub struct Hub {
    repo: Repo,
    api: ApiRepo,
    cache: Cache,
    /// It is asked for only when a file is not in the cache.
    listing: OnceCell<RepoInfo>,
}

impl Hub {
    pub fn new(name: &str) -> Result<Self> {
        let repo = Repo::model(name.into());
        let api = ApiBuilder::from_env().build()?.repo(repo.clone());
        Ok(Self { repo, api, cache: Cache::from_env(), listing: OnceCell::new() })
    }

    pub fn cached(&self, name: &str) -> Option<PathBuf> {
        self.cache.repo(self.repo.clone()).get(name)
    }

    /// The file in the cache, downloaded if need be. `None` means that the model has no such file.
    pub fn fetch(&self, name: &str) -> Result<Option<PathBuf>> {
        if let Some(path) = self.cached(name) {
            return Ok(Some(path));
        }
        let listing = self.listing()?;
        if !listing.siblings.iter().any(|file| file.rfilename == name) {
            return Ok(None);
        }
        self.download(&listing.sha, name)
            .with_context(|| format!("cannot download {name}"))
            .map(Some)
    }

    fn listing(&self) -> Result<&RepoInfo> {
        if let Some(listing) = self.listing.get() {
            return Ok(listing);
        }
        let listing = match self.api.info() {
            Err(ApiError::RequestError(error)) => match *error {
                ureq::Error::Status(status @ (401 | 403 | 404), _) => bail!(
                    "there is no such folder, and the Hugging Face Hub has no such model or does \
                     not give it out (status {status})"
                ),
                error => return Err(error).context("the Hugging Face Hub cannot be reached"),
            },
            outcome => outcome.context("the Hugging Face Hub did not list its files")?,
        };
        Ok(self.listing.get_or_init(|| listing))
    }

    /// hf-hub's own download reads the commit from a request for one byte, and caching proxies leave
    /// it out of their answer to that.
    fn download(&self, commit: &str, name: &str) -> Result<PathBuf> {
        ensure!(commit.chars().all(|c| c.is_ascii_hexdigit()), "`{commit}` is not a commit's hash");
        let mut request = ureq::builder().try_proxy_from_env(true).build().get(&self.api.url(name));
        if let Some(token) = self.cache.token() {
            request = request.set("authorization", &format!("Bearer {token}"));
        }
        let response = request.call()?;
        let size = response.header("content-length").and_then(|size| size.parse().ok());
        let style =
            ProgressStyle::with_template("{msg} {wide_bar} {bytes} of {total_bytes}, {eta}")?;
        let bar = size.map_or_else(ProgressBar::no_length, ProgressBar::new);
        let bar = bar.with_style(style).with_message(name.to_owned());

        let folder = self.cache.path().join(self.repo.folder_name()).join("snapshots").join(commit);
        std::fs::create_dir_all(&folder)?;
        let mut file = AtomicWriteFile::open(folder.join(name))?;
        std::io::copy(&mut bar.wrap_read(response.into_reader()), &mut file)?;
        file.commit()?;
        self.cache.repo(self.repo.clone()).create_ref(commit)?;
        Ok(folder.join(name))
    }
}
