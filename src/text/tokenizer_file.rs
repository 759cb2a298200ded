//! Opening a Hugging Face `tokenizer.json` that someone else may have written.

use serde::Deserialize;
use serde_json::Value;
use tokenizers::Tokenizer;
use tokenizers::normalizers::Precompiled;

use super::TextFault;
use super::sentencepiece::SentencePiece;

/// The ids that a tokenizer's template puts around every text, such as a language's tag.
#[derive(Default)]
pub struct Tags {
    pub before: Vec<u32>,
    pub after: Vec<u32>,
}

pub fn read(json: &str) -> Result<(Tokenizer, Option<SentencePiece>, Tags), TextFault> {
    let invalid = |detail: String| TextFault::InvalidTokenizer { detail };
    let malformed = |part: &str| TextFault::MalformedTokenizerPart { part: part.into() };
    let mut file: serde_json::Map<String, Value> =
        serde_json::from_str(json).map_err(|error| invalid(error.to_string()))?;
    // The model pads its own batches, refuses a text that is too long, and always cuts a text
    // into the same tokens.
    file.remove("padding");
    file.remove("truncation");
    if let Some(Value::Object(model)) = file.get_mut("model") {
        model.remove("dropout");
    }
    let post_processor = file.remove("post_processor").unwrap_or_default();
    let tags = tags(&post_processor).ok_or_else(|| malformed("post_processor"))?;
    for part in ["normalizer", "pre_tokenizer", "model"] {
        if !file.get(part).is_none_or(is_safe) {
            return Err(malformed(part));
        }
    }
    let mut cutter = None;
    if let Some(model) = file.get_mut("model").filter(|model| model["type"] == "SentencePiece") {
        let read = SentencePiece::deserialize(&*model).map_err(|_| malformed("model"))?;
        *model = cutter.insert(read).lookup();
    }
    let tokenizer = catching_panics(|| Ok(Tokenizer::deserialize(&Value::Object(file))?));
    Ok((tokenizer.map_err(invalid)?, cutter, tags))
}

