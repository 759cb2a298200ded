//! A run's changes, applied where they act: at the handover, at attention, and at the choice of token.

use burn::tensor::{Tensor, TensorData};

use super::{Translator, ids, readback};
use crate::fault::{Fault, Result, SpecFault};
use crate::model::cell::State;
use crate::model::decoder::{Decoder, Memory, Step};
use crate::model::encoder::Encoded;
use crate::spec::{Changes, Handover};
use crate::text::SOS;

impl Translator {
    /// The encoder's work on one source, with the handover that `changes` asks for.
    pub(crate) fn encode(&self, source: &[u32], changes: &Changes) -> Result<Encoded> {
        let encoder = &self.0.model.encoder;
        let mut encoded = encoder.forward(&[source.to_vec()], &mut ());
        match &changes.handover {
            None => {}
            Some(Handover::Zero) => {
                let zeroed = |state: State| state.map(|part| part.zeros_like());
                encoded.handover = encoded.handover.into_iter().map(zeroed).collect();
            }
            Some(Handover::Donor(text)) => {
                let donor = self
                    .source(text)
                    .map_err(|error| Fault::InOtherSentence { cause: error.into() })?;
                encoded.handover = encoder.forward(&[ids(&donor)], &mut ()).handover;
            }
        }
        Ok(encoded)
    }
}

impl Changes {
    /// The token that must follow `prefix`, if any must.
    pub fn required(&self, prefix: &[u32]) -> Option<u32> {
        self.forced.iter().rev().find_map(|forced| {
            let mut output = forced.output();
            prefix.iter().all(|&token| output.next() == Some(token)).then(|| output.next())?
        })
    }

    fn steers(&self, prefix: &[u32]) -> bool {
        self.uniform
            || !self.hidden.is_empty()
            || self.weights.iter().any(|set| set.prefix == prefix)
    }

    /// The weights to apply in the step after `prefix`, given its scores.
    fn steer(&self, prefix: &[u32], scores: &[f32]) -> Result<Vec<f32>> {
        let visible: Vec<usize> = (0..scores.len()).filter(|j| !self.hidden.contains(j)).collect();
        if visible.is_empty() {
            return Err(SpecFault::AllHidden.into());
        }
        let score = |j: usize| if self.uniform { 0.0 } else { f64::from(scores[j]) };
        let best = visible.iter().map(|&j| score(j)).fold(f64::NEG_INFINITY, f64::max);
        let mut weights = vec![0.0; scores.len()];
        for &j in &visible {
            weights[j] = (score(j) - best).exp();
        }
        share_out(1.0, &visible, &mut weights);
        for set in self.weights.iter().filter(|set| set.prefix == prefix) {
            let others: Vec<usize> = visible.iter().copied().filter(|&j| j != set.source).collect();
            if !others.is_empty() && others.len() < visible.len() {
                weights[set.source] = f64::from(set.weight);
                share_out(1.0 - f64::from(set.weight), &others, &mut weights);
            }
        }
        Ok(weights.into_iter().map(|weight| weight as f32).collect())
    }

    /// The decoder's step after each of `prefixes`. Only a changed attention costs an extra read.
    pub async fn step(
        &self,
        decoder: &Decoder,
        prefixes: &[Vec<u32>],
        state: &[State],
        memory: &Memory,
    ) -> Result<Step> {
        let mut alignment = decoder.align(state, memory);
        if let Some(alignment) = &mut alignment
            && prefixes.iter().any(|prefix| self.steers(prefix))
        {
            let [scores, weights] =
                readback::read([alignment.scores.clone(), alignment.weights.clone()]).await?;
            let mut applied = vec![];
            for (row, prefix) in prefixes.iter().enumerate() {
                if self.steers(prefix) {
                    applied.extend(self.steer(prefix, scores.row(row))?);
                } else {
                    applied.extend(weights.row(row));
                }
            }
            let applied = TensorData::new(applied, alignment.weights.dims());
            alignment.applied = Some(Tensor::from_data(applied, &alignment.weights.device()));
        }
        let fed: Vec<u32> = prefixes.iter().map(|prefix| *prefix.last().unwrap_or(&SOS)).collect();
        Ok(decoder.step(&fed, state, memory, alignment))
    }
}

/// Scales the weights `among` so that they sum to `total`. If they are all 0, they share it evenly.
fn share_out(total: f64, among: &[usize], weights: &mut [f64]) {
    let sum: f64 = among.iter().map(|&j| weights[j]).sum();
    for &j in among {
        weights[j] = total * if sum > 0.0 { weights[j] / sum } else { 1.0 / among.len() as f64 };
    }
}
