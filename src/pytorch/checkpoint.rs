//! Finding an encoder and a decoder in checkpoints, however they were nested and named.

use std::collections::BTreeSet;

use super::ImportFault;
use crate::format::write::Arrays;
use crate::limits::MAX_MODEL_BYTES;
use crate::pretrained::stored::{self, Contents, Stored, Tensors};

/// What `DataParallel` and `torch.compile` put into names.
const WRAPPERS: [&str; 2] = ["module", "_orig_mod"];
/// What the tutorials call the layer that gives the logits.
pub const OUTPUTS: [&str; 3] = ["out", "fc_out", "dense"];
/// A refusal names at most this many of the layers that it found.
const NAMED: usize = 12;

/// One file's tensors, by the keys that lead to each.
pub struct Checkpoint {
    file: String,
    tensors: Tensors,
}

impl Checkpoint {
    /// Integers, such as an optimiser's counts, are left out.
    pub fn open(file: &str, contents: Contents) -> Result<Self, ImportFault> {
        let stored = stored::open(file, contents).map_err(|error| unreadable(file, error))?;
        let floats = stored.into_iter().filter(|(_, tensor)| tensor.is_float());
        let tensors = floats.map(|(name, tensor)| (without_wrappers(&name), tensor)).collect();
        Ok(Self { file: file.into(), tensors })
    }
}

fn unreadable(file: &str, error: impl ToString) -> ImportFault {
    ImportFault::UnreadableWeights { file: file.into(), detail: error.to_string() }
}

/// The refusal of a model that has tensors of these names.
pub fn unknown<'a>(names: impl Iterator<Item = &'a String>) -> ImportFault {
    let layer = |name: &'a String| name.rsplit_once('.').map_or(&name[..], |(layer, _)| layer);
    let layers: BTreeSet<&str> = names.map(layer).collect();
    let mut found: Vec<_> = layers.iter().take(NAMED).map(|layer| format!("`{layer}`")).collect();
    found.extend((layers.len() > NAMED).then(|| "…".into()));
    let found = if found.is_empty() { "no tensors".into() } else { found.join(", ") };
    ImportFault::UnknownModel { found }
}

/// A module with an `embedding`: which file it is in, and what stands before its names there.
struct Half {
    file: usize,
    prefix: String,
    is_decoder: bool,
}

impl Half {
    /// What stands before the name of the module itself.
    fn parent(&self) -> &str {
        let own = self.prefix.trim_end_matches('.').rfind('.');
        own.map_or("", |dot| &self.prefix[..=dot])
    }
}

fn without_wrappers(name: &str) -> String {
    name.split('.').filter(|key| !WRAPPERS.contains(key)).collect::<Vec<_>>().join(".")
}

fn halves(file: usize, tensors: &Tensors) -> impl Iterator<Item = Half> {
    let prefixes = tensors.keys().filter_map(|name| name.strip_suffix("embedding.weight"));
    prefixes.filter(|prefix| prefix.is_empty() || prefix.ends_with('.')).map(move |prefix| {
        let has = |output: &&str| tensors.contains_key(&format!("{prefix}{output}.weight"));
        Half { file, prefix: prefix.into(), is_decoder: OUTPUTS.iter().any(has) }
    })
}

/// The model's tensors, as `encoder.…` and `decoder.…`. A layer that stands beside those two
/// keeps its name, and the rest of a checkpoint is left out.
pub fn model(checkpoints: Vec<Checkpoint>) -> Result<Arrays, ImportFault> {
    let (file_names, files): (Vec<_>, Vec<_>) =
        checkpoints.into_iter().map(|Checkpoint { file, tensors }| (file, tensors)).unzip();
    let found = files.iter().enumerate().flat_map(|(file, tensors)| halves(file, tensors));
    let (decoders, encoders): (Vec<_>, Vec<_>) = found.partition(|half| half.is_decoder);
    let names = || files.iter().flat_map(Tensors::keys);
    let is_recurrent = names().any(|name| name.ends_with(".weight_hh_l0"));
    let (encoder, decoder) = match (&encoders[..], &decoders[..]) {
        _ if names().any(|name| stored::is_of_lora(name)) => return Err(ImportFault::LoraAdapter),
        _ if !is_recurrent => return Err(unknown(names())),
        ([encoder], [decoder]) => (encoder, decoder),
        ([], [_]) => return Err(ImportFault::NoEncoder),
        ([only], []) if names().all(|name| name.starts_with(&only.prefix)) => {
            return Err(ImportFault::NoDecoder);
        }
        (_, [_, _, ..]) => {
            let prefixes = decoders.iter().map(|half| half.parent().into()).collect();
            return Err(ImportFault::SeveralModels { prefixes });
        }
        _ => return Err(unknown(names())),
    };
    let place = |file: usize, name: &str| {
        let sides = [(encoder, "encoder."), (decoder, "decoder.")];
        let mut here = sides.iter().filter(|(half, _)| half.file == file);
        let inside = |(half, side): &(&Half, &str)| {
            Some((half.prefix.len(), format!("{side}{}", name.strip_prefix(&half.prefix)?)))
        };
        let beside = |(half, _): &(&Half, &str)| name.strip_prefix(half.parent()).map(String::from);
        (here.clone().filter_map(inside).max().map(|(_, name)| name))
            .or_else(|| here.find_map(beside).filter(|name| name.ends_with(".weight")))
    };
    let placed = files.into_iter().enumerate().flat_map(|(file, tensors)| {
        tensors
            .into_iter()
            .filter_map(move |(name, tensor)| Some((file, place(file, &name)?, tensor)))
    });
    let placed: Vec<_> = placed.collect();
    check_size(placed.iter().map(|(.., tensor)| tensor.count()).sum())?;
    let read = |(file, name, tensor): (usize, String, Stored)| {
        let array = tensor.read(&name).map_err(|error| unreadable(&file_names[file], error))?;
        Ok((name, array))
    };
    placed.into_iter().map(read).collect()
}

/// Each of a model's numbers is kept in four bytes.
fn check_size(numbers: f64) -> Result<(), ImportFault> {
    let (mib, limit) =
        ((4.0 * numbers / f64::from(1 << 20)).ceil() as usize, MAX_MODEL_BYTES >> 20);
    if mib > limit { Err(ImportFault::WeightsTooLarge { mib, limit }) } else { Ok(()) }
}
