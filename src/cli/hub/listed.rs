//! A file as the Hub lists it, and the check that a copy is that file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use hf_hub::repository::{FileMetadataInfo, RepoTreeEntry};
use sha1_smol::Sha1;
use sha2::{Digest, Sha256};

pub struct Listed {
    pub name: String,
    pub size: u64,
    pub oid: String,
    kind: Kind,
}

/// What `oid` is.
#[derive(PartialEq)]
enum Kind {
    /// Git's hash of the file.
    Small,
    /// Git's hash of the Git LFS pointer that stands for the file.
    Large,
    /// A mirror's own tag, which cannot be checked.
    Tagged,
}

/// Whether it has the form of a commit's name, or of a file's in Git.
pub fn is_git_hash(text: &str) -> bool {
    text.len() == 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn git_hasher(size: u64) -> Sha1 {
    Sha1::from(format!("blob {size}\0"))
}

fn each_piece(mut file: File, mut take: impl FnMut(&[u8])) -> io::Result<()> {
    let mut buffer = vec![0; 1 << 16];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(()),
            length => take(&buffer[..length]),
        }
    }
}

impl Listed {
    pub fn of(entry: RepoTreeEntry) -> Option<Self> {
        let RepoTreeEntry::File { path: name, size, oid, lfs, .. } = entry else { return None };
        let kind = if lfs.is_some() { Kind::Large } else { Kind::Small };
        is_git_hash(&oid).then_some(Self { name, size, oid, kind })
    }

    pub fn tagged(file: FileMetadataInfo) -> Option<Self> {
        let FileMetadataInfo { filename: name, file_size: size, etag: oid, .. } = file;
        let is_a_name = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
        let is_usable = !oid.is_empty() && oid.chars().all(is_a_name);
        is_usable.then_some(Self { name, size, oid, kind: Kind::Tagged })
    }

    /// The cache names a small file by Git's hash, and a large one by its SHA-256. hf-hub drops that
    /// from the listing, but the pointer holds it, and a pointer can be written in one way only.
    pub fn is_named(&self, blob: &str) -> bool {
        if self.kind != Kind::Large {
            return blob == self.oid;
        }
        let version = "version https://git-lfs.github.com/spec/v1";
        let pointer = format!("{version}\noid sha256:{blob}\nsize {}\n", self.size);
        let mut hasher = git_hasher(pointer.len() as u64);
        hasher.update(pointer.as_bytes());
        hasher.digest().to_string() == self.oid
    }

    /// The name of its blob, if `path` holds this file.
    pub fn check(&self, path: &Path) -> io::Result<Option<String>> {
        if !path.metadata().is_ok_and(|found| found.len() == self.size) {
            return Ok(None);
        }
        let blob = match self.kind {
            Kind::Small => {
                let mut hasher = git_hasher(self.size);
                each_piece(File::open(path)?, |piece| hasher.update(piece))?;
                hasher.digest().to_string()
            }
            Kind::Large => {
                let mut hasher = Sha256::new();
                each_piece(File::open(path)?, |piece| hasher.update(piece))?;
                hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
            }
            Kind::Tagged => self.oid.clone(),
        };
        Ok(self.is_named(&blob).then_some(blob))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_listing_of_t5_small_names_the_blob_that_python_stores() {
        let oid = "bdd2c321076aae50172656713637c3380548c525".into();
        let file = Listed { name: String::new(), size: 242_043_056, oid, kind: Kind::Large };
        let blob = "bd944e5f1b3ad9b70dd9d00010a517059e19265671076b8b0a4a58d9491842bc";
        assert!(file.is_named(blob));
        assert!(!file.is_named(&blob.replace('b', "c")));
    }
}
