//! One unit of one cell, product by product.

use burn::tensor::Tensor;

use super::Side;
use crate::decode::readback;
use crate::fault::{QueryFault, Result};
use crate::model::layers::Linear;
use crate::model::matrix::take_rows;
use crate::{CellKind, Translator};

/// How many products are listed for each gate.
const LISTED: usize = 5;

questions! {
    /// A cell, and what a trace says went into it.
    pub struct UnitQuery {
        pub side: Side,
        pub layer: usize,
        /// 0 is forward.
        pub direction: usize,
        pub unit: usize,
        pub input: Vec<f32>,
        /// The previous state.
        pub state: Vec<f32>,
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

impl UnitQuery {
    pub async fn answer(self, translator: &Translator) -> Result<UnitSums> {
        let model = &translator.file().model;
        let cell = match self.side {
            Side::Encoder => {
                model.encoder.layers.get(self.layer).and_then(|layer| layer.get(self.direction))
            }
            Side::Decoder => model.decoder.layers.get(self.layer),
        };
        let hidden = translator.info().config.hidden;
        let cell = cell
            .filter(|cell| {
                self.input.len() == cell.input.weight.shape()[1]
                    && self.state.len() == hidden
                    && self.unit < hidden
            })
            .ok_or(QueryFault::NoSuchUnit)?;
        let rows: Vec<usize> = (self.unit..cell.input.weight.shape()[0]).step_by(hidden).collect();
        let ([w, b], [u, c]) = (unit_rows(&cell.input, &rows), unit_rows(&cell.recurrent, &rows));
        let [w, b, u, c] = readback::read([w, b, u, c]).await?;

        let mut gates: Vec<GateSum> = vec![];
        for gate in 0..rows.len() {
            let is_candidate = cell.kind == CellKind::Rnn || gate == 2;
            let reset = (cell.kind == CellKind::Gru && is_candidate).then(|| gates[0].value);
            let mut all: Vec<Term> = terms(w.row(gate), &self.input, false, None)
                .chain(terms(u.row(gate), &self.state, true, reset))
                .collect();
            all.sort_by(|a, b| b.product.abs().total_cmp(&a.product.abs()));
            let bias = f64::from(b.row(gate)[0]) + f64::from(c.row(gate)[0]) * reset.unwrap_or(1.0);
            let total = |terms: &[Term]| terms.iter().map(|term| term.product).sum::<f64>();
            let pre_activation = total(&all) + bias;
            let rest = all.split_off(LISTED.min(all.len()));
            let value = if is_candidate {
                pre_activation.tanh()
            } else {
                1.0 / (1.0 + (-pre_activation).exp())
            };
            gates.push(GateSum {
                terms: all,
                rest: total(&rest),
                rest_count: rest.len(),
                bias,
                pre_activation,
                value,
            });
        }
        Ok(UnitSums { gates })
    }
}
