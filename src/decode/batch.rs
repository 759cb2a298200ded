//! The searches of several sentences, side by side. Each alive hypothesis is a row of the tensors.

use std::ops::Range;

use burn::tensor::Tensor;

use super::readback::Matrix;
use crate::fault::Result;
use crate::model::Seq2Seq;
use crate::model::cell::State;
use crate::model::decoder::{Memory, Step};
use crate::model::encoder::Encoded;
use crate::model::matrix::take_rows;
use crate::search::{Beam, sampling, step_limit};
use crate::spec::RunSpec;

pub struct Batch {
    beams: Vec<Beam>,
    /// A row for each sentence.
    memory: Memory,
    /// The sentence of each alive hypothesis at the last step, and its row of the memory.
    shared_out: (Vec<usize>, Memory),
    /// s_{i-1} by layer, with a row for each alive hypothesis.
    state: Vec<State>,
}

/// The tokens that may follow `prefix`, with their log-probabilities.
fn offers(spec: &RunSpec, beam: &Beam, prefix: &[u32], log_p: &[f32]) -> Vec<(u32, f32)> {
    let drawn = || {
        let draw = sampling::draw(spec.sampling?.seed, prefix.len());
        sampling::sample(log_p, spec.sampling?.temperature, draw)
    };
    match spec.changes.required(prefix).or_else(drawn) {
        Some(token) => vec![(token, log_p[token as usize])],
        None => beam.likeliest(log_p),
    }
}

impl Batch {
    pub fn new(model: &Seq2Seq, encoded: &Encoded, sources: &[Vec<u32>], width: usize) -> Self {
        Self {
            beams: sources
                .iter()
                .map(|source| Beam::new(width, step_limit(source.len())))
                .collect(),
            memory: model.decoder.memory(encoded),
            shared_out: (vec![], Memory::Nothing),
            state: encoded.handover.clone(),
        }
    }

    pub fn beams(&self) -> &[Beam] {
        &self.beams
    }

    /// The decoder's step for every alive hypothesis, or `None` when all the searches are over.
    pub async fn step(&mut self, model: &Seq2Seq, spec: &RunSpec) -> Result<Option<Step>> {
        let (mut sentences, mut prefixes) = (vec![], vec![]);
        for (sentence, beam) in self.beams.iter().enumerate() {
            for node in beam.alive() {
                sentences.push(sentence);
                prefixes.push(beam.tokens(node));
            }
        }
        if prefixes.is_empty() {
            return Ok(None);
        }
        if sentences != self.shared_out.0 {
            let memory = self.memory.of(&sentences);
            self.shared_out = (sentences, memory);
        }
        spec.changes
            .step(&model.decoder, &prefixes, &self.state, &self.shared_out.1)
            .await
            .map(Some)
    }

    /// Moves each search on by one token. Returns each one's new nodes.
    pub fn advance(&mut self, spec: &RunSpec, step: &Step, log_p: &Matrix) -> Vec<Range<usize>> {
        let (mut first_row, mut parent_rows, mut made) = (0, vec![], vec![]);
        for beam in &mut self.beams {
            let parents = beam.alive();
            let offered: Vec<_> = ((first_row..).zip(&parents))
                .map(|(row, &parent)| offers(spec, beam, &beam.tokens(parent), log_p.row(row)))
                .collect();
            made.push(beam.advance(offered));
            for node in beam.alive() {
                let row =
                    parents.iter().position(|&parent| Some(parent) == beam.tree()[node].parent);
                parent_rows.push(first_row + row.expect("an alive hypothesis had an alive parent"));
            }
            first_row += parents.len();
        }
        if !parent_rows.is_empty() {
            let inherit = |state: Tensor<2>| take_rows(state, &parent_rows);
            self.state = step.state().into_iter().map(|layer| layer.map(inherit)).collect();
        }
        made
    }
}
