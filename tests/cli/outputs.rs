//! No command destroys a file that the user still needs, or fails because a pipe was closed.

use std::process::Stdio;

use tempfile::TempDir;

use crate::{command, copy_of, read, unrolled, write};

const TRAIN: &str = "train --data p.tsv --hidden 8 --embedding 2 --updates 20";
const IMPORT: &str = "import model.pt --source-vocab source.txt --target-vocab target.json";
const PAIRS: &str = "der hund\tthe dog\ndie katze\tthe cat\ndie maus\tthe mouse\n";

fn folder() -> TempDir {
    let folder = copy_of("tests/golden/tutorial");
    write(&folder, "p.tsv", PAIRS);
    folder
}

#[test]
fn out_never_replaces_an_input() {
    let folder = folder();
    write(&folder, "m.checkpoint", PAIRS);
    write(&folder, "v.txt", "hund 1 2");
    write(&folder, "r.toml", "seed = 2");
    std::fs::hard_link(folder.path().join("p.tsv"), folder.path().join("hard")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(".", folder.path().join("here")).unwrap();
    for (line, more, input) in [
        (TRAIN, "--out p.tsv", "p.tsv"),
        (TRAIN, "--out ./hard", "p.tsv"),
        #[cfg(unix)]
        (TRAIN, "--out here/p.tsv", "p.tsv"),
        (TRAIN, "--valid m.checkpoint --out m", "m.checkpoint"),
        (TRAIN, "--embeddings v.txt --out v.txt", "v.txt"),
        (TRAIN, "--recipe r.toml --out r.toml", "r.toml"),
        (IMPORT, "--out model.pt", "model.pt"),
        (IMPORT, "--out source.txt", "source.txt"),
        (IMPORT, "--out ./target.json", "target.json"),
    ] {
        let before = read(&folder, input);
        let said = unrolled(&folder, &format!("{line} {more}")).unwrap_err();
        assert!(said.contains(&format!("would destroy the input {input}")), "{said}");
        assert_eq!(read(&folder, input), before);
    }
}

#[test]
fn out_never_replaces_a_checkpoint() {
    let folder = folder();
    let checkpoint = std::fs::read("tests/compatibility/0.1.0/run.checkpoint").unwrap();
    write(&folder, "run.checkpoint", &checkpoint);
    for line in [TRAIN, IMPORT] {
        let said = unrolled(&folder, &format!("{line} --out run.checkpoint")).unwrap_err();
        assert!(said.contains("run.checkpoint is a checkpoint"), "{said}");
        assert_eq!(read(&folder, "run.checkpoint"), checkpoint);
    }
}

#[test]
fn a_run_that_diverges_leaves_a_finished_model_alone() {
    let folder = folder();
    unrolled(&folder, &format!("{TRAIN} --out m.st")).unwrap();
    let finished = read(&folder, "m.st");
    for (rate, cause) in [("1e30", "stopped being finite"), ("30", "where guessing gives")] {
        let said = unrolled(&folder, &format!("{TRAIN} --out m.st --rate {rate}")).unwrap_err();
        assert!(said.contains(cause) && said.contains("Wrote m.unfinished.st"), "{said}");
        assert_eq!(read(&folder, "m.st"), finished);
        unrolled(&folder, "translate --model m.unfinished.st hund").unwrap();
    }
}

#[test]
fn a_closed_pipe_stops_no_work_and_is_no_error() {
    let folder = folder();
    for (line, status) in [
        (format!("{TRAIN} --out trained"), 0),
        (format!("{IMPORT} --out imported"), 0),
        ("translate --model trained hund".into(), 0),
        ("translate --model trained".into(), 0),
        ("trace --model imported hund".into(), 0),
        ("evaluate --model trained p.tsv".into(), 0),
        ("evaluate --model missing p.tsv".into(), 1),
    ] {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let input = std::fs::File::open(folder.path().join("p.tsv")).unwrap();
        let exit = command(&folder, &line).stdin(input).stdout(closed()).stderr(closed()).status();
        assert_eq!(exit.unwrap().code(), Some(status), "{line}");
    }
}

#[test]
fn what_a_killed_write_left_is_gone_after_the_next_one() {
    let folder = folder();
    let count = || std::fs::read_dir(&folder).unwrap().count();
    let before = count();
    write(&folder, "m.checkpoint.unrolled-partial", "half");
    std::fs::hard_link(folder.path().join("p.tsv"), folder.path().join("m.unrolled-partial"))
        .unwrap();
    unrolled(&folder, &format!("{TRAIN} --out m")).unwrap();
    assert_eq!((count(), read(&folder, "p.tsv")), (before + 1, PAIRS.into()));
}
