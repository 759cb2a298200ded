//! States in the plane of their two first principal components.

use crate::Translator;
use crate::fault::{QueryFault, Result};
use crate::search::sampling::draw;

/// Power iteration converges slowly only between components of nearly equal variance, and any mix
/// of those is nearly as good a plane.
const ITERATIONS: usize = 200;

questions! {
    pub struct ProjectionQuery {
        pub vectors: Vec<Vec<f32>>,
    }
}

records! {
    pub struct Projection {
        pub points: Vec<[f64; 2]>,
        /// The share of the vectors' variance along each axis.
        pub explained: [f64; 2],
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += factor * value);
}

/// Takes the first principal component out of centred `rows`, and returns where each lay along it.
fn remove_component(rows: &mut [Vec<f64>], size: usize) -> Vec<f64> {
    let mut axis: Vec<f64> = (0..size).map(|unit| draw(0, unit) - 0.5).collect();
    for _ in 0..ITERATIONS {
        let mut next = vec![0.0; size];
        rows.iter().for_each(|row| add_scaled(&mut next, dot(row, &axis), row));
        let length = dot(&next, &next).sqrt().max(f64::MIN_POSITIVE);
        axis = next.iter().map(|value| value / length).collect();
    }
    // A component's sign is arbitrary. We choose the one that puts the first state left of the centre, or below it.
    let sign = if dot(&rows[0], &axis) > 0.0 { -1.0 } else { 1.0 };
    let remove = |row: &mut Vec<f64>| {
        let along = dot(row, &axis);
        add_scaled(row, -along, &axis);
        sign * along
    };
    rows.iter_mut().map(remove).collect()
}

impl ProjectionQuery {
    pub async fn answer(self, _: &Translator) -> Result<Projection> {
        let size = self.vectors.first().map_or(0, Vec::len);
        if size == 0 || self.vectors.iter().any(|vector| vector.len() != size) {
            return Err(QueryFault::UnequalVectors.into());
        }
        let mut rows: Vec<Vec<f64>> = self
            .vectors
            .iter()
            .map(|vector| vector.iter().copied().map(f64::from).collect())
            .collect();
        let mut mean = vec![0.0; size];
        rows.iter().for_each(|row| add_scaled(&mut mean, 1.0 / rows.len() as f64, row));
        rows.iter_mut().for_each(|row| add_scaled(row, -1.0, &mean));
        let variance = rows.iter().map(|row| dot(row, row)).sum::<f64>().max(f64::MIN_POSITIVE);
        let [x, y] = [(); 2].map(|()| remove_component(&mut rows, size));
        Ok(Projection {
            explained: [&x, &y].map(|axis| dot(axis, axis) / variance),
            points: x.into_iter().zip(y).map(Into::into).collect(),
        })
    }
}
