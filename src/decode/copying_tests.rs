use serde_json::json;

use super::tests::{assert_near, run, tiny_models};
use crate::Translator;
use crate::text::EOS;
use crate::trace::{Step, Trace};

fn copying() -> Vec<(String, Translator)> {
    let models = tiny_models().into_iter().map(|(name, translator, _)| (name, translator));
    let found: Vec<_> = models.filter(|(_, translator)| translator.info().config.copies).collect();
    assert_eq!(found.len(), 2);
    found
}

fn steps(trace: &Trace) -> impl Iterator<Item = &Step> {
    trace.rounds.iter().flat_map(|round| &round.steps)
}

#[test]
fn a_probability_is_the_sum_of_its_recorded_parts() {
    for (name, translator) in copying() {
        for changes in [json!({}), json!({"hidden": [1, 2]}), json!({"no_copying": true})] {
            let trace = run(&translator, json!({"text": "c ab c", "beam": 3, "changes": changes}));
            for step in steps(&trace) {
                let (gate, attention) =
                    (step.copy_gate.as_ref().unwrap(), step.attention.as_ref().unwrap());
                let weights = attention.applied.as_ref().unwrap_or(&attention.weights);
                assert_near(&[gate.generated + gate.copied], &[1.0], &name);
                assert_near(&[gate.value], &[1.0 / (1.0 + (-gate.logit).exp())], &name);
                for token in &step.top {
                    let on_token = trace.encoding.tokens.iter().zip(weights.iter());
                    let on_token = on_token.filter(|(source, _)| source.id == token.id);
                    let attention: f32 = match changes["no_copying"] == true {
                        true => (token.id == EOS).into(),
                        false => on_token.map(|(_, weight)| weight).sum(),
                    };
                    let vocabulary = (token.logit - step.log_total).exp();
                    let parts = token.mixture.as_ref().unwrap();
                    assert_near(
                        &[parts.vocabulary, parts.attention, parts.generated, parts.copied],
                        &[
                            vocabulary,
                            attention,
                            gate.generated * vocabulary,
                            gate.copied * attention,
                        ],
                        &name,
                    );
                    assert_near(&[token.log_p.exp()], &[parts.generated + parts.copied], &name);
                }
            }
        }
    }
}

#[test]
fn a_shut_gate_lets_only_the_end_token_through_and_still_records_its_own_value() {
    for (name, translator) in copying() {
        let [open, shut] = [false, true].map(|shut| {
            run(&translator, json!({"changes": {"no_copying": shut}}))
                .rounds
                .remove(0)
                .steps
                .remove(0)
        });
        let [open_gate, shut_gate] = [&open, &shut].map(|step| step.copy_gate.clone().unwrap());
        assert!(open_gate.copied > 1e-3, "{name}");
        assert_eq!(shut_gate.value, open_gate.value, "{name}");
        let of_end = open_gate.copied * open.attention.unwrap().weights.last().unwrap();
        for token in &shut.top {
            let generated = (1.0 - of_end) * (token.logit - open.log_total).exp();
            let copied = if token.id == EOS { of_end } else { 0.0 };
            assert_near(&[token.log_p.exp()], &[generated + copied], &name);
        }
    }
}

#[test]
fn a_shipped_model_still_ends_with_its_gate_shut() {
    let translator =
        Translator::from_bytes(&std::fs::read("models/de-en.safetensors").unwrap()).unwrap();
    let trace = run(&translator, json!({"text": "guten morgen", "changes": {"no_copying": true}}));
    assert_eq!((trace.translation(), trace.ranking[0].stopped), ("Good morning!", None));
}

#[test]
fn the_entropy_is_that_of_the_mixture() {
    for (name, translator) in copying() {
        let model = &translator.file().model;
        let state = model
            .encode(crate::model::Input::Tokens(&[translator.tokens("ab ba c").unwrap()]), &mut ());
        let (_, prediction) = pollster::block_on(model.step(&state, &[2], &mut ())).unwrap();
        let entropy = -prediction.log_p(0).iter().map(|log_p| log_p * log_p.exp()).sum::<f32>();
        assert_near(&[run(&translator, json!({})).rounds[0].steps[0].entropy], &[entropy], &name);
    }
}

#[test]
fn capitals_are_folded_only_by_a_model_that_says_so() {
    for (name, translator) in copying() {
        let [typed, lower] = ["AB BA C", "ab ba c"].map(|text| {
            let tokens = run(&translator, json!({"text": text})).encoding.tokens;
            Vec::from_iter(tokens.iter().map(|token| (token.id, token.span)))
        });
        assert_eq!(typed == lower, translator.info().config.folds_capitals, "{name}");
    }
}
