//! A run's changes, as hooks on the model: at the handover, at attention and at the copy gate.
//! Forced tokens are the search's concern.

use burn::tensor::{Tensor, TensorData};

use super::{Translator, ids};
use crate::fault::{Fault, Result, SpecFault};
use crate::kernels::readback;
use crate::model::{self, Hooks, MASKED_SCORE, Prediction, Recorder, State};
use crate::spec::{Changes, Handover, RunSpec};
use crate::text::Piece;

struct EncoderHooks<'a> {
    changes: &'a Changes,
    handover: model::Handover,
    recorder: Option<&'a mut Recorder>,
}

impl Hooks for EncoderHooks<'_> {
    fn handover(&self) -> &model::Handover {
        &self.handover
    }

    fn changes(&self) -> Option<&Changes> {
        Some(self.changes)
    }

    fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_deref_mut()
    }
}

struct StepHooks<'a> {
    changes: &'a Changes,
    /// Each row's output so far.
    prefixes: &'a [Vec<u32>],
    recorder: Option<Recorder>,
}

impl Hooks for StepHooks<'_> {
    /// Changed weights are worked out on the host, so only a step that has some costs an extra read.
    async fn attention(
        &mut self,
        scores: &Tensor<2>,
        weights: &Tensor<2>,
    ) -> Result<Option<Tensor<2>>> {
        if !self.prefixes.iter().any(|prefix| self.changes.affect_attention(prefix)) {
            return Ok(None);
        }
        let [scores, own] = readback::read([scores.clone(), weights.clone()]).await?;
        let mut applied = vec![];
        for (row, prefix) in self.prefixes.iter().enumerate() {
            if self.changes.affect_attention(prefix) {
                applied.extend(self.changes.attention(prefix, scores.row(row))?);
            } else {
                applied.extend(own.row(row));
            }
        }
        Ok(Some(Tensor::from_data(TensorData::new(applied, weights.dims()), &weights.device())))
    }

    fn changes(&self) -> Option<&Changes> {
        Some(self.changes)
    }

    fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_mut()
    }
}

impl Translator {
    /// Encodes a run's source, of these `pieces`, with the handover that its changes ask for.
    pub(crate) fn encode(
        &self,
        pieces: &[Piece],
        RunSpec { photo, changes, .. }: &RunSpec,
        recorder: Option<&mut Recorder>,
    ) -> Result<State> {
        let handover = match &changes.handover {
            None => model::Handover::Own,
            Some(Handover::Zero) => model::Handover::Zero,
            Some(Handover::Donor(text)) => {
                let pieces = self.source(text);
                let pieces =
                    pieces.map_err(|cause| Fault::InOtherSentence { cause: cause.into() })?;
                model::Handover::Donor(ids(&pieces))
            }
        };
        let (model, hooks) = (&self.0.model, &mut EncoderHooks { changes, handover, recorder });
        match photo {
            Some(pixels) => model.encode_photo(pixels, hooks),
            None => Ok(model.encode(&[ids(pieces)], hooks)),
        }
    }

    /// The step after each of `prefixes`, one for each row of `state`, under `changes`.
    pub(crate) async fn step(
        &self,
        state: &State,
        prefixes: &[Vec<u32>],
        changes: &Changes,
        recorder: Option<Recorder>,
    ) -> Result<(State, Prediction)> {
        let start = self.info().config.specials().start;
        let fed: Vec<u32> =
            prefixes.iter().map(|prefix| *prefix.last().unwrap_or(&start)).collect();
        self.0.model.step(state, &fed, &mut StepHooks { changes, prefixes, recorder }).await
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

    fn affect_attention(&self, prefix: &[u32]) -> bool {
        self.uniform
            || !self.hidden.is_empty()
            || self.weights.iter().any(|set| set.prefix == prefix)
    }

    /// The weights to apply in the step after `prefix`, given its scores.
    fn attention(&self, prefix: &[u32], scores: &[f32]) -> Result<Vec<f32>> {
        let is_visible = |j: &usize| !self.hidden.contains(j) && scores[*j] != MASKED_SCORE;
        let visible: Vec<usize> = (0..scores.len()).filter(is_visible).collect();
        if visible.is_empty() {
            return Err(SpecFault::AllHidden.into());
        }
        let score = |j: usize| if self.uniform { 0.0 } else { f64::from(scores[j]) };
        let best = visible.iter().map(|&j| score(j)).fold(f64::NEG_INFINITY, f64::max);
        let mut weights = vec![0.0; scores.len()];
        for &j in &visible {
            weights[j] = (score(j) - best).exp();
        }
        rescale(1.0, &visible, &mut weights);
        for set in self.weights.iter().filter(|set| set.prefix == prefix) {
            let others: Vec<usize> = visible.iter().copied().filter(|&j| j != set.source).collect();
            if !others.is_empty() && others.len() < visible.len() {
                weights[set.source] = f64::from(set.weight);
                rescale(1.0 - f64::from(set.weight), &others, &mut weights);
            }
        }
        Ok(weights.into_iter().map(|weight| weight as f32).collect())
    }
}

/// Scales the weights `among` so that they sum to `total`. If they are all 0, they share it evenly.
fn rescale(total: f64, among: &[usize], weights: &mut [f64]) {
    let sum: f64 = among.iter().map(|&j| weights[j]).sum();
    for &j in among {
        weights[j] = total * if sum > 0.0 { weights[j] / sum } else { 1.0 / among.len() as f64 };
    }
}
