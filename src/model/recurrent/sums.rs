//! The sums inside a cell and inside a score, product by product, for the page's inspector.

use burn::tensor::Tensor;

use super::Seq2Seq;
use super::attention::Attention;
use super::cell::Cell;
use super::decoder::{Decoder, Kind};
use super::design::CellType;
use crate::fault::{QueryFault, Result};
use crate::kernels::{Matrix, constant, readback, take_rows};
use crate::model::Side;
use crate::model::layers::Linear;
use crate::model::score_sum::{ScoreSum, ScoreTerm, keep_largest};

questions! {
    /// A cell, and what a trace says went into it.
    pub struct UnitQuery {
        pub side: Side,
        pub layer: usize,
        /// 0 is forward.
        pub direction: usize,
        pub unit: usize,
        /// All that the cell read. In the decoder's first layer that is the step's `embedding`, and
        /// then its `input_feed`, or its `context` unless it attends after the update.
        pub input: Vec<f32>,
        /// The previous state.
        pub state: Vec<f32>,
    }

    /// One step and one source position, from a trace. The model knows which state it attends with.
    pub struct ScoreQuery {
        /// The top layer's s_{i-1}.
        pub previous_state: Vec<f32>,
        /// The top layer's s_i.
        pub state: Vec<f32>,
        /// h_j
        pub annotation: Vec<f32>,
    }
}

records! {
    /// A sum for each gate, in the trace's order. An RNN has one, for its state.
    pub struct UnitSums {
        pub gates: Vec<GateSum>,
    }

    /// The listed products, the rest and the bias add up to the pre-activation.
    pub struct GateSum {
        /// The largest in size, largest first.
        pub terms: Vec<Term>,
        pub rest: f64,
        /// How many products `rest` holds.
        pub rest_count: usize,
        pub bias: f64,
        pub pre_activation: f64,
        /// After σ or tanh.
        pub value: f64,
    }

    /// weight × value, and × reset where a GRU's candidate reads the state.
    pub struct Term {
        pub from_state: bool,
        pub index: usize,
        pub weight: f32,
        pub value: f32,
        pub reset: Option<f64>,
        pub product: f64,
    }
}

/// The unit's row in each gate's block of a layer: `[gates, d_input]` and its biases, `[gates, 1]`.
fn unit_rows(linear: &Linear, rows: &[usize]) -> [Tensor<2>; 2] {
    let bias = linear.bias.as_ref().expect("a cell's layers have biases").val().unsqueeze_dim(1);
    [linear.weight.rows(rows), take_rows(bias, rows)]
}

fn terms<'a>(
    weights: &'a [f32],
    values: &'a [f32],
    from_state: bool,
    reset: Option<f64>,
) -> impl Iterator<Item = Term> + 'a {
    weights.iter().zip(values).enumerate().map(move |(index, (&weight, &value))| {
        let product = f64::from(weight) * f64::from(value) * reset.unwrap_or(1.0);
        Term { from_state, index, weight, value, reset, product }
    })
}

impl Seq2Seq {
    pub fn embeddings(&self, side: Side) -> &Matrix {
        match side {
            Side::Encoder => &self.encoder.embedding.weight,
            Side::Decoder => &self.decoder.embedding.weight,
        }
    }

    pub fn encoder_cell(&self, query: &UnitQuery) -> Option<&Cell> {
        self.encoder.layers.get(query.layer)?.get(query.direction)
    }
}

impl Cell {
    pub async fn unit_sums(&self, query: &UnitQuery) -> Result<UnitSums> {
        let ([all_rows, d_input], [_, hidden]) =
            (self.input.weight.shape(), self.recurrent.weight.shape());
        if query.input.len() != d_input || query.state.len() != hidden || query.unit >= hidden {
            return Err(QueryFault::NoSuchUnit.into());
        }
        let rows: Vec<usize> = (query.unit..all_rows).step_by(hidden).collect();
        let ([w, b], [u, c]) = (unit_rows(&self.input, &rows), unit_rows(&self.recurrent, &rows));
        let [w, input_bias, u, state_bias] = readback::read([w, b, u, c]).await?;

        let mut gates: Vec<GateSum> = vec![];
        for gate in 0..rows.len() {
            // The candidate is third in both a GRU and an LSTM, and a GRU's reset gate is first.
            let is_candidate = self.kind == CellType::Rnn || gate == 2;
            let reset = (self.kind == CellType::Gru && is_candidate).then(|| gates[0].value);
            let mut terms: Vec<Term> = terms(w.row(gate), &query.input, false, None)
                .chain(terms(u.row(gate), &query.state, true, reset))
                .collect();
            let bias = f64::from(input_bias.row(gate)[0])
                + f64::from(state_bias.row(gate)[0]) * reset.unwrap_or(1.0);
            let pre_activation = terms.iter().map(|term| term.product).sum::<f64>() + bias;
            let (rest, rest_count) = keep_largest(&mut terms, |term| term.product);
            let value = if is_candidate {
                pre_activation.tanh()
            } else {
                1.0 / (1.0 + (-pre_activation).exp())
            };
            gates.push(GateSum { terms, rest, rest_count, bias, pre_activation, value });
        }
        Ok(UnitSums { gates })
    }
}

impl Decoder {
    pub async fn score_sum(&self, query: &ScoreQuery) -> Result<ScoreSum> {
        let (attention, state) = match &self.kind {
            Kind::Bahdanau { attention, .. } => (attention, &query.previous_state),
            Kind::Luong { attention, .. } => (attention, &query.state),
            Kind::Sutskever | Kind::Cho { .. } => return Err(QueryFault::NoSuchScore.into()),
        };
        let (hidden, d_annotation) = (self.sizes.state, self.sizes.annotation);
        if state.len() != hidden || query.annotation.len() != d_annotation {
            return Err(QueryFault::NoSuchScore.into());
        }
        let device = self.embedding.forward(&[0]).device();
        let row = |values: &[f32]| constant(values.to_vec(), values.len(), &device);
        let keys = attention.keys(row(&query.annotation).unsqueeze());
        let mut tensors = vec![attention.query(row(state)), keys.squeeze_dim(0)];
        if let Attention::Additive { v, .. } = attention {
            tensors.push(v.val());
        }
        let vectors = readback::read_all(tensors).await?;

        let term = |index: usize| {
            let (query, key) = (vectors[0].row(0)[index], vectors[1].row(0)[index]);
            let v = vectors.get(2).map(|v| v.row(0)[index]);
            let product = match v {
                Some(v) => f64::from(v) * (f64::from(query) + f64::from(key)).tanh(),
                None => f64::from(query) * f64::from(key),
            };
            ScoreTerm { index, query, key, v, product }
        };
        Ok(ScoreSum::of((0..hidden).map(term).collect()))
    }
}
