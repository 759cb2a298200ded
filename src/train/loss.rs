//! −log P(y_i) for each token of a padded batch, and what training does on the way to it.

use std::collections::BTreeMap;

use burn::tensor::{Gradients, Int, Tensor, TensorData};
use pollster::block_on;

use super::data::Example;
use crate::decode::readback::{self, Matrix};
use crate::fault::Result;
use crate::model::Seq2Seq;
use crate::model::layers::{Site, Taps};
use crate::model::matrix::log_softmax;
use crate::search;
use crate::text::{EOS, PAD};

/// Dropout, and on request a way to the gradient at every state.
pub struct Tapping {
    pub dropout: f32,
    pub random: fastrand::Rng,
    /// A leaf of zeros is added to each state, and so gets that state's gradient.
    pub probes: Option<BTreeMap<(Site, usize), Tensor<2>>>,
}

impl Taps for Tapping {
    fn dropout<const D: usize>(&mut self, values: Tensor<D>) -> Tensor<D> {
        if self.dropout == 0.0 {
            return values;
        }
        let kept = 1.0 / (1.0 - self.dropout);
        let draw = |_| if self.random.f32() < self.dropout { 0.0 } else { kept };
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

impl Tapping {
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

fn likeliest(logits: &Matrix, row: usize) -> u32 {
    search::likeliest(logits.row(row), 1).first().map_or(EOS, |&(token, _)| token)
}

/// `forced(i)` says whether step i is fed the reference's last token, or else the model's own.
pub fn forward(
    model: &Seq2Seq,
    batch: &[&Example],
    forced: impl Fn(usize) -> bool,
    smoothing: f32,
    taps: &mut impl Taps,
) -> Result<Pass> {
    let decoder = &model.decoder;
    let sources: Vec<Vec<u32>> = batch.iter().map(|example| example.source.clone()).collect();
    let encoded = model.encoder.forward(&sources, taps);
    let memory = decoder.memory(&encoded);
    let (rows, steps) =
        (batch.len(), batch.iter().map(|example| example.target.len() - 1).max().unwrap_or(0));
    // Step by step, and within a step row by row.
    let targets = |from: usize| -> Vec<u32> {
        (from..from + steps)
            .flat_map(|i| batch.iter().map(move |example| *example.target.get(i).unwrap_or(&PAD)))
            .collect()
    };

    let references = taps.dropout(decoder.embedding.forward(&targets(0)));
    let mut state = encoded.handover;
    let mut readings: Vec<Tensor<2>> = vec![];
    for i in 0..steps {
        let embedded = match readings.last().filter(|_| !forced(i)) {
            None => references.clone().narrow(0, i * rows, rows),
            Some(last) => {
                let [logits] =
                    block_on(readback::read([decoder.logits(last.clone().detach(), &mut ())]))?;
                let own: Vec<u32> = (0..rows).map(|row| likeliest(&logits, row)).collect();
                taps.dropout(decoder.embedding.forward(&own))
            }
        };
        let alignment = decoder.align(&state, &memory);
        let context = memory.context(alignment.as_ref());
        let (updates, reading) = decoder.update(embedded, context, &state, i, taps);
        state = updates.into_iter().map(|update| update.state).collect();
        readings.push(reading);
    }

    // The output layer takes all steps as one matrix product.
    let log_p = log_softmax(decoder.logits(Tensor::cat(readings, 0), taps));
    let (wanted, device) = (targets(1), log_p.device());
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
