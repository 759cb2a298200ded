use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::text::EOS;

const VOCABULARY: u32 = 6;

/// A made-up model, whose distribution depends on the seed and on the whole prefix.
fn next_log_p(seed: u64, prefix: &[u32]) -> Vec<f32> {
    let seed =
        prefix.iter().fold(seed, |seed, &token| seed.wrapping_mul(31) ^ u64::from(token + 1));
    let mut random = fastrand::Rng::with_seed(seed);
    let odds: Vec<f32> = (0..VOCABULARY).map(|_| random.f32() + 0.01).collect();
    odds.iter().map(|each| (each / odds.iter().sum::<f32>()).ln()).collect()
}

fn search(width: usize, limit: usize, model: impl Fn(&[u32]) -> Vec<f32>) -> Beam {
    search_within(width, Lengths { usual: limit, most: limit }, model)
}

fn search_within(width: usize, lengths: Lengths, model: impl Fn(&[u32]) -> Vec<f32>) -> Beam {
    let mut beam = Beam::new(width, lengths, Specials::USUAL);
    while !beam.alive().is_empty() {
        let rows: Vec<_> = beam.alive().iter().map(|&node| model(&beam.tokens(node))).collect();
        beam.advance(rows.iter().map(|row| beam.likeliest(row)).collect());
    }
    beam
}

fn every_output(seed: u64, limit: usize, prefix: Vec<u32>, sum: f32) -> Vec<(Vec<u32>, f32)> {
    if prefix.last() == Some(&EOS) || prefix.len() == limit {
        return vec![(prefix, sum)];
    }
    let log_p = next_log_p(seed, &prefix);
    let longer = |token: u32| {
        every_output(seed, limit, [&prefix[..], &[token]].concat(), sum + log_p[token as usize])
    };
    [0, 3, 4, 5].into_iter().flat_map(longer).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn beam_one_is_greedy(seed: u64) {
        let mut greedy = vec![];
        while greedy.last() != Some(&EOS) && greedy.len() < 8 {
            let log_p = next_log_p(seed, &greedy);
            let likelier = |a: &u32, b: &u32| log_p[*a as usize].total_cmp(&log_p[*b as usize]);
            greedy.extend([0, 3, 4, 5].into_iter().max_by(likelier));
        }
        let beam = search(1, 8, |prefix| next_log_p(seed, prefix));
        prop_assert_eq!(beam.tree().len(), greedy.len() + 1);
        prop_assert_eq!(beam.tokens(beam.ranking(1.0)[0]), greedy);
    }

    #[test]
    fn the_largest_are_the_start_of_a_sort(values in prop::collection::vec(-20i8..20, 0..200), count in 1..12usize) {
        let values: Vec<f32> = values.into_iter().map(f32::from).collect();
        let mut sorted: Vec<(u32, f32)> = (0..).zip(values.iter().copied()).collect();
        sorted.sort_by(|a, b| b.1.total_cmp(&a.1));
        sorted.truncate(count);
        prop_assert_eq!(largest(&values, count), sorted);
    }

    #[test]
    fn a_wide_enough_beam_is_exhaustive(seed: u64, penalty in 0.0f32..2.0) {
        let outputs = every_output(seed, 3, vec![], 0.0);
        let score = |(tokens, sum): &(Vec<u32>, f32)| sum / (tokens.len() as f32).powf(penalty);
        let best = outputs.iter().max_by(|a, b| score(a).total_cmp(&score(b))).unwrap();
        let beam = search(64, 3, |prefix| next_log_p(seed, prefix));
        prop_assert_eq!(beam.kept().len(), outputs.len());
        prop_assert_eq!(&beam.tokens(beam.ranking(penalty)[0]), &best.0);
    }
}

#[test]
fn a_candidate_of_probability_zero_takes_no_place() {
    let beam = search(5, 4, |_| [0.0, 0.25, 0.25, 0.5, 0.0, 0.0].map(f32::ln).to_vec());
    assert_eq!(beam.kept().len(), 1);
    let only = beam.tree()[beam.kept()[0]];
    assert_eq!((only.token, only.sum, only.fate), (EOS, 0.5f32.ln(), Fate::Finished));
}

#[test]
fn a_finished_hypothesis_loses_its_place_to_likelier_ones() {
    let beam = search(2, 2, |prefix| {
        let p = if prefix.is_empty() {
            [0.0, 0.0, 0.0, 0.1, 0.9, 0.0]
        } else {
            [0.0, 0.0, 0.0, 0.0, 0.6, 0.4]
        };
        p.map(f32::ln).to_vec()
    });
    let outputs: Vec<_> = beam.ranking(1.0).iter().map(|&node| beam.tokens(node)).collect();
    assert_eq!(outputs, [[4, 4], [4, 5]]);
    assert!(beam.kept().iter().all(|&node| beam.tree()[node].fate == Fate::CutOff));
}

/// The length of the output of a model that is sure of each token, and why it was stopped.
fn ending(source: usize, token_at: impl Fn(u32) -> u32) -> (usize, Option<Stop>) {
    let beam = search_within(1, Lengths::for_source(source), |prefix| {
        let wanted = token_at(prefix.len() as u32);
        (0..1100).map(|token| f32::from(token == wanted).ln()).collect()
    });
    let best = beam.kept()[0];
    (beam.tokens(best).len(), beam.stop(best))
}

#[test]
fn an_output_goes_on_while_it_is_new() {
    assert_eq!(ending(3, |i| if i < 199 { 4 + i } else { EOS }), (200, None));
    assert_eq!(ending(3, |i| 4 + i), (512, Some(Stop::Limit)));
    assert_eq!(ending(400, |i| 4 + i), (810, Some(Stop::Limit)));
}

#[test]
fn a_loop_is_stopped_once_it_is_too_long_for_a_translation() {
    assert_eq!(ending(3, |_| 4), (16, Some(Stop::Loop)));
    assert_eq!(ending(3, |i| 4 + i % 20), (60, Some(Stop::Loop)));
    assert_eq!(ending(3, |i| 4 + i.min(100)), (113, Some(Stop::Loop)));
    assert_eq!(ending(30, |i| if i < 60 { 4 } else { EOS }), (61, None));
}
