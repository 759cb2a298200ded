//! A saved model's tensors, on their way to Unrolled's names.

use anyhow::{Context, Result, bail};

use super::stored::{self, Contents, Tensors};
use super::weights::{OUTPUT, SOURCE_EMBEDDING, TARGET_EMBEDDING};
use crate::Config;
use crate::format::write::{Array, Arrays};

pub fn read(tensors: Tensors) -> Result<Arrays> {
    tensors
        .into_iter()
        .map(|(name, tensor)| tensor.read(&name).map(|array| (name, array)))
        .collect()
}

pub fn of_safetensors(bytes: &[u8], is_wanted: impl Fn(&str) -> bool) -> Result<Arrays> {
    let mut tensors = stored::of_safetensors(Contents::Bytes(bytes.into()))?;
    tensors.retain(|name, _| is_wanted(name));
    read(tensors)
}

pub struct Renaming {
    pub theirs: Arrays,
    pub ours: Arrays,
}

impl Renaming {
    pub fn new(theirs: Arrays) -> Self {
        Self { theirs, ours: Arrays::new() }
    }

    pub fn take(&mut self, name: &str) -> Result<Array> {
        self.theirs.remove(name).with_context(|| format!("the tensor `{name}` is missing"))
    }

    pub fn tensor(&mut self, from: &str, to: &str) -> Result<&mut Array> {
        let array = self.take(from)?;
        Ok(self.ours.entry(to.into()).or_insert(array))
    }

    /// A layer's `weight`, and its `bias` if it has one.
    pub fn layer(&mut self, from: &str, to: &str) -> Result<()> {
        if let Some(bias) = self.theirs.remove(&format!("{from}.bias")) {
            self.ours.insert(format!("{to}.bias"), bias);
        }
        self.tensor(&format!("{from}.weight"), &format!("{to}.weight")).map(drop)
    }

    /// The two embeddings and the output layer. Those that are equal are kept once.
    pub fn embeddings(&mut self, config: &mut Config) -> Result<()> {
        let target = self.take(TARGET_EMBEDDING)?;
        for (name, is_same) in [(SOURCE_EMBEDDING, &mut config.shared), (OUTPUT, &mut config.tied)]
        {
            let own = self.theirs.remove(name).filter(|own| *own != target);
            *is_same = own.is_none();
            self.ours.extend(own.map(|own| (name.into(), own)));
        }
        self.ours.insert(TARGET_EMBEDDING.into(), target);
        Ok(())
    }

    /// A tensor that is left over belongs to a part that Unrolled would not compute.
    pub fn finish(self) -> Result<Arrays> {
        match self.theirs.keys().next() {
            Some(name) => bail!("Unrolled has no place for its tensor `{name}`"),
            None => Ok(self.ours),
        }
    }
}
