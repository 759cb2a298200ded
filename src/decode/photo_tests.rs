use pollster::block_on;
use serde_json::{Value, json};

use crate::fault::{Fault, SpecFault};
use crate::query::Query;
use crate::{Run, RunSpec, Translator};

fn tiny() -> Translator {
    Translator::from_bytes(&std::fs::read("tests/golden/photo/tiny.safetensors").unwrap()).unwrap()
}

fn spec(changes: Value) -> Value {
    let photo = image::open("tests/golden/photo/scene.png").unwrap().into_bytes();
    json!({"text": "scene", "photo": photo, "changes": changes})
}

fn fault(translator: Translator, spec: Value) -> Option<Fault> {
    Run::new(translator, serde_json::from_value(spec).unwrap()).err()
}

#[test]
fn a_hidden_region_gets_no_weight_and_the_trace_holds_no_pixels() {
    let hiding = serde_json::from_value(spec(json!({"hidden": [0, 9]}))).unwrap();
    let trace = json!(block_on(tiny().trace(hiding)).unwrap());
    let names = [0, 9, 48].map(|j| &trace["encoding"]["tokens"][j]["text"]);
    assert_eq!(names, ["A1", "C2", "G7"]);
    let applied = &trace["rounds"][0]["steps"][0]["attention"]["applied"];
    assert_eq!([&applied[0], &applied[9]], [0.0, 0.0]);
    assert!(applied[1].as_f64().unwrap() > 0.0);
    assert_eq!(
        (&trace["unrolled_trace"], trace["spec"].get("photo")),
        (&json!(crate::format::NEWEST), None)
    );
}

#[test]
fn teacher_forcing_scores_a_caption_as_the_search_did() {
    let (model, spec) = (tiny(), spec(json!({})));
    let trace = block_on(model.trace(serde_json::from_value(spec.clone()).unwrap())).unwrap();
    let query = json!({"spec": spec, "reference": trace.translation(), "ratio": 1, "seed": 1});
    let query: Query = serde_json::from_value(json!({"teaching": query})).unwrap();
    let loss = json!(block_on(query.answer(&model)).unwrap())["teaching"]["loss"].as_f64().unwrap();
    assert!((loss + f64::from(trace.ranking[0].score)).abs() < 1e-4);
}

#[test]
fn a_source_of_the_wrong_kind_or_size_is_refused() {
    let of_text = std::fs::read("tests/golden/tiny/gru-attention-bi.safetensors").unwrap();
    for (translator, spec, expected) in [
        (tiny(), json!(RunSpec::new("a dog")), SpecFault::NeedsPhoto),
        (tiny(), json!({"photo": [1, 2, 3]}), SpecFault::PhotoSize),
        (Translator::from_bytes(&of_text).unwrap(), spec(json!({})), SpecFault::NeedsText),
    ] {
        assert_eq!(fault(translator, spec), Some(expected.into()));
    }
    assert!(block_on(tiny().translate(&["a dog"], 1))[0].is_err());
}
