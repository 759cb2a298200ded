//! Files that come together with nothing to say which is which, as when they are dropped on the page.

use super::{Checkpoint, File, Import, ImportFault, Imported, Options};
use crate::fault::Result;

const PICKLES: [&str; 5] = ["pt", "pth", "bin", "ckpt", "tar"];
/// Parts of names that tell a source's vocabulary, and a target's.
const SIDES: [&[&str]; 2] = [&["source", "src", "input"], &["target", "trg", "tgt", "output"]];

/// `unpickle` reads the files that `torch.save` wrote.
pub fn import(
    files: &[File],
    unpickle: impl Fn(File) -> Result<Checkpoint, ImportFault>,
    options: &Options,
) -> Result<Imported> {
    let (mut checkpoints, mut vocabularies) = (vec![], vec![]);
    for &file in files {
        if file.has_extension("safetensors") {
            checkpoints.push(Checkpoint::of_safetensors(file.name, file.bytes)?);
        } else if PICKLES.iter().any(|extension| file.has_extension(extension)) {
            checkpoints.push(unpickle(file)?);
        } else {
            vocabularies.push(file);
        }
    }
    let import = Import::new(checkpoints)?;
    let &[first, second] = &vocabularies[..] else {
        return Err(ImportFault::NeedsVocabularies.into());
    };
    let orders = [[first, second], [second, first]];
    let is_named = |order: &[File; 2]| (0..2).any(|side| tells(order[side], side));
    let fits = |order: &[File; 2]| import.tokens(*order).is_ok();
    let order = match (orders.each_ref().map(is_named), orders.each_ref().map(fits)) {
        ([true, false], _) => orders[0],
        ([false, true], _) | (_, [false, true]) => orders[1],
        (_, [true, true]) if first.bytes != second.bytes => {
            let [first, second] = [first, second].map(|file| file.name.into());
            return Err(ImportFault::WhichVocabulary { first, second }.into());
        }
        _ => orders[0],
    };
    import.finish(order, options)
}

fn tells(file: File, side: usize) -> bool {
    SIDES[side].iter().any(|part| file.name.to_lowercase().contains(part))
}
