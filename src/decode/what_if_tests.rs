use serde_json::json;

use super::tests::{assert_near, run, tiny_models};
use crate::trace::{Attention, Trace};
use crate::{ContextKind, Error, Translator};

fn attending() -> impl Iterator<Item = (String, Translator)> {
    let models = tiny_models().into_iter().map(|(name, translator, _)| (name, translator));
    models.filter(|(_, translator)| translator.info().config.context == ContextKind::Attention)
}

fn first_attention(trace: &Trace) -> &Attention {
    trace.rounds[0].steps[0].attention.as_ref().unwrap()
}

#[test]
fn a_forced_token_starts_every_hypothesis_and_keeps_its_own_probability() {
    for (name, translator, _) in tiny_models() {
        let second = run(&translator, json!({})).rounds.remove(0).steps.remove(0).top;
        let unlikely = second.iter().rfind(|top| top.id > 3).unwrap();
        for beam in [1, 4] {
            let forced = json!([{"prefix": [unlikely.id], "tokens": [5, 6]}]);
            let trace = run(&translator, json!({"beam": beam, "changes": {"forced": forced}}));
            assert_eq!(trace.ranking.len(), beam, "{name}");
            assert!(
                trace.ranking.iter().all(|found| found.ids.starts_with(&[unlikely.id, 5, 6])),
                "{name}"
            );
            assert_eq!(trace.rounds[0].nodes[0].token.log_p, unlikely.log_p, "{name}");
        }
    }
}

#[test]
fn a_set_weight_rescales_the_others_and_makes_the_context() {
    for (name, translator) in attending() {
        let trace = run(
            &translator,
            json!({"changes": {"weights": [{"prefix": [], "source": 2, "weight": 0.9}]}}),
        );
        let Attention { weights, applied, .. } = first_attention(&trace);
        assert_eq!(weights, &first_attention(&run(&translator, json!({}))).weights);
        let mut expected: Vec<f32> =
            weights.iter().map(|weight| weight * 0.1 / (1.0 - weights[2])).collect();
        expected[2] = 0.9;
        assert_near(applied.as_ref().unwrap(), &expected, &name);
        let unit: f32 =
            expected.iter().zip(&trace.encoding.annotations).map(|(weight, h)| weight * h[1]).sum();
        assert_near(&trace.rounds[0].steps[0].context.as_ref().unwrap()[1..2], &[unit], &name);
    }
}

#[test]
fn a_set_weight_applies_after_its_prefix_and_nowhere_else() {
    for (name, translator) in attending() {
        let plain = run(&translator, json!({"beam": 4}));
        let target = plain.rounds[0]
            .nodes
            .iter()
            .rfind(|node| node.fate == crate::trace::Fate::Alive)
            .unwrap();
        let set = json!([{"prefix": [target.token.id], "source": 1, "weight": 1.0}]);
        let trace = run(&translator, json!({"beam": 4, "changes": {"weights": set}}));
        let steps = trace.rounds.iter().flat_map(|round| &round.steps);
        let changed: Vec<_> = steps
            .filter(|step| step.attention.as_ref().unwrap().applied.is_some())
            .map(|step| step.node)
            .collect();
        assert_eq!(changed, [target.id], "{name}");
    }
}

#[test]
fn hidden_and_uniform_hold_at_every_step_of_every_hypothesis() {
    for (name, translator) in attending() {
        let hidden = run(&translator, json!({"beam": 3, "changes": {"hidden": [1, 99]}}));
        for step in hidden.rounds.iter().flat_map(|round| &round.steps) {
            let Attention { weights, applied, .. } = step.attention.as_ref().unwrap();
            let rest: f32 = weights[0] + weights[2..].iter().sum::<f32>();
            assert_near(&applied.as_ref().unwrap()[..2], &[weights[0] / rest, 0.0], &name);
        }
        let uniform =
            run(&translator, json!({"beam": 3, "changes": {"hidden": [0, 6], "uniform": true}}));
        let sources = uniform.encoding.tokens.len();
        let mut even = vec![1.0 / (sources - 2) as f32; sources];
        (even[0], even[6]) = (0.0, 0.0);
        for step in uniform.rounds.iter().flat_map(|round| &round.steps) {
            assert_near(step.attention.as_ref().unwrap().applied.as_ref().unwrap(), &even, &name);
        }
    }
}

