//! `unrolled train`.

use std::process::Stdio;

use safetensors::SafeTensors;
use serde_json::Value;
use tempfile::TempDir;

use crate::{command, copy_of, gzip, unrolled, write};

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
fn the_card_names_the_languages_that_were_given() {
    let folder = folder(&[]);
    unrolled(&folder, &format!("{SMALL} --updates 2 --languages FR-en --out m")).unwrap();
    let printed = command(&folder, "trace --model m rot").output().unwrap().stdout;
    let trace: Value = serde_json::from_slice(&printed).unwrap();
    assert_eq!(trace["model"]["card"]["languages"], serde_json::json!(["fr", "en"]));
    let said = unrolled(&folder, &format!("{SMALL} --languages French --out n")).unwrap_err();
    assert!(said.contains("such as fr,en"), "{said}");
}

#[test]
fn luongs_decoder_learns_and_its_file_has_the_newest_format() {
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
    assert_eq!(format("luong"), "7");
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
fn a_run_that_the_first_release_began_ends_where_a_new_one_does() {
    let folder = folder(&[]);
    std::fs::copy(
        "tests/compatibility/0.1.0/lstm.checkpoint",
        folder.path().join("old.checkpoint"),
    )
    .unwrap();
    let line = "train --data pairs.tsv --cell lstm --hidden 4 --embedding 4 --tokens words --teacher-forcing 0.5 --updates 60 --out";
    // Dropout depends on how a batch is shared among threads, and that run had one.
    let [old, new] = ["old", "new"].map(|out| {
        let output =
            command(&folder, line).arg(out).env("RAYON_NUM_THREADS", "1").output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(said.contains("Resuming after update"), out == "old", "{said}");
        tensor(&folder, out, "decoder.fc_out.weight")
    });
    assert!(old.iter().zip(&new).all(|(old, new)| (old - new).abs() < 1e-4), "{old:?}, {new:?}");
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
        ("v.txt", "rot 1,5 2,5\nblau 1,5 0,5"),
    ]);
    for (more, cause) in [
        ("--data pairs.tsv --recipe typo.toml", "line 2"),
        ("--data pairs.tsv --dropout 1", "`dropout`"),
        ("--data pairs.tsv --context fixed --score dot", "`score` needs `context`"),
        ("--data a.de a.en", "a.de has 2 lines and a.en has 1"),
        ("--data pairs.tsv --embeddings v.txt", "v.txt: it holds no vectors"),
        ("--data pairs.tsv --rate 1e30", "try a lower learning rate"),
    ] {
        let said = unrolled(&folder, &format!("train --updates 20 --out m {more}")).unwrap_err();
        assert!(said.contains(cause), "{said}");
    }
    // The run that diverged has left its last good weights.
    unrolled(&folder, "translate --model m rot").unwrap();
}

#[test]
fn an_odd_row_of_word_vectors_is_skipped_and_counted() {
    let folder = folder(&[]);
    let line =
        format!("{SMALL} --tokens words --updates 1 --out m --freeze-embeddings --embeddings");
    let enormous = "1 ".repeat(1 << 20);
    for odd in [
        b"  1 1 1".as_slice(),
        b"dark red 1 1 1",
        b"room 12 1 1 1",
        b"blau 1 1",
        b"blau 1 nan 1",
        b"gr\xc3 1 1 1",
        enormous.as_bytes(),
    ] {
        for (name, header, at) in [("v.txt", "", 1), ("v.vec.gz", "3 3\n", 2)] {
            let bytes = [header.as_bytes(), odd, b"\nrot 0.5 -0.25 2\nother 1 1 1\n"].concat();
            write(&folder, name, if name.ends_with(".gz") { gzip(&bytes) } else { bytes });
            let said = unrolled(&folder, &format!("{line} {name}")).unwrap();
            let remark =
                format!("skipped 1 row without one word and 3 numbers, starting at line {at}");
            assert!(said.contains(&remark) && said.contains("cover 1 of the 9 source"), "{said}");
            let table = tensor(&folder, "m", "encoder.embedding.weight");
            assert!(table.chunks(3).any(|row| row == [0.5, -0.25, 2.0]));
        }
    }
}

