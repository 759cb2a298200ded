//! AdamW (Loshchilov and Hutter 2019), on the host's arrays, whose moments a checkpoint can hold.
//!
//! Burn's own optimiser is not used, since clipping by the global norm, frozen rows and checkpoints
//! all work on those plain arrays.

use std::collections::BTreeMap;

use crate::format::write::{Array, Arrays};

const BETAS: (f32, f32) = (0.9, 0.98);
const EPSILON: f32 = 1e-8;

pub struct AdamW {
    /// The embedding rows that no update changes, by the array's name.
    pub frozen: BTreeMap<String, Vec<usize>>,
    /// The running means of each gradient and of its square.
    pub first: Arrays,
    pub second: Arrays,
}

/// The settings of one update.
pub struct StepSettings {
    /// The update's number, from 1.
    pub update: usize,
    pub rate: f32,
    pub weight_decay: f32,
    /// What clipping multiplies the gradients by.
    pub scale: f32,
}

impl AdamW {
    pub fn new(weights: &Arrays) -> Self {
        let zeros = |array: &Array| Array {
            shape: array.shape.clone(),
            values: vec![0.0; array.values.len()],
        };
        let first: Arrays =
            weights.iter().map(|(name, array)| (name.clone(), zeros(array))).collect();
        Self { frozen: BTreeMap::new(), second: first.clone(), first }
    }

    /// Zeroes the gradients of frozen rows, so that they take no part in clipping.
    pub fn freeze(&self, weights: &Arrays, gradients: &mut [Vec<f32>]) {
        for ((name, array), gradient) in weights.iter().zip(gradients) {
            frozen_ranges(&self.frozen, name, array).for_each(|range| gradient[range].fill(0.0));
        }
    }

    /// `gradients` are in the order of `weights`.
    pub fn step(&mut self, weights: &mut Arrays, gradients: &[Vec<f32>], settings: &StepSettings) {
        let StepSettings { update, rate, weight_decay, scale } = *settings;
        let unbiased = |beta: f32| (1.0 - beta.powf(update as f32)).recip();
        let (correct_first, correct_second) = (unbiased(BETAS.0), unbiased(BETAS.1));
        let moments = self.first.values_mut().zip(self.second.values_mut());
        for (((name, array), gradient), (first, second)) in
            weights.iter_mut().zip(gradients).zip(moments)
        {
            // A frozen row has no gradient, but weight decay would still shrink it.
            let kept: Vec<_> = frozen_ranges(&self.frozen, name, array)
                .map(|range| (range.start, array.values[range].to_vec()))
                .collect();
            let moments = first.values.iter_mut().zip(&mut second.values);
            for ((weight, gradient), (first, second)) in
                array.values.iter_mut().zip(gradient).zip(moments)
            {
                let gradient = gradient * scale;
                *first = flushed(BETAS.0 * *first + (1.0 - BETAS.0) * gradient);
                *second = flushed(BETAS.1 * *second + (1.0 - BETAS.1) * gradient * gradient);
                *weight -= rate
                    * (weight_decay * *weight
                        + *first * correct_first / ((*second * correct_second).sqrt() + EPSILON));
            }
            for (start, row) in kept {
                array.values[start..][..row.len()].copy_from_slice(&row);
            }
        }
    }
}

fn frozen_ranges(
    frozen: &BTreeMap<String, Vec<usize>>,
    name: &str,
    array: &Array,
) -> impl Iterator<Item = std::ops::Range<usize>> {
    let width = array.values.len() / array.shape[0];
    frozen.get(name).into_iter().flatten().map(move |row| row * width..(row + 1) * width)
}

/// The moments of a rare token's row decay towards subnormal numbers, which are slow to compute with.
fn flushed(moment: f32) -> f32 {
    if moment.abs() < 1e-30 { 0.0 } else { moment }
}
