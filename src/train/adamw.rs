//! AdamW (Loshchilov and Hutter 2019), on the host's arrays, whose moments a checkpoint can hold.

use crate::format::write::{Array, Arrays};

const BETAS: (f32, f32) = (0.9, 0.98);
const EPSILON: f32 = 1e-8;

pub struct AdamW {
    /// The running means of each gradient and of its square.
    pub first: Arrays,
    pub second: Arrays,
}

/// The settings of one update.
pub struct Stride {
    /// From 1.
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
        Self { second: first.clone(), first }
    }

    /// `gradients` are in the order of `weights`.
    pub fn step(&mut self, weights: &mut Arrays, gradients: &[Vec<f32>], stride: &Stride) {
        let Stride { update, rate, weight_decay, scale } = *stride;
        let unbiased = |beta: f32| (1.0 - beta.powf(update as f32)).recip();
        let (fix_first, fix_second) = (unbiased(BETAS.0), unbiased(BETAS.1));
        let moments = self.first.values_mut().zip(self.second.values_mut());
        for ((array, gradient), (first, second)) in weights.values_mut().zip(gradients).zip(moments)
        {
            let moments = first.values.iter_mut().zip(&mut second.values);
            for ((weight, gradient), (first, second)) in
                array.values.iter_mut().zip(gradient).zip(moments)
            {
                let gradient = gradient * scale;
                *first = flushed(BETAS.0 * *first + (1.0 - BETAS.0) * gradient);
                *second = flushed(BETAS.1 * *second + (1.0 - BETAS.1) * gradient * gradient);
                *weight -= rate
                    * (weight_decay * *weight
                        + *first * fix_first / ((*second * fix_second).sqrt() + EPSILON));
            }
        }
    }
}

/// The moments of a rare token's row decay towards subnormal numbers, which are slow to compute with.
fn flushed(moment: f32) -> f32 {
    if moment.abs() < 1e-30 { 0.0 } else { moment }
}