#[test]
fn weights_sum_to_one_after_one_had_them_all() {
    let (name, translator) = attending().next().unwrap();
    let sets = json!([{"prefix": [], "source": 1, "weight": 1.0}, {"prefix": [], "source": 1, "weight": 0.4}]);
    let trace = run(&translator, json!({"changes": {"weights": sets}}));
    assert_near(
        first_attention(&trace).applied.as_ref().unwrap(),
        &[0.1, 0.4, 0.1, 0.1, 0.1, 0.1, 0.1],
        &name,
    );
}

#[test]
fn the_handover_can_be_zeroed_or_come_from_another_sentence() {
    for (name, translator, _) in tiny_models() {
        let zeroed = run(&translator, json!({"changes": {"handover": "zero"}}));
        let mut parts = zeroed
            .encoding
            .handover
            .iter()
            .flat_map(|layer| [Some(&layer.state), layer.cell_state.as_ref()])
            .flatten();
        assert!(parts.all(|part| part.iter().all(|&value| value == 0.0)), "{name}");
        let donor = run(&translator, json!({"text": "c"}));
        let swapped = run(&translator, json!({"changes": {"handover": {"donor": "c"}}}));
        assert_eq!(json!(swapped.encoding.handover), json!(donor.encoding.handover), "{name}");
        // Where the first state is all that the decoder gets, it now translates the donor.
        let same = json!(swapped.rounds[0]) == json!(donor.rounds[0]);
        assert_eq!(same, translator.info().config.context == ContextKind::Initial, "{name}");
    }
}

#[test]
fn a_seed_repeats_a_sample_and_a_cold_one_is_greedy() {
    let (_, translator) = attending().next().unwrap();
    let sample = |temperature: f32, seed: u32| {
        run(&translator, json!({"beam": 5, "sampling": {"temperature": temperature, "seed": seed}}))
            .ranking
            .remove(0)
            .ids
    };
    assert_eq!(sample(2.0, 1), sample(2.0, 1));
    assert!((2..6).any(|seed| sample(2.0, seed) != sample(2.0, 1)));
    assert_eq!(sample(0.001, 3), run(&translator, json!({})).ranking[0].ids);
}

#[test]
fn the_length_penalty_reorders_the_final_beam_and_changes_nothing_else() {
    let mut reordered = 0;
    for (_, translator, _) in tiny_models() {
        let [none, strong] = [0.0, 2.0]
            .map(|penalty| run(&translator, json!({"beam": 5, "length_penalty": penalty})));
        assert_eq!(json!(none.rounds), json!(strong.rounds));
        assert!(none.ranking.is_sorted_by(|a, b| a.sum >= b.sum));
        assert!(
            strong
                .ranking
                .iter()
                .all(|found| found.score == found.sum / (found.ids.len() as f32).powi(2))
        );
        reordered += usize::from(none.ranking[0].node != strong.ranking[0].node);
    }
    assert!(reordered > 0);
}

#[test]
fn a_change_that_cannot_be_made_is_refused() {
    let (_, translator) = attending().next().unwrap();
    for changes in [
        json!({"hidden": [0, 1, 2, 3]}),
        json!({"forced": [{"prefix": [], "tokens": [11]}]}),
        json!({"forced": [{"prefix": [], "tokens": [1]}]}),
        json!({"weights": [{"prefix": [], "source": 0, "weight": 1.5}]}),
    ] {
        let spec = serde_json::from_value(json!({"text": "c", "changes": changes})).unwrap();
        assert!(
            matches!(pollster::block_on(translator.trace(spec)), Err(Error::Spec(_))),
            "{changes}"
        );
    }
}
