//! Sampling with a seed, so that a link always gives the same output.
//!
//! A draw is a hash of the seed and the step, so it does not depend on any library's generator.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::choosable;
use crate::text::Specials;

/// A number from 0 up to 1 for one step. Links hold seeds, so this must never change.
pub fn draw(seed: u32, step: usize) -> f64 {
    let bits = xxh3_64_with_seed(&(step as u64).to_le_bytes(), u64::from(seed));
    (bits >> 11) as f64 / (1u64 << 53) as f64
}

/// The token on which `draw` falls, where each token's weight is p^(1 / `temperature`).
pub fn sample(log_p: &[f32], temperature: f32, draw: f64, specials: Specials) -> Option<u32> {
    let best = choosable(log_p, specials).map(|(_, log_p)| log_p).fold(f32::NEG_INFINITY, f32::max);
    let weights = || {
        choosable(log_p, specials)
            .map(|(token, log_p)| (token, f64::from((log_p - best) / temperature).exp()))
    };
    let mut left = draw * weights().map(|(_, weight)| weight).sum::<f64>();
    let passed = |&(_, weight): &(u32, f64)| {
        left -= weight;
        left < 0.0
    };
    weights().find(passed).map(|(token, _)| token)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_are_drawn_as_often_as_their_tempered_probability() {
        let log_p = [0.1, 0.25, 0.25, 0.3, 0.0, 0.1].map(f32::ln);
        for (temperature, expected) in [(1.0, 0.3 / 0.5), (0.5, 0.09 / 0.11), (100.0, 0.336)] {
            let tokens: Vec<_> = (0..5000)
                .map(|seed| sample(&log_p, temperature, draw(seed, 3), Specials::USUAL).unwrap())
                .collect();
            assert!(tokens.iter().all(|token| [0, 3, 5].contains(token)));
            let share = tokens.iter().filter(|&&token| token == 3).count() as f64 / 5000.0;
            assert!((share - expected).abs() < 0.02, "{temperature}: {share}");
        }
    }

    #[test]
    fn the_seeds_in_existing_links_draw_the_same() {
        assert_eq!([draw(1, 0), draw(7, 12)], [0.6184337989391168, 0.30742157959229555]);
    }
}
