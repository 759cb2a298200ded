//! What the last release stored.

use serde_json::{Value, json};
use unrolled::{RunSpec, Translator};

use crate::{command, copy_of, read};

const STORED: &str = "tests/compatibility/0.1.0-a593397";

#[test]
fn its_models_make_the_traces_that_it_saved() {
    let folder = copy_of(STORED);
    for name in ["transformer", "copying", "pytorch", "t5", "photo"] {
        let translator =
            Translator::from_bytes(&read(&folder, &format!("{name}.safetensors"))).unwrap();
        let saved: Value =
            serde_json::from_slice(&read(&folder, &format!("{name}.trace.json"))).unwrap();
        assert_eq!(translator.info().fingerprint, saved["model"]["fingerprint"], "{name}");
        assert_eq!(translator.info().rounded, name == "t5");
        if name != "photo" {
            let spec: RunSpec = serde_json::from_value(saved["spec"].clone()).unwrap();
            let trace = pollster::block_on(translator.trace(spec)).unwrap();
            assert_eq!(json!(trace.ranking[0].ids), saved["ranking"][0]["ids"], "{name}");
        }
    }
}

#[test]
fn its_checkpoints_resume() {
    let common = "train --data pairs.tsv --valid pairs.tsv --tokens words --embedding 8 --hidden 8 --rate 0.02 --updates 200";
    for (options, update) in [
        ("--cell transformer --heads 2 --out transformer", 10),
        ("--copies --shared --attends after --score general --input-feeding --out copying", 7),
    ] {
        let folder = copy_of(STORED);
        let output = command(&folder, &format!("{common} {options}")).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.success() && said.contains(&format!("Resuming after update {update}")),
            "{said}"
        );
    }
}
