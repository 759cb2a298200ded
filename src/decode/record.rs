//! From the model's tensors to the trace's records, with one read for the encoder and one a round.

use burn::tensor::Tensor;

use super::readback::{Matrix, Reply, Request, Ticket};
use crate::error::Result;
use crate::model::cell::{State, Update};
use crate::model::decoder;
use crate::model::encoder::Encoded;
use crate::search::largest;
use crate::text::{Piece, Vocabulary};
use crate::trace::{Attention, Candidate, CellRecord, Encoding, SourceToken, Step};

/// How many of a step's likeliest tokens are recorded.
const TOP: usize = 10;

struct CellTickets {
    state: Ticket,
    cell_state: Option<Ticket>,
    gates: Vec<Ticket>,
}

impl CellTickets {
    fn new(request: &mut Request, state: &State, gates: &[Tensor<2>]) -> Self {
        Self {
            state: request.add(state.hidden.clone()),
            cell_state: state.cell_state.clone().map(|part| request.add(part)),
            gates: gates.iter().map(|gate| request.add(gate.clone())).collect(),
        }
    }

    /// One sentence's sweep, with a row for each position.
    fn of_sweep(request: &mut Request, sweep: &[Update]) -> Self {
        let rows = |part: &dyn Fn(&Update) -> Option<Tensor<2>>| {
            sweep.iter().map(part).collect::<Option<Vec<_>>>().map(|rows| Tensor::cat(rows, 0))
        };
        let state = State {
            hidden: Tensor::cat(sweep.iter().map(|each| each.state.hidden.clone()).collect(), 0),
            cell_state: rows(&|each| each.state.cell_state.clone()),
        };
        let gates: Vec<_> =
            (0..).map_while(|gate| rows(&|each| each.gates.get(gate).cloned())).collect();
        Self::new(request, &state, &gates)
    }

    fn record(&self, reply: &Reply, row: usize) -> CellRecord {
        CellRecord {
            state: reply[self.state].vector(row),
            cell_state: self.cell_state.map(|ticket| reply[ticket].vector(row)),
            gates: self.gates.iter().map(|&ticket| reply[ticket].vector(row)).collect(),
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
        encoded.handover.iter().map(|state| CellTickets::new(&mut request, state, &[])).collect();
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
    log_p: Ticket,
}

impl StepReading {
    pub async fn new(step: &decoder::Step) -> Result<Self> {
        let mut request = Request::default();
        Ok(Self {
            embedded: request.add(step.embedded.clone()),
            alignment: (step.alignment.as_ref())
                .map(|found| [&found.scores, &found.weights].map(|part| request.add(part.clone()))),
            applied: (step.alignment.as_ref())
                .and_then(|found| found.applied.clone())
                .map(|applied| request.add(applied)),
            context: step.context.clone().map(|context| request.add(context)),
            cells: (step.updates.iter())
                .map(|update| CellTickets::new(&mut request, &update.state, &update.gates))
                .collect(),
            logits: request.add(step.logits.clone()),
            log_p: request.add(step.log_p()),
            reply: request.read().await?,
        })
    }

    pub fn log_p(&self) -> &Matrix {
        &self.reply[self.log_p]
    }

    pub fn candidate(&self, row: usize, id: u32, target: &Vocabulary) -> Candidate {
        let all = self.log_p().row(row);
        let log_p = all[id as usize];
        Candidate {
            id,
            rank: 1 + all.iter().filter(|&&other| other > log_p).count(),
            text: target.spelling(id),
            logit: self.reply[self.logits].row(row)[id as usize],
            log_p,
        }
    }

    pub fn record(&self, row: usize, node: usize, target: &Vocabulary) -> Step {
        let vector = |ticket: Ticket| self.reply[ticket].vector(row);
        let log_p = self.log_p().row(row);
        let top = largest((0..).zip(log_p.iter().copied()), TOP);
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
            top: top.into_iter().map(|(id, _)| self.candidate(row, id, target)).collect(),
            log_total,
            entropy: entropy(log_p),
        }
    }
}

/// −Σ p log p
fn entropy(log_p: &[f32]) -> f32 {
    let terms = log_p.iter().filter(|log_p| log_p.is_finite());
    terms.map(|&log_p| f64::from(-log_p * log_p.exp())).sum::<f64>() as f32
}
