//! A saved model's tensors, on their way to Unrolled's names.

use anyhow::{Context, Result, bail};
use burn::tensor::{bf16, f16};
use safetensors::SafeTensors;

use crate::Config;
use crate::format::write::{Array, Arrays};

/// A tensor as 32-bit floats. `kind` is its type, as safetensors spells it.
pub fn floats(name: &str, kind: &str, shape: &[usize], bytes: &[u8]) -> Result<(String, Array)> {
    let halves = bytes.as_chunks().0.iter().copied();
    let values = match kind {
        "F32" => bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect(),
        "F64" => bytes.as_chunks().0.iter().map(|&each| f64::from_le_bytes(each) as f32).collect(),
        "F16" => halves.map(|half| f16::from_le_bytes(half).to_f32()).collect(),
        "BF16" => halves.map(|half| bf16::from_le_bytes(half).to_f32()).collect(),
        _ => bail!("the tensor `{name}` is {kind}, and should be F64, F32, F16 or BF16"),
    };
    Ok((name.to_owned(), Array { shape: shape.to_vec(), values }))
}

pub fn of_safetensors(bytes: &[u8], is_wanted: impl Fn(&str) -> bool) -> Result<Arrays> {
    (SafeTensors::deserialize(bytes)?.iter())
        .filter(|(name, _)| is_wanted(name))
        .map(|(name, view)| floats(name, &view.dtype().to_string(), view.shape(), view.data()))
        .collect()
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

    /// The two embeddings and the output layer, each of which is kept once. A saved model may have
    /// a matrix under any or all of the names that share it. `prefix` is before the first three.
    pub fn embeddings(&mut self, prefix: &str, config: &mut Config) -> Result<()> {
        let [shared, source, target] = ["shared", "encoder.embed_tokens", "decoder.embed_tokens"]
            .map(|name| self.theirs.remove(&format!("{prefix}{name}.weight")));
        let output = self.theirs.remove("lm_head.weight");
        let target = target.or(shared.clone()).or(output.clone()).or(source.clone());
        let target =
            target.with_context(|| format!("the tensor `{prefix}shared.weight` is missing"))?;
        let [source, output] =
            [source.or(shared), output].map(|own| own.filter(|own| *own != target));
        (config.shared, config.tied) = (source.is_none(), output.is_none());
        let named = [
            ("encoder.embedding.weight", source),
            ("decoder.embedding.weight", Some(target)),
            ("decoder.fc_out.weight", output),
        ];
        self.ours.extend(named.into_iter().filter_map(|(name, array)| Some((name.into(), array?))));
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
