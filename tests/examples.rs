//! What the page's example sentences claim about the shipped models.

mod common;

use pollster::block_on;
use unrolled::RunSpec;

use common::{read_json, shipped};

#[test]
fn each_example_shows_what_it_was_chosen_for() {
    for (language, model) in
        [("de", "de-en-attention"), ("en", "en-de-attention"), ("zh", "zh-en-attention")]
    {
        let translator = shipped(model);
        let bank = read_json(format!("www/src/examples/{language}.json"));
        for (topic, examples) in bank.as_object().unwrap() {
            for example in examples.as_array().unwrap() {
                let words = example["words"].as_str().unwrap();
                let text = if language == "zh" { words.replace(' ', "") } else { words.into() };
                let run =
                    |beam| block_on(translator.trace(RunSpec::new(&text).with_beam(beam))).unwrap();
                assert_eq!(
                    example.get("note").is_some(),
                    example.get("greedy").is_some(),
                    "{text}"
                );
                for (key, beam) in [("greedy", 1), ("beam5", 5)] {
                    if let Some(claimed) = example.get(key) {
                        assert_eq!(run(beam).translation(), claimed, "{text}");
                    }
                }
                if topic == "Words in pieces" {
                    let continues = |text: &str| text.starts_with(char::is_alphabetic);
                    assert!(
                        run(1).encoding.tokens.iter().any(|token| continues(&token.text)),
                        "{text}"
                    );
                }
            }
        }
    }
}
