//! `unrolled import`.

use std::collections::HashMap;
use std::path::Path;

use safetensors::SafeTensors;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{command, copy_of, read, unrolled, write};

fn tutorial() -> TempDir {
    copy_of("tests/golden/tutorial")
}

fn trace(folder: &TempDir, text: &str) -> Value {
    let output = command(folder, "trace --model m").arg(text).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

const VOCABULARIES: &str = "--source-vocab source.txt --target-vocab target.json --out m";

#[test]
fn an_imported_model_gives_pytorchs_outputs() {
    let folder = tutorial();
    let expected: Value = serde_json::from_slice(
        &std::fs::read(Path::new("tests/golden/tutorial/outputs.json")).unwrap(),
    )
    .unwrap();
    for weights in ["model.pt", "model.safetensors"] {
        unrolled(&folder, &format!("import {weights} {VOCABULARIES}")).unwrap();
        for (text, outputs) in expected.as_object().unwrap() {
            let output = command(&folder, "trace --model m").arg(text).output().unwrap();
            let trace: Value = serde_json::from_slice(&output.stdout).unwrap();
            for (i, output) in outputs.as_array().unwrap().iter().enumerate() {
                let token = &trace["rounds"][i]["nodes"][0]["token"];
                assert_eq!(token["text"], output[0], "{text}");
                assert!(
                    (token["log_p"].as_f64().unwrap() - output[1].as_f64().unwrap()).abs() < 1e-4,
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn each_tutorials_model_gives_its_own_tokens_outputs_and_attention() {
    let models: Vec<_> = std::fs::read_dir("tests/golden/imported").unwrap().flatten().collect();
    assert_eq!(models.len(), 8);
    for model in models {
        let folder = copy_of(model.path().to_str().unwrap());
        let names = std::fs::read_dir(folder.path()).unwrap().flatten();
        let mut weights: Vec<_> =
            names.map(|file| file.file_name().into_string().unwrap()).collect();
        weights.retain(|name| !name.ends_with(".json"));
        let vocabularies = "--source-vocab source.json --target-vocab target.json";
        unrolled(&folder, &format!("import {} {vocabularies} --out m", weights.join(" "))).unwrap();

        for run in serde_json::from_slice::<Vec<Value>>(&read(&folder, "runs.json")).unwrap() {
            let trace = trace(&folder, run["text"].as_str().unwrap());
            let case = format!("{}: {}", model.path().display(), run["text"]);
            let tokens = trace["encoding"]["tokens"].as_array().unwrap().iter();
            assert_eq!(
                Value::from_iter(tokens.map(|each| each["id"].clone())),
                run["source_ids"],
                "{case}"
            );
            for (i, step) in run["steps"].as_array().unwrap().iter().enumerate() {
                let round = &trace["rounds"][i];
                let token = &round["nodes"][0]["token"];
                assert_eq!((&token["id"], &token["text"]), (&step["id"], &step["text"]), "{case}");
                let numbers = |log_p: &Value, weights: &Value| -> Vec<f64> {
                    let all = weights.as_array().into_iter().flatten().chain([log_p]);
                    all.map(|number| number.as_f64().unwrap()).collect()
                };
                let ours = numbers(&token["log_p"], &round["steps"][0]["attention"]["weights"]);
                let theirs = numbers(&step["log_p"], &step["weights"]);
                assert_eq!(ours.len(), theirs.len(), "{case}");
                assert!(ours.iter().zip(theirs).all(|(a, b)| (a - b).abs() < 1e-4), "{case}");
            }
        }
    }
}

#[test]
fn import_names_a_missing_or_misshapen_tensor() {
    let folder = tutorial();
    let bytes = std::fs::read(folder.path().join("model.safetensors")).unwrap();
    let stored = SafeTensors::deserialize(&bytes).unwrap();
    let name = "decoder.rnn.weight_ih_l1";
    for (replacement, cause) in [
        (None, "is missing"),
        (stored.tensor("decoder.rnn.weight_ih_l0").ok(), "is [24, 5], and should be [24, 6]"),
    ] {
        let others = stored.tensors().into_iter().filter(|(other, _)| other != name);
        let tensors = others.chain(replacement.map(|view| (name.to_owned(), view)));
        std::fs::write(
            folder.path().join("bad.safetensors"),
            safetensors::serialize(tensors, None).unwrap(),
        )
        .unwrap();
        let said =
            unrolled(&folder, &format!("import bad.safetensors {VOCABULARIES}")).unwrap_err();
        assert!(said.contains(&format!("`{name}` {cause}")), "{said}");
    }
    let said = unrolled(
        &folder,
        "import model.pt --source-vocab target.json --target-vocab target.json --out m",
    )
    .unwrap_err();
    assert!(said.contains("lists 8 tokens, but `encoder.embedding.weight` has 10 rows"), "{said}");
}

#[test]
fn a_prefix_before_the_names_and_a_map_of_ids_change_nothing() {
    let folder = tutorial();
    unrolled(&folder, &format!("import model.safetensors {VOCABULARIES}")).unwrap();
    let expected = trace(&folder, "ein hund");

    let tokens: Vec<String> = serde_json::from_slice(&read(&folder, "target.json")).unwrap();
    write(&folder, "target.json", Value::from_iter(tokens.into_iter().zip(0..)).to_string());
    let bytes = read(&folder, "model.safetensors");
    let tensors = SafeTensors::deserialize(&bytes).unwrap().tensors();
    let import = |prefixes: &[&str]| {
        let prefixed = prefixes.iter().flat_map(|prefix| {
            tensors.iter().map(move |(name, view)| (format!("{prefix}{name}"), view))
        });
        let moment = ("optimizer.state.0.exp_avg".to_owned(), &tensors[0].1);
        let file = safetensors::serialize(prefixed.chain([moment]), None).unwrap();
        write(&folder, "model.safetensors", file);
        unrolled(&folder, &format!("import model.safetensors {VOCABULARIES}"))
    };
    for prefix in ["module.", "state_dict._orig_mod."] {
        import(&[prefix]).unwrap();
        assert_eq!(trace(&folder, "ein hund"), expected);
    }
    let said = import(&["model.", "ema."]).unwrap_err();
    assert!(said.contains(r#"several models, under ["ema.", "model."]"#), "{said}");
}

/// The file claims a matrix of 64 GiB, which could not be read. It is a hole, and takes no room.
#[cfg(unix)]
#[test]
fn the_size_is_checked_from_the_shapes_of_the_models_own_tensors() {
    let folder = tutorial();
    let bytes = read(&folder, "model.safetensors");
    let (length, header) = SafeTensors::read_metadata(&bytes).unwrap();
    let (start, end) = (header.data_len() as u64, header.data_len() as u64 + (64 << 30));
    let import_with = |name: &str| {
        let mut header = json!(header);
        header[name] =
            json!({"dtype": "F32", "shape": [1 << 17, 1 << 17], "data_offsets": [start, end]});
        let header = header.to_string();
        let size = header.len() as u64;
        write(
            &folder,
            "large.safetensors",
            [&size.to_le_bytes(), header.as_bytes(), &bytes[8 + length..]].concat(),
        );
        let file =
            std::fs::File::options().write(true).open(folder.path().join("large.safetensors"));
        file.unwrap().set_len(8 + size + end).unwrap();
        unrolled(&folder, &format!("import large.safetensors {VOCABULARIES}"))
    };
    let said = import_with("decoder.rnn.weight_ih_l2").unwrap_err();
    assert!(said.contains("take 65537 MiB, and the limit is 512 MiB"), "{said}");
    import_with("optimizer.state.0.exp_avg").unwrap();
}

#[test]
fn a_vocabulary_with_capitals_keeps_them() {
    let folder = tutorial();
    let source = String::from_utf8(read(&folder, "source.txt")).unwrap();
    write(&folder, "source.txt", source.replace("hund", "Hund"));
    unrolled(&folder, &format!("import model.pt {VOCABULARIES}")).unwrap();
    assert_eq!(trace(&folder, "Hund")["encoding"]["tokens"][1]["id"], 6);
}

#[test]
fn each_kind_of_cell_is_imported_and_gives_pytorchs_states() {
    let folder = tempfile::tempdir().unwrap();
    let tokens = json!(["<unk>", "<pad>", "<sos>", "<eos>", "e", "f", "g", "h", "i", "j", "k"]);
    write(&folder, "v.json", tokens.to_string());
    for cell in ["rnn", "gru", "lstm"] {
        let golden =
            |kind| std::fs::read(format!("tests/golden/tiny/{cell}-initial-uni.{kind}")).unwrap();
        let expected = &serde_json::from_slice::<Value>(&golden("json")).unwrap()["trace"];
        let bytes = golden("safetensors");
        let stored = SafeTensors::deserialize(&bytes).unwrap();
        // Some of these models are tied, and the tutorial's always has an output matrix.
        let mut tensors = HashMap::<_, _>::from_iter(stored.tensors());
        let embedding = stored.tensor("decoder.embedding.weight").unwrap();
        tensors.entry("decoder.fc_out.weight".into()).or_insert(embedding);
        write(&folder, "w.safetensors", safetensors::serialize(tensors, None).unwrap());
        unrolled(
            &folder,
            "import w.safetensors --source-vocab v.json --target-vocab v.json --out m",
        )
        .unwrap();

        let ids: Vec<usize> = serde_json::from_value(expected["source_ids"].clone()).unwrap();
        let words: Vec<&str> =
            ids[1..ids.len() - 1].iter().map(|&id| tokens[id].as_str().unwrap()).collect();
        let trace = trace(&folder, &words.join(" "));
        assert_eq!(trace["model"]["config"]["cell"], cell);
        let [ours, theirs] = [&trace["encoding"], expected].map(|side| {
            serde_json::from_value::<Vec<Vec<f32>>>(side["annotations"].clone()).unwrap().concat()
        });
        assert_eq!(ours.len(), theirs.len());
        assert!(
            ours.iter().zip(theirs).all(|(ours, theirs)| (ours - theirs).abs() < 1e-4),
            "{cell}"
        );
    }
}
