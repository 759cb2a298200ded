//! The searches of several sentences, side by side. Each alive hypothesis is a row of the tensors.

use std::ops::Range;

use burn::tensor::Tensor;
use burn::tensor::activation::log_softmax;

use super::readback::Matrix;
use crate::error::{Error, Result};
use crate::limits::MAX_BEAM;
use crate::model::Seq2Seq;
use crate::model::cell::State;
use crate::model::decoder::{Memory, Step};
use crate::model::encoder::Encoded;
use crate::model::layers::take_rows;
use crate::search::{Beam, step_limit};

pub struct Batch {
    beams: Vec<Beam>,
    /// A row for each sentence.
    memory: Memory,
    /// s_{i-1} by layer, with a row for each alive hypothesis.
    state: Vec<State>,
}

pub fn check_width(width: usize) -> Result<()> {
    (1..=MAX_BEAM).contains(&width).then_some(()).ok_or(Error::BeamWidth(width))
}

/// log P(y_i) = log softmax(logits): `[rows, vocabulary]`.
pub fn log_p(step: &Step) -> Tensor<2> {
    log_softmax(step.logits.clone(), 1)
}

impl Batch {
    pub fn new(model: &Seq2Seq, encoded: &Encoded, sources: &[Vec<u32>], width: usize) -> Self {
        Self {
            beams: sources
                .iter()
                .map(|source| Beam::new(width, step_limit(source.len())))
                .collect(),
            memory: model.decoder.memory(encoded),
            state: encoded.handover.clone(),
        }
    }

    pub fn beams(&self) -> &[Beam] {
        &self.beams
    }

    /// The decoder's step for every alive hypothesis, or `None` when all the searches are over.
    pub fn step(&self, model: &Seq2Seq) -> Option<Step> {
        let (mut sentences, mut tokens) = (vec![], vec![]);
        for (sentence, beam) in self.beams.iter().enumerate() {
            for node in beam.alive() {
                sentences.push(sentence);
                tokens.push(beam.tree()[node].token);
            }
        }
        (!tokens.is_empty())
            .then(|| model.decoder.step(&tokens, &self.state, &self.memory.of(&sentences)))
    }

    /// Moves each search on by one token. Returns each one's new nodes.
    pub fn advance(&mut self, step: &Step, log_p: &Matrix) -> Vec<Range<usize>> {
        let (mut first_row, mut parent_rows, mut made) = (0, vec![], vec![]);
        for beam in &mut self.beams {
            let parents = beam.alive();
            made.push(beam.advance((0..parents.len()).map(|row| log_p.row(first_row + row))));
            for node in beam.alive() {
                let row =
                    parents.iter().position(|&parent| Some(parent) == beam.tree()[node].parent);
                parent_rows.push(first_row + row.expect("an alive hypothesis had an alive parent"));
            }
            first_row += parents.len();
        }
        if !parent_rows.is_empty() {
            let inherit = |state: Tensor<2>| take_rows(state, parent_rows.iter().copied());
            self.state =
                step.updates.iter().map(|update| update.state.clone().map(inherit)).collect();
        }
        made
    }
}
