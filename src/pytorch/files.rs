//! Files that come together with nothing to say which is which, as when they are dropped on the page.

use super::{Checkpoint, File, Import, ImportFault, Imported, Options};
use crate::fault::Result;
use crate::pretrained::stored::Contents;

/// Parts of names that tell a source's vocabulary, and a target's.
const SIDES: [&[&str]; 2] = [&["source", "src", "input"], &["target", "trg", "tgt", "output"]];

/// Each file has its name and its bytes.
pub fn import(files: Vec<(String, Vec<u8>)>, options: &Options) -> Result<Imported> {
    // A vocabulary is text. Every kind of weights has a zero byte near its start.
    let is_weights = |(_, bytes): &(String, Vec<u8>)| {
        !bytes.starts_with(b"\xff\xfe")
            && !bytes.starts_with(b"\xfe\xff")
            && bytes.iter().take(256).any(|&byte| byte == 0)
    };
    let (weights, vocabularies): (Vec<_>, Vec<_>) = files.into_iter().partition(is_weights);
    let open = |(name, bytes): (String, _)| Checkpoint::open(&name, Contents::Bytes(bytes));
    let import = Import::new(weights.into_iter().map(open).collect::<Result<_, _>>()?)?;
    let [first, second] = &vocabularies[..] else {
        return Err(ImportFault::NeedsVocabularies.into());
    };
    let [first, second] = [first, second].map(|(name, bytes)| File { name, bytes });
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
