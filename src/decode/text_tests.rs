//! What becomes of a text on its way into a real model, and out of it.

use serde_json::json;

use super::tests::run;
use crate::Translator;

fn open(path: &str) -> Translator {
    Translator::from_bytes(&std::fs::read(format!("{path}.safetensors")).unwrap()).unwrap()
}

#[test]
fn pasted_text_has_the_tokens_of_the_clean_text() {
    for (model, pasted, clean) in [
        (
            "de-en",
            "Wie geht´s? Ich las ges-\ntern die E\u{2011}Mail.",
            "Wie geht's? Ich las gestern die E-Mail.",
        ),
        ("zh-en", "我看⻅他\n在⻔口。", "我看见他在门口。"),
    ] {
        let translator = open(&format!("models/{model}"));
        let [pasted, clean] = [pasted, clean].map(|text| {
            let tokens = run(&translator, json!({"text": text})).encoding.tokens;
            let end = tokens.iter().filter_map(|token| token.span).next_back().unwrap().1;
            assert_eq!(end, text.chars().count());
            Vec::from_iter(tokens.into_iter().map(|token| token.text))
        });
        assert_eq!(pasted, clean);
    }
}

#[test]
fn an_output_shows_its_special_tokens() {
    let translator = open("tests/golden/transformer/t5-relu");
    let target = &translator.file().target;
    let tokens = ["<unk>", "<extra_id_0>", "</s>"].map(|token| target.id(token).unwrap());
    let trace =
        run(&translator, json!({"changes": {"forced": [{"prefix": [], "tokens": tokens}]}}));
    assert_eq!(trace.translation(), "<unk><extra_id_0>");
}
