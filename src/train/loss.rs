//! −log P(y_i) for each token of a padded batch, and what training does on the way to it.

use std::collections::BTreeMap;

use burn::tensor::{Gradients, Int, Tensor, TensorData};
use pollster::block_on;

use super::data::Example;
use super::{Recipe, random};
use crate::fault::Result;
use crate::kernels::readback;
use crate::model::{Hooks, Model, Scored, Site};
use crate::text::PAD;

/// Dropout, teacher forcing, and on request a way to the gradient at every state.
pub struct TrainingHooks<'a> {
    pub recipe: &'a Recipe,
    /// How many updates were made before this one.
    pub update: usize,
    /// Decides which units are dropped.
    pub random: fastrand::Rng,
    /// Burn keeps gradients only for leaves of the graph. So a leaf of zeros is added to each state,
    /// and its gradient is that of the state.
    pub probes: Option<BTreeMap<(Site, usize), Tensor<2>>>,
}

impl Hooks for TrainingHooks<'_> {
    /// One coin a step decides for the whole batch.
    fn teacher_forces(&mut self, i: usize) -> bool {
        random(self.recipe.seed, [4, self.update, i]).f32() < self.recipe.teacher_forcing
    }

    fn dropout<const D: usize>(&mut self, values: Tensor<D>) -> Tensor<D> {
        if self.recipe.dropout == 0.0 {
            return values;
        }
        let kept = 1.0 / (1.0 - self.recipe.dropout);
        let draw = |_| if self.random.f32() < self.recipe.dropout { 0.0 } else { kept };
        let mask: Vec<f32> = (0..values.dims().iter().product()).map(draw).collect();
        let mask = Tensor::from_data(TensorData::new(mask, values.dims()), &values.device());
        values * mask
    }

    fn state(&mut self, site: Site, position: usize, state: Tensor<2>) -> Tensor<2> {
        let Some(probes) = &mut self.probes else {
            return state;
        };
        let probe = Tensor::zeros(state.dims(), &state.device()).require_grad();
        probes.insert((site, position), probe.clone());
        state + probe
    }

    fn states(&mut self, site: Site, positions: usize, states: Tensor<2>) -> Tensor<2> {
        if self.probes.is_none() {
            return states;
        }
        let ([rows, size], device) = (states.dims(), states.device());
        let zeros = || Tensor::zeros([rows / positions, size], &device);
        let probes = (0..positions).map(|position| self.state(site, position, zeros())).collect();
        states + Tensor::cat(probes, 1).reshape([rows, size])
    }
}

records! {
    /// One pair of a batch, padded as the model saw it.
    pub struct OpenedRow {
        pub source: Vec<String>,
        pub target: Vec<String>,
        /// −log P for each target token that is not padding.
        pub losses: Vec<f32>,
        pub sweeps: Vec<Sweep>,
    }

    /// The length of ∂loss/∂state at each step of one layer and direction.
    pub struct Sweep {
        pub decoder: bool,
        pub layer: usize,
        pub backward: bool,
        pub norms: Vec<f32>,
    }
}

impl TrainingHooks<'_> {
    /// For each example, the gradients at its own steps.
    pub fn sweeps(&self, gradients: &Gradients, batch: &[&Example]) -> Result<Vec<Vec<Sweep>>> {
        let mut rows: Vec<Vec<Sweep>> = vec![vec![]; batch.len()];
        for (&(Site { decoder, layer, backward }, position), probe) in self.probes.iter().flatten()
        {
            let gradient =
                probe.grad(gradients).map(|found| block_on(readback::read([found]))).transpose()?;
            for (row, (sweeps, example)) in rows.iter_mut().zip(batch).enumerate() {
                if position == 0 {
                    sweeps.push(Sweep { decoder, layer, backward, norms: vec![] });
                }
                let steps = if decoder { example.target.len() - 1 } else { example.source.len() };
                let squares = gradient
                    .iter()
                    .flat_map(|[matrix]| matrix.row(row))
                    .map(|&value| f64::from(value).powi(2));
                if let Some(sweep) = sweeps.last_mut().filter(|_| position < steps) {
                    sweep.norms.push(squares.sum::<f64>().sqrt() as f32);
                }
            }
        }
        Ok(rows)
    }
}

pub struct Pass {
    /// The label-smoothed loss, summed over the tokens.
    pub objective: Tensor<1>,
    /// −log P for each example's tokens.
    pub losses: Vec<Vec<f32>>,
}

/// How many tokens the examples have to predict.
pub fn predicted(batch: &[&Example]) -> usize {
    batch.iter().map(|example| example.target.len() - 1).sum()
}

/// The loss of each token of `batch`, and their sum with this much label `smoothing`.
pub fn forward(
    model: &Model,
    batch: &[&Example],
    smoothing: f32,
    hooks: &mut impl Hooks,
) -> Result<Pass> {
    let (sources, targets): (Vec<_>, Vec<_>) =
        batch.iter().map(|example| (example.source.clone(), &example.target[..])).unzip();
    let Scored { log_p, wanted } = block_on(model.score(&sources, &targets, hooks))?;
    let (rows, device) = (batch.len(), log_p.device());
    let column = [wanted.len(), 1];
    let real: Vec<f32> = wanted.iter().map(|&token| f32::from(token != PAD)).collect();
    let wanted = TensorData::new(wanted.into_iter().map(|token| token as i32).collect(), column);
    let losses = -log_p.clone().gather(1, Tensor::<2, Int>::from_data(wanted, &device));
    let smoothed = if smoothing > 0.0 {
        losses.clone() * (1.0 - smoothing) - log_p.mean_dim(1) * smoothing
    } else {
        losses.clone()
    };
    let objective = (smoothed * Tensor::from_data(TensorData::new(real, column), &device)).sum();

    let [losses] = block_on(readback::read([losses]))?;
    let of_example = |(row, example): (usize, &&Example)| {
        (0..example.target.len() - 1).map(|i| losses.row(i * rows + row)[0]).collect()
    };
    Ok(Pass { objective, losses: batch.iter().enumerate().map(of_example).collect() })
}
