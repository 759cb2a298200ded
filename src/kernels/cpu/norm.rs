//! Layer norm and RMS norm.

use burn::tensor::Tensor;

use super::super::elementary::{add_scaled, dot, sum};
use super::super::operand::{Operand, output};
use super::super::{LAYER_EPSILON, RMS_EPSILON};

/// Rows that have been divided by their size, and which may first have lost their mean.
struct Normed {
    values: Vec<f32>,
    /// What each row was multiplied by.
    factors: Vec<f32>,
    centred: bool,
}

impl Normed {
    fn new(input: &[f32], size: usize, centred: bool, epsilon: f32) -> Self {
        let mut values = input.to_vec();
        let norm = |row: &mut [f32]| {
            let mean = if centred { sum(row) / size as f32 } else { 0.0 };
            row.iter_mut().for_each(|value| *value -= mean);
            let factor = (dot(row, row) / size as f32 + epsilon).sqrt().recip();
            row.iter_mut().for_each(|value| *value *= factor);
            factor
        };
        let factors = values.chunks_mut(size).map(norm).collect();
        Self { values, factors, centred }
    }

    fn times(&self, gain: &[f32]) -> Vec<f32> {
        let mut values = self.values.clone();
        for row in values.chunks_mut(gain.len()) {
            row.iter_mut().zip(gain).for_each(|(value, gain)| *value *= gain);
        }
        values
    }

    fn backward(&self, gain: &[f32], dy: &[f32], dx: &mut [f32], dgain: &mut [f32]) {
        let size = gain.len();
        let rows = self.values.chunks(size).zip(dy.chunks(size)).zip(dx.chunks_mut(size));
        for (((normed, dy), dx), factor) in rows.zip(&self.factors) {
            for unit in 0..size {
                dx[unit] = dy[unit] * gain[unit];
                dgain[unit] += dy[unit] * normed[unit];
            }
            let mean = if self.centred { sum(dx) / size as f32 } else { 0.0 };
            let along = dot(dx, normed) / size as f32;
            dx.iter_mut().zip(normed).for_each(|(dx, x)| *dx = factor * (*dx - mean - along * x));
        }
    }
}

pub fn layer_norm(input: &Tensor<2>, gain: &Tensor<1>, bias: &Tensor<1>) -> Option<Tensor<2>> {
    let [x, gain, bias] = [Operand::of(input)?, Operand::of(gain)?, Operand::of(bias)?];
    let normed = Normed::new(&x, gain.len(), true, LAYER_EPSILON);
    let mut values = normed.times(&gain);
    values.chunks_mut(bias.len()).for_each(|row| add_scaled(row, 1.0, &bias));
    Some(output([x, gain, bias], values, input.dims(), move |[_, gain, _], _, dy, [dx, dg, db]| {
        normed.backward(gain, dy, dx, dg);
        dy.chunks(gain.len()).for_each(|row| add_scaled(db, 1.0, row));
    }))
}

pub fn rms_norm(input: &Tensor<2>, gain: &Tensor<1>) -> Option<Tensor<2>> {
    let [x, gain] = [Operand::of(input)?, Operand::of(gain)?];
    let normed = Normed::new(&x, gain.len(), false, RMS_EPSILON);
    let values = normed.times(&gain);
    Some(output([x, gain], values, input.dims(), move |[_, gain], _, dy, [dx, dg]| {
        normed.backward(gain, dy, dx, dg);
    }))
}