#[test]
fn a_model_that_is_exact_scores_100_in_any_script() {
    for (pairs, tokenizer) in [
        ("yes\tIl a dit «\u{a0}oui\u{a0}» hier.\nno\tC’est „nein“ pour lui.\n", "13a"),
        ("yes\t他说：“好的。”\nno\t猫在屋里吃鱼。\n", "zh"),
    ] {
        let folder = folder(&[("p.tsv", pairs)]);
        let settings = "--tokens words --updates 100 --hidden 32 --dropout 0 --rate 0.01";
        let said =
            unrolled(&folder, &format!("train --data p.tsv --valid p.tsv --out m {settings}"))
                .unwrap();
        assert!(said.contains("exact 100.0%, BLEU 100.0"), "{said}");
        for (source, target) in pairs.lines().filter_map(|line| line.split_once('\t')) {
            let output = unrolled(&folder, &format!("translate --model m {source}")).unwrap();
            assert_eq!(output.trim_end(), target);
        }
        let said = unrolled(&folder, "evaluate --model m p.tsv").unwrap();
        let report = format!("BLEU 100.0 (2 pairs, beam 1, lower-cased, {tokenizer})");
        assert!(said.starts_with(&report), "{said}");
    }
}

#[test]
fn a_high_rate_warms_up_for_longer() {
    let model = |recipe: &str| {
        let folder = folder(&[("p.tsv", "a\tb c\nd\te f\n"), ("r.toml", recipe)]);
        let settings = "--recipe r.toml --updates 40 --hidden 4 --embedding 4";
        unrolled(&folder, &format!("train --data p.tsv --valid p.tsv --out m {settings}")).unwrap();
        let bytes = std::fs::read(folder.path().join("m")).unwrap();
        unrolled::Translator::from_bytes(&bytes).unwrap().info().fingerprint.clone()
    };
    assert_eq!(model("rate = 0.01"), model("rate = 0.01\nwarm_up = 8"));
    assert_ne!(model("rate = 0.01"), model("rate = 0.01\nwarm_up = 4"));
}

/// Its targets have « » and ’, which that release rewrote.
#[test]
fn a_checkpoint_of_release_0_1_0_resumes() {
    let folder = copy_of("tests/compatibility/0.1.0");
    let line =
        "train --data pairs.tsv --valid pairs.tsv --out run --hidden 4 --embedding 4 --updates 60";
    let said = unrolled(&folder, line).unwrap();
    assert!(said.contains("Resuming after update") && said.contains("update 60/60"), "{said}");
}

#[test]
fn a_checkpoint_of_pairs_that_release_0_1_0_read_literally_resumes() {
    let folder = copy_of("tests/compatibility/0.1.0");
    let line = "train --data headed.tsv --out headed --hidden 4 --embedding 4 --updates 60";
    let said = unrolled(&folder, line).unwrap();
    assert!(said.contains("Resuming after update") && said.contains("update 60/60"), "{said}");
}

#[test]
fn an_input_over_its_limit_is_refused() {
    let folder = folder(&[("v.txt", &format!("rot{}", " 1".repeat(4097)))]);
    let row = format!("{0}\t{0}\n", "a".repeat(8191));
    write(&folder, "big.tsv.gz", gzip(row.repeat(64).as_bytes()).repeat(2049));
    write(&folder, "r.toml", "#".repeat((1 << 20) + 1));
    for (more, cause) in [
        ("--valid big.tsv.gz", "big.tsv.gz: it holds over 2048 MiB of text"),
        ("--recipe r.toml", "r.toml: it is over the limit of 1 MiB"),
        ("--embeddings v.txt", "v.txt: its vectors have 4097 numbers, and the limit is 4096"),
    ] {
        let said = unrolled(&folder, &format!("{SMALL} --out m {more}")).unwrap_err();
        assert!(said.contains(cause), "{said}");
    }
}
