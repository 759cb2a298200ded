//! From the model's tensors to the trace's records, with one read for the encoder and one a round.

use burn::tensor::Tensor;

use super::readback::{Matrix, Reply, Request, Ticket};
use crate::fault::Result;
use crate::model::cell::{State, Update};
use crate::model::decoder;
use crate::model::encoder::Encoded;
use crate::model::matrix::concatenate;
use crate::search::largest;
use crate::text::{Piece, Vocabulary};
use crate::trace::{Attention, Candidate, CellRecord, Encoding, SourceToken, Step, Values};

/// How many of a step's likeliest tokens are recorded.
const TOP: usize = 10;

struct CellTickets {
    state: Ticket,
    cell_state: Option<Ticket>,
    gates: Option<Ticket>,
}

impl CellTickets {
    fn new(request: &mut Request, state: &State, gates: Option<Tensor<2>>) -> Self {
        Self {
            state: request.add(state.hidden.clone()),
            cell_state: state.cell_state.clone().map(|part| request.add(part)),
            gates: gates.map(|gates| request.add(gates)),
        }
    }

    /// One sentence's sweep, with a row for each position.
    fn of_sweep(request: &mut Request, sweep: &[Update]) -> Self {
        let rows = |part: &dyn Fn(&Update) -> Option<Tensor<2>>| {
            sweep.iter().map(part).collect::<Option<Vec<_>>>().map(|rows| concatenate(rows, 0))
        };
        let state = State {
            hidden: concatenate(sweep.iter().map(|each| each.state.hidden.clone()).collect(), 0),
            cell_state: rows(&|each| each.state.cell_state.clone()),
        };
        Self::new(request, &state, rows(&|each| each.gates.clone()))
    }

    fn record(&self, reply: &Reply, row: usize) -> CellRecord {
        let state = reply[self.state].vector(row);
        let gates = self.gates.map_or(&[][..], |ticket| reply[ticket].row(row));
        CellRecord {
            cell_state: self.cell_state.map(|ticket| reply[ticket].vector(row)),
            gates: gates.chunks(state.len()).map(|gate| Values(gate.to_vec())).collect(),
            state,
        }
    }
}

/// The encoder's work on a batch of one sentence.
pub async fn encoding(
    encoded: &Encoded,
    pieces: &[Piece],
    source: &Vocabulary,
) -> Result<Encoding> {
    let mut request = Request::default();
    let embedded = request.add(encoded.embedded.clone().squeeze_dim(0));
    let annotations = request.add(encoded.annotations.clone().squeeze_dim(0));
    let handover: Vec<_> =
        encoded.handover.iter().map(|state| CellTickets::new(&mut request, state, None)).collect();
    let layers: Vec<Vec<_>> = (encoded.updates.iter())
        .map(|layer| layer.iter().map(|sweep| CellTickets::of_sweep(&mut request, sweep)).collect())
        .collect();
    let reply = request.read().await?;

    let positions = || 0..pieces.len();
    let token = |(j, piece): (usize, &Piece)| SourceToken {
        id: piece.id,
        text: source.spelling(piece.id),
        span: piece.span,
        embedding: reply[embedded].vector(j),
    };
    let sweep = |sweep: &CellTickets| positions().map(|j| sweep.record(&reply, j)).collect();
    Ok(Encoding {
        tokens: pieces.iter().enumerate().map(token).collect(),
        cells: layers.iter().map(|layer| layer.iter().map(sweep).collect()).collect(),
        annotations: positions().map(|j| reply[annotations].vector(j)).collect(),
        handover: handover.iter().map(|layer| layer.record(&reply, 0)).collect(),
    })
}

/// A decoder step that has been read, with a row for each hypothesis.
pub struct StepReading {
    reply: Reply,
    embedded: Ticket,
    alignment: Option<[Ticket; 2]>,
    applied: Option<Ticket>,
    context: Option<Ticket>,
    cells: Vec<CellTickets>,
    logits: Ticket,
    log_p: Matrix,
    entropies: Vec<f32>,
}

impl StepReading {
    pub async fn new(step: &decoder::Step) -> Result<Self> {
        let mut request = Request::default();
        let embedded = request.add(step.embedded.clone());
        let alignment = (step.alignment.as_ref())
            .map(|found| [&found.scores, &found.weights].map(|part| request.add(part.clone())));
        let applied = (step.alignment.as_ref())
            .and_then(|found| found.applied.clone())
            .map(|applied| request.add(applied));
        let context = step.context.clone().map(|context| request.add(context));
        let cells = (step.updates.iter())
            .map(|update| CellTickets::new(&mut request, &update.state, update.gates.clone()))
            .collect();
        let logits = request.add(step.logits.clone());
        let reply = request.read().await?;
        let (log_p, entropies) = reply[logits].log_softmax();
        Ok(Self { reply, embedded, alignment, applied, context, cells, logits, log_p, entropies })
    }

    pub fn log_p(&self) -> &Matrix {
        &self.log_p
    }

    pub fn candidate(&self, row: usize, id: u32, target: &Vocabulary) -> Candidate {
        self.ranked(row, id, self.log_p.row(row), target)
    }

    /// `rivals` holds at least every log-probability that is higher.
    fn ranked(&self, row: usize, id: u32, rivals: &[f32], target: &Vocabulary) -> Candidate {
        let log_p = self.log_p.row(row)[id as usize];
        Candidate {
            id,
            rank: 1 + rivals.iter().map(|&other| u32::from(other > log_p)).sum::<u32>() as usize,
            text: target.spelling(id),
            logit: self.reply[self.logits].row(row)[id as usize],
            log_p,
        }
    }

    pub fn record(&self, row: usize, node: usize, target: &Vocabulary) -> Step {
        let vector = |ticket: Ticket| self.reply[ticket].vector(row);
        let log_p = self.log_p().row(row);
        let top = largest(log_p, TOP);
        let rivals: Vec<f32> = top.iter().map(|&(_, log_p)| log_p).collect();
        let logits = self.reply[self.logits].row(row);
        let log_total = top.first().map_or(0.0, |&(id, log_p)| logits[id as usize] - log_p);
        Step {
            node,
            embedding: vector(self.embedded),
            attention: self.alignment.map(|[scores, weights]| {
                let weights = vector(weights);
                let applied = self.applied.map(vector).filter(|applied| *applied != weights);
                Attention { scores: vector(scores), weights, applied }
            }),
            context: self.context.map(vector),
            cells: self.cells.iter().map(|cell| cell.record(&self.reply, row)).collect(),
            top: top.into_iter().map(|(id, _)| self.ranked(row, id, &rivals, target)).collect(),
            log_total,
            entropy: self.entropies[row],
        }
    }
}