/// The `tokenizers` crate panics on some malformed files. A browser cannot catch a panic, so
/// `is_safe` refuses the known cases first.
pub fn catching_panics<T>(call: impl FnOnce() -> tokenizers::Result<T>) -> Result<T, String> {
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)) {
        Ok(outcome) => outcome.map_err(|error| error.to_string()),
        Err(_) => Err("the tokenizers library panicked".into()),
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// False for a step, or a sequence of steps, that is known to make the library panic.
fn is_safe(step: &Value) -> bool {
    let lists = ["normalizers", "pretokenizers"];
    lists.iter().flat_map(|list| items(&step[list])).all(is_safe)
        && merges_have_their_prefix(step)
        && match step["type"].as_str() {
            Some("Precompiled") => serde_json::from_str::<Precompiled>(&step.to_string()).is_ok(),
            Some("FixedLength") => step["length"] != 0,
            _ => true,
        }
}

/// The library cuts the length of `continuing_subword_prefix` off each merge's second half.
fn merges_have_their_prefix(model: &Value) -> bool {
    let Some(prefix) = model["continuing_subword_prefix"].as_str() else { return true };
    items(&model["merges"])
        .filter_map(|merge| merge[1].as_str().or_else(|| Some(merge.as_str()?.split_once(' ')?.1)))
        .all(|second| second.is_char_boundary(prefix.len()))
}

/// `None` if the template names a token that it does not define.
fn tags(post_processor: &Value) -> Option<Tags> {
    let mut steps = items(&post_processor["processors"]).chain([post_processor]);
    let Some(template) = steps.find(|step| step["single"].is_array()) else {
        return Some(Tags::default());
    };
    let (mut tags, mut is_after) = (Tags::default(), false);
    for piece in items(&template["single"]) {
        if piece.get("Sequence").is_some() {
            is_after = true;
            continue;
        }
        let name = piece["SpecialToken"]["id"].as_str()?;
        let ids = Vec::<u32>::deserialize(&template["special_tokens"][name]["ids"]).ok()?;
        let side = if is_after { &mut tags.after } else { &mut tags.before };
        side.extend(ids);
    }
    Some(tags)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::text::Vocabulary;

    /// A tokenizer of "a" (4), "b" (5), "ab" (6) and "<2de>" (7), with one part replaced.
    fn with(pointer: &str, value: Value) -> Result<Vocabulary, TextFault> {
        let vocab = json!({
            "<unk>": 0, "<pad>": 1, "<sos>": 2, "<eos>": 3, "a": 4, "b": 5, "ab": 6, "<2de>": 7,
        });
        let mut file = json!({
            "version": "1.0", "truncation": null, "padding": null, "normalizer": null,
            "pre_tokenizer": {"type": "WhitespaceSplit"}, "post_processor": null, "decoder": null,
            "model": {
                "type": "BPE", "dropout": null, "continuing_subword_prefix": null,
                "unk_token": "<unk>", "vocab": vocab, "merges": [["a", "b"]],
            },
        });
        *file.pointer_mut(pointer).unwrap() = value;
        Vocabulary::from_json(&file.to_string(), 8)
    }

    fn ids(vocabulary: &Vocabulary) -> Vec<u32> {
        vocabulary.source("a ab b", false).unwrap().iter().map(|piece| piece.id).collect()
    }

    fn template(pieces: &[&str]) -> Value {
        let piece = |&name: &&str| match name {
            "$A" => json!({"Sequence": {"id": "A", "type_id": 0}}),
            _ => json!({"SpecialToken": {"id": name, "type_id": 0}}),
        };
        let special_tokens = [("<sos>", 2), ("<eos>", 3), ("<2de>", 7), ("<far>", 8)]
            .map(|(name, id)| (name, json!({"id": name, "ids": [id], "tokens": [name]})));
        json!({
            "type": "TemplateProcessing",
            "single": Value::from_iter(pieces.iter().map(piece)),
            "pair": [],
            "special_tokens": Value::from_iter(special_tokens),
        })
    }

    #[test]
    fn a_tokenizers_own_marks_truncation_padding_and_dropout_change_nothing() {
        let marks = template(&["<sos>", "$A", "<eos>"]);
        let bert = json!({"type": "BertProcessing", "cls": ["<sos>", 2], "sep": ["<eos>", 3]});
        let padding = json!({
            "strategy": {"Fixed": 9}, "direction": "Right", "pad_id": 1, "pad_type_id": 0,
            "pad_token": "<pad>",
        });
        for (pointer, value) in [
            ("/post_processor", json!({"type": "Sequence", "processors": [marks]})),
            ("/post_processor", marks),
            ("/post_processor", bert),
            ("/truncation", json!({"max_length": 2, "strategy": "LongestFirst", "stride": 5})),
            ("/padding", padding),
            ("/model/dropout", json!(1.0)),
        ] {
            assert_eq!(ids(&with(pointer, value).unwrap()), [2, 4, 6, 5, 3], "{pointer}");
        }
    }

    #[test]
    fn a_templates_other_tokens_stay_in_the_source() {
        let tagged = with("/post_processor", template(&["<sos>", "<2de>", "$A", "<eos>"])).unwrap();
        assert_eq!(ids(&tagged), [2, 7, 4, 6, 5, 3]);
        assert!(matches!(tagged.source(" ", false), Err(crate::fault::Fault::EmptyText)));
        let outside = with("/post_processor", template(&["$A", "<far>"]));
        assert_eq!(outside.err(), Some(TextFault::MissingTokenId { id: 8 }));
    }

    #[test]
    fn a_part_that_would_panic_is_refused_by_name() {
        let precompiled = json!({"type": "Precompiled", "precompiled_charsmap": null});
        for (pointer, value) in [
            ("/post_processor", template(&["<undefined>", "$A"])),
            ("/normalizer", json!({"type": "Sequence", "normalizers": [precompiled]})),
            ("/pre_tokenizer", json!({"type": "FixedLength", "length": 0})),
            ("/model/continuing_subword_prefix", json!("##")),
        ] {
            let part = pointer.split('/').nth(1).unwrap().into();
            assert_eq!(
                with(pointer, value).err(),
                Some(TextFault::MalformedTokenizerPart { part })
            );
        }
    }

    #[test]
    fn broken_json_is_refused_before_the_library_reads_it() {
        let outcome = Vocabulary::from_json(r#"{"decoder": {"type": "#, 8);
        assert!(
            matches!(outcome, Err(TextFault::InvalidTokenizer { detail }) if detail.contains("EOF"))
        );
    }

    #[test]
    fn a_panic_of_the_library_becomes_an_error() {
        let strip = json!({"type": "Strip", "content": "a", "start": 0, "stop": 2});
        let outcome = with("/decoder", strip).unwrap().decode(&[4]);
        assert!(outcome.unwrap_err().to_string().contains("panicked"));
    }
}
