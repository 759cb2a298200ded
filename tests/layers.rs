//! The engine's layers import downward only, and know a model through its interface alone.

use std::path::{Path, PathBuf};

use regex::Regex;

/// Every Rust file under `folder`, with its comments removed.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let comment = Regex::new("//.*").unwrap();
    let read = |path: PathBuf| match path.extension() {
        None => sources(&path),
        Some(extension) if extension == "rs" => {
            let code = std::fs::read_to_string(&path).unwrap();
            vec![(path, comment.replace_all(&code, "").into_owned())]
        }
        Some(_) => vec![],
    };
    std::fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

/// Tests may name what they set up.
#[track_caller]
fn assert_never_names(layer: &str, pattern: &str) {
    let (pattern, mut files) =
        (Regex::new(pattern).unwrap(), sources(&Path::new("src").join(layer)));
    files.retain(|(path, _)| !path.to_string_lossy().ends_with("tests.rs"));
    assert!(!files.is_empty(), "{layer} has no files");
    for (path, code) in files {
        let found = pattern.find(&code).map(|found| found.as_str());
        assert_eq!(found, None, "in {}", path.display());
    }
}

#[test]
fn a_layer_imports_nothing_from_those_above_it() {
    let layers = [
        "text",
        "kernels",
        "search",
        "model",
        "config",
        "source",
        "format",
        "decode",
        "pretrained",
        "pytorch",
        "query",
        "train",
        "web",
        "cli",
    ];
    for (index, layer) in layers[..layers.len() - 1].iter().enumerate() {
        let above = layers[index + 1..].join("|");
        assert_never_names(layer, &format!(r"(crate|super)::(\{{[^;]*)?\b({above})(::|[;,}}])"));
    }
}

#[test]
fn the_faults_of_an_import_name_nothing_of_the_import() {
    assert_never_names("fault", r"\b(pretrained|pytorch)::");
    assert!(!include_str!("../src/fault.rs").contains("pytorch::"));
}

#[test]
fn the_kernels_take_only_faults_from_the_rest_of_the_crate() {
    assert_never_names("kernels", r"crate::([^f]|f[^a])\w*");
}

#[test]
fn search_queries_and_training_name_no_part_of_a_family() {
    for layer in ["decode", "query", "train"] {
        assert_never_names(
            layer,
            r"(?i)recurrent|Seq2Seq|transformer::|(cell|context|score)Kind|lstm|\bgru\b|\brnn\b",
        );
    }
}

#[test]
fn the_model_chooses_no_kernel_and_no_storage() {
    assert_never_names("model", r"\b(cpu|gpu|dispatch)::|kernel!|Packed|Int8");
}
