//! What the page's example sentences claim about the shipped models.

mod common;

use pollster::block_on;
use serde_json::Value;
use unrolled::RunSpec;

use common::{read_json, shipped};

/// Each example in a language, with its topic and its text.
fn examples(language: &str) -> Vec<(String, String, Value)> {
    let bank = read_json(format!("www/src/examples/{language}.json"));
    let mut found = Vec::new();
    for (topic, examples) in bank.as_object().unwrap() {
        for example in examples.as_array().unwrap() {
            let words = example["words"].as_str().unwrap();
            let text = if language == "zh" { words.replace(' ', "") } else { words.into() };
            found.push((topic.clone(), text, example.clone()));
        }
    }
    found
}

#[test]
fn each_example_shows_what_it_was_chosen_for() {
    for model in
        ["de-en", "de-en-attention", "en-de", "en-de-attention", "zh-en", "zh-en-attention"]
    {
        let translator = shipped(model);
        let mut checked = 0;
        for (topic, text, example) in examples(&model[..2]) {
            let run =
                |beam| block_on(translator.trace(RunSpec::new(&text).with_beam(beam))).unwrap();
            for hint in example["hints"].as_array().into_iter().flatten() {
                for (key, beam) in [("greedy", 1), ("beam5", 5)] {
                    if let Some(claimed) = hint[key].get(model) {
                        assert_eq!(run(beam).translation(), claimed, "{model}: {text}");
                        checked += 1;
                    }
                }
            }
            if topic == "Words in pieces" {
                let tokens = run(1).encoding.tokens;
                let continues = |text: &str| text.starts_with(char::is_alphabetic);
                assert!(tokens.iter().any(|token| continues(&token.text)), "{model}: {text}");
            }
        }
        assert!(checked > 0, "{model} has no hints");
    }
}
