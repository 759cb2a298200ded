//! An output is whole, and what is missing from it is said.

use crate::{command, copy_of, read, unrolled, write};

fn golden(name: &str) -> String {
    format!("{}/tests/golden/{name}.safetensors", env!("CARGO_MANIFEST_DIR"))
}

/// Standard output and standard error.
fn translate(model: &str, text: &str) -> [String; 2] {
    let folder = tempfile::tempdir().unwrap();
    let output = command(&folder, "translate --model").args([model, text]).output().unwrap();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn a_target_that_is_far_longer_than_its_source_comes_back_whole() {
    let folder = tempfile::tempdir().unwrap();
    let targets = ["the quick brown fox jumps", "pack my box with five dozen"];
    write(&folder, "p.tsv", format!("a\t{}\nb\t{}\n", targets[0], targets[1]));
    let settings =
        "--tokens characters --updates 200 --hidden 32 --embedding 16 --dropout 0 --rate 0.02";
    unrolled(&folder, &format!("train --data p.tsv --valid p.tsv --out m {settings}")).unwrap();
    assert_eq!(unrolled(&folder, "translate --model m b").unwrap(), format!("{}\n", targets[1]));
}

#[test]
fn a_loop_is_reported_on_standard_error() {
    let [output, remarks] = translate(&golden("tiny/lstm-attention-bi"), "ab ba c");
    assert_eq!(output.lines().count(), 1);
    assert_eq!(remarks, "unrolled: the output kept repeating itself, so it was stopped\n");
}

#[test]
fn the_characters_that_a_model_cannot_read_are_named() {
    let [_, remarks] = translate(&golden("transformer/t5-relu"), "a 北京 a 北京");
    assert!(remarks.contains("the model has no token for \"北京\", and"), "{remarks}");
    assert_eq!(translate("de-en", "Ich heiße Anna.")[1], "");
}

#[test]
fn a_line_break_in_a_token_adds_no_line() {
    let folder = copy_of("tests/golden/imported/d2l-seq2seq");
    let tokens: Vec<String> = serde_json::from_slice(&read(&folder, "target.json")).unwrap();
    let broken =
        |token: &String| if token.starts_with('<') { token.clone() } else { format!("{token}\nx") };
    write(
        &folder,
        "target.json",
        serde_json::json!(Vec::from_iter(tokens.iter().map(broken))).to_string(),
    );
    unrolled(
        &folder,
        "import model.pth --source-vocab source.json --target-vocab target.json --out m",
    )
    .unwrap();
    let output = command(&folder, "translate --model m hund").output().unwrap().stdout;
    let output = String::from_utf8(output).unwrap();
    assert!(output.contains(" x") && output.lines().count() == 1, "{output:?}");
}
