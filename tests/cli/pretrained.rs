//! `unrolled import`, of the models that `transformers` saved.

use pollster::block_on;
use serde_json::{Value, json};
use tempfile::TempDir;
use unrolled::{RunSpec, Translator};

use crate::{command, copy_of, read, unrolled, write};

const MODELS: [&str; 4] = ["marian-gelu", "marian-swish", "t5-gated", "t5-relu"];

fn saved(name: &str) -> TempDir {
    copy_of(&format!("tests/golden/pretrained/{name}"))
}

fn golden(name: &str, ending: &str) -> Vec<u8> {
    std::fs::read(format!("tests/golden/transformer/{name}.{ending}")).unwrap()
}

fn imported(folder: &TempDir, flags: &str) -> Translator {
    unrolled(folder, &format!("import . {flags}--out m.safetensors")).unwrap();
    Translator::from_bytes(&read(folder, "m.safetensors")).unwrap()
}

fn set(folder: &TempDir, key: &str, value: Value) {
    let mut config: Value = serde_json::from_slice(&read(folder, "config.json")).unwrap();
    config[key] = value;
    write(folder, "config.json", config.to_string());
}

#[test]
fn an_import_has_the_golden_weights_and_the_tokens_of_transformers() {
    for name in MODELS {
        let ours = imported(&saved(name), "--f32 ");
        let expected = Translator::from_bytes(&golden(name, "safetensors")).unwrap();
        assert_eq!(ours.info().fingerprint, expected.info().fingerprint, "{name}");
        let record: Value = serde_json::from_slice(&golden(name, "json")).unwrap();
        for (text, ids) in record["tokenized"].as_object().unwrap() {
            let tokens = block_on(ours.trace(RunSpec::new(text))).unwrap().encoding.tokens;
            assert_eq!(
                &Value::from_iter(tokens.iter().map(|token| token.id)),
                ids,
                "{name}: {text:?}"
            );
        }
    }
}

#[test]
fn in_16_or_8_bits_a_model_still_gives_the_output_of_transformers() {
    let precisions = [("", "I16"), ("--int8 ", "I8")];
    for (name, (flag, kind)) in
        MODELS.into_iter().flat_map(|name| precisions.map(|each| (name, each)))
    {
        let folder = saved(name);
        imported(&folder, flag);
        let stored = read(&folder, "m.safetensors");
        assert!(String::from_utf8_lossy(&stored).contains(&format!(r#""dtype":"{kind}""#)));
        let mut trace = command(&folder, "trace --model m.safetensors --prefix");
        let said = trace.args(["the", "cat sleeps"]).output().unwrap().stdout;
        let [ours, record] = [said, golden(name, "json")]
            .map(|json| serde_json::from_slice::<Value>(&json).unwrap());
        let expected = &record["traces"][0];
        assert_eq!(ours["spec"]["text"], expected["text"]);
        assert_eq!(ours["ranking"][0]["ids"], expected["beam"]["1"][0]["tokens"], "{name}");
    }
}

#[test]
fn the_card_keeps_the_licence_the_prefixes_and_the_languages() {
    let folder = saved("t5-relu");
    write(&folder, "README.md", "---\r\ntags:\r\n- tiny\r\nlicense: mit\r\n---\r\nlicense: none");
    let card = imported(&folder, "").info().card.clone();
    assert_eq!((&card["licence"], &card["prefixes"]), (&json!("mit"), &json!(["see: "])));
    let card = imported(&saved("marian-gelu"), "").info().card.clone();
    assert_eq!(
        (&card["languages"], &card["prefixes"]),
        (&json!(["en", "de"]), &json!([">>deu<< "]))
    );
    assert!(card.get("licence").is_none());
}

#[test]
fn a_model_that_cannot_be_imported_is_refused_with_the_cause() {
    for (name, key, value, cause) in [
        ("t5-relu", "model_type", json!("bart"), "its architecture is `bart`"),
        ("t5-relu", "feed_forward_proj", json!("gated-mish"), "its activation is `mish`"),
        ("t5-relu", "d_ff", json!(1 << 24), "the limit is 512 MiB"),
        ("t5-relu", "vocab_size", json!(1u64 << 40), "the limit is 512 MiB"),
        (
            "t5-relu",
            "num_layers",
            json!(3),
            "`encoder.block.2.layer.0.layer_norm.weight` is missing",
        ),
        ("t5-relu", "num_layers", json!(1), "no place for its tensor `encoder.block.1"),
        ("t5-relu", "d_kv", json!(3), "is [8, 8], and should be [6, 8]"),
        ("marian-gelu", "decoder_ffn_dim", json!(9), "its encoder and its decoder differ"),
        ("marian-gelu", "vocab_size", json!(900), "but the model has 900"),
    ] {
        let folder = saved(name);
        set(&folder, key, value);
        let said = unrolled(&folder, "import . --out m").unwrap_err();
        assert!(said.contains(cause), "{said}");
        assert!(!folder.path().join("m").exists());
    }
    let folder = saved("marian-gelu");
    let weights = read(&folder, "model.safetensors");
    for (line, cause) in [
        ("import . --out model.safetensors", "would destroy the input"),
        ("import model.safetensors --out m", "give its folder"),
        ("import ./absent --out m", "no such file or folder"),
        ("import absent.pt --out m", "no such file or folder"),
    ] {
        assert!(unrolled(&folder, line).unwrap_err().contains(cause), "{line}");
    }
    assert_eq!(read(&folder, "model.safetensors"), weights);
    write(&folder, "source.spm", "<!doctype html>");
    let said = unrolled(&folder, "import . --out m").unwrap_err();
    assert!(said.contains("source.spm is not a SentencePiece model"), "{said}");
}
