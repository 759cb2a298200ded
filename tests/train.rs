//! `unrolled train` and `unrolled import`, run as a user would run them.

use std::path::Path;
use std::process::{Command, Stdio};

use safetensors::SafeTensors;
use serde_json::Value;
use tempfile::TempDir;

fn command(folder: &TempDir, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_unrolled"));
    command.args(line.split(' ')).current_dir(folder);
    command
}

/// Standard output and standard error together, as `Ok` if the command succeeded.
fn unrolled(folder: &TempDir, line: &str) -> Result<String, String> {
    let output = command(folder, line).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() { Ok(text) } else { Err(text) }
}

/// A folder with `pairs.tsv`, whose targets are their sources' words in English and in reverse.
fn folder(files: &[(&str, &str)]) -> TempDir {
    let words =
        [("rot", "red"), ("blau", "blue"), ("grün", "green"), ("gelb", "yellow"), ("grau", "grey")];
    let pair = |code: usize| {
        let (source, mut target): (Vec<_>, Vec<_>) =
            (0..4).map(|place| words[code / 5usize.pow(place) % 5]).unzip();
        target.reverse();
        format!("{}\t{}\n", source.join(" "), target.join(" "))
    };
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("pairs.tsv", &*(0..625).map(pair).collect::<String>())].iter().chain(files)
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn tensor(folder: &TempDir, file: &str, name: &str) -> Vec<f32> {
    let bytes = std::fs::read(folder.path().join(file)).unwrap();
    let view = SafeTensors::deserialize(&bytes).unwrap().tensor(name).unwrap();
    view.data().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}

const SMALL: &str = "train --data pairs.tsv --hidden 24 --batch-tokens 120";

#[test]
fn a_trained_model_translates_and_a_flag_wins_over_the_recipe() {
    let folder = folder(&[(
        "recipe.toml",
        "rate = 0.02\nepochs = 1\ntokens = 'words'\n[model]\ncell = 'lstm'\nhidden = 2",
    )]);
    let said =
        unrolled(&folder, &format!("{SMALL} --recipe recipe.toml --updates 300 --out m")).unwrap();
    assert!(said.contains("update 300/300") && said.contains("left"), "{said}");
    let output = command(&folder, "trace --model m").arg("ROT grün grau blau").output().unwrap();
    let trace: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(trace["ranking"][0]["text"], "blue grey green red");
    assert_eq!(
        (&trace["model"]["config"]["cell"], &trace["model"]["config"]["hidden"]),
        (&"lstm".into(), &24.into())
    );
    assert!(!folder.path().join("m.checkpoint").exists());
}

#[test]
fn luongs_decoder_learns_and_only_its_file_is_format_2() {
    let folder =
        folder(&[("recipe.toml", "rate = 0.02\ntokens = 'words'\n[model]\nscore = 'general'")]);
    let format = |file: &str| {
        let bytes = std::fs::read(folder.path().join(file)).unwrap();
        SafeTensors::read_metadata(&bytes).unwrap().1.metadata().as_ref().unwrap()["unrolled_format"].clone()
    };
    let luong = "--recipe recipe.toml --attends after --input-feeding";
    unrolled(&folder, &format!("{SMALL} {luong} --updates 300 --out luong")).unwrap();
    let output =
        command(&folder, "translate --model luong").arg("rot grün grau blau").output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap().trim(), "blue grey green red");
    unrolled(&folder, &format!("{SMALL} --score additive --updates 1 --out plain")).unwrap();
    assert_eq!([format("luong"), format("plain")], ["2", "1"]);
}

#[test]
fn a_killed_run_resumes_and_ends_where_an_unbroken_one_does() {
    let folder = folder(&[]);
    let line = |out: &str| format!("{SMALL} --updates 150 --checkpoint-seconds 0 --out {out}");
    let mut killed = command(&folder, &line("killed")).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = std::io::BufRead::lines(std::io::BufReader::new(killed.stderr.take().unwrap()));
    assert!(lines.any(|line| line.unwrap().starts_with("update ")));
    killed.kill().unwrap();
    killed.wait().unwrap();

    let other = unrolled(&folder, &format!("{} --seed 2", line("killed"))).unwrap_err();
    assert!(other.contains("other pairs or settings"), "{other}");
    assert!(unrolled(&folder, &line("killed")).unwrap().contains("Resuming after update"));
    unrolled(&folder, &line("whole")).unwrap();
    assert_eq!(
        tensor(&folder, "killed", "decoder.fc_out.weight"),
        tensor(&folder, "whole", "decoder.fc_out.weight")
    );
}

#[test]
fn word_vectors_start_their_rows_and_can_be_frozen() {
    let folder = folder(&[
        ("glove.txt", "Rot 0.5 -0.25 2\nother 1 1 1\n"),
        ("word2vec.txt", "2 3\r\nrot 0.5 -0.25 2 \r\nother 1 1 1 \r\n"),
    ]);
    for (more, stays) in [("glove.txt", false), ("word2vec.txt --freeze-embeddings", true)] {
        let said = unrolled(
            &folder,
            &format!("{SMALL} --tokens words --updates 5 --out m --embeddings {more}"),
        )
        .unwrap();
        assert!(
            said.contains("cover 1 of the 9 source tokens") && said.contains("0 of the 9 target"),
            "{said}"
        );
        let table = tensor(&folder, "m", "encoder.embedding.weight");
        let row = table.chunks(3).find(|row| (row[2] - 2.0).abs() < 0.1).unwrap();
        assert_eq!(row == [0.5, -0.25, 2.0], stays);
    }
}

#[test]
fn what_stops_a_run_is_named() {
    let folder = folder(&[
        ("typo.toml", "\nrat = 1"),
        ("a.de", "eins\nzwei"),
        ("a.en", "one"),
        ("v.txt", "rot 1 2\nblau 1"),
    ]);
    for (more, cause) in [
        ("--data pairs.tsv --recipe typo.toml", "line 2"),
        ("--data pairs.tsv --dropout 1", "`dropout`"),
        ("--data pairs.tsv --context fixed --score dot", "`score` needs `context`"),
        ("--data a.de a.en", "a.de has 2 lines and a.en has 1"),
        ("--data pairs.tsv --embeddings v.txt", "v.txt: line 2 has 1 numbers"),
        ("--data pairs.tsv --rate 1e30", "try a lower learning rate"),
    ] {
        let said = unrolled(&folder, &format!("train --updates 20 --out m {more}")).unwrap_err();
        assert!(said.contains(cause), "{said}");
    }
    // The run that diverged has left its last good weights.
    unrolled(&folder, "translate --model m rot").unwrap();
}

fn tutorial() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in std::fs::read_dir("tests/golden/tutorial").unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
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
