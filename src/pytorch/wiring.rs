//! How each tutorial's model is wired, as settings of the recurrent family and its tensors.

use super::checkpoint::{OUTPUTS, unknown};
use super::{ImportFault, Origin};
use crate::config::Shape;
use crate::fault::FileFault;
use crate::format::write::{Array, Arrays};
use crate::model::PredictsFrom;
use crate::{CellKind, Config, ContextKind};

const QUERY: &str = "decoder.attention.query";
const KEY: &str = "decoder.attention.key";
const SCORE: &str = "decoder.attention.score";

/// A model whose tensors have Unrolled's names and order of columns.
pub struct Wired {
    pub origin: Origin,
    /// It says nothing yet of special tokens.
    pub config: Config,
    pub tensors: Arrays,
    pub names: Names,
}

/// The layers that were renamed: ours, and theirs.
#[derive(Default)]
pub struct Names(Vec<(String, String)>);

impl Names {
    /// What its author calls a tensor.
    pub fn theirs(&self, name: &str) -> String {
        let renamed = |(ours, theirs): &(String, String)| {
            Some(format!("{theirs}{}", name.strip_prefix(ours)?))
        };
        self.0.iter().find_map(renamed).unwrap_or(name.into())
    }
}

struct Rewiring {
    origin: Origin,
    tensors: Arrays,
    names: Names,
}

pub fn recognise(tensors: Arrays) -> Result<Wired, ImportFault> {
    let has = |name: String| tensors.contains_key(&name);
    if has("decoder.attn_combine.weight".into()) {
        return Err(ImportFault::FixedLengthAttention);
    }
    let cells = ["gru", "rnn", "rnn.rnn"];
    let cells = cells.into_iter().find(|name| has(format!("encoder.{name}.weight_hh_l0")));
    let output = OUTPUTS.into_iter().find(|name| has(format!("decoder.{name}.weight")));
    let (cells, output) = cells.zip(output).unwrap_or_default();
    let origin = match (cells, output) {
        ("gru", "out") => Origin::Official,
        ("rnn", "fc_out" | "out") => Origin::Bentrevett,
        ("rnn.rnn", "dense") => Origin::D2l,
        ("rnn", "dense") => Origin::EarlierD2l,
        _ => return Err(unknown(tensors.keys())),
    };
    let mut model = Rewiring { origin, tensors, names: Names::default() };
    for side in ["encoder", "decoder"] {
        model.rename(&format!("{side}.{cells}"), &format!("{side}.rnn"));
    }
    model.rename(&format!("decoder.{output}"), "decoder.fc_out");
    let mut config = model.sizes()?;
    match origin {
        Origin::Official => model.official(&mut config)?,
        Origin::Bentrevett => model.bentrevett(&mut config)?,
        Origin::D2l | Origin::EarlierD2l => model.d2l(&mut config)?,
    }
    Ok(Wired { origin, config, tensors: model.tensors, names: model.names })
}

impl Rewiring {
    /// s_i = GRU(relu(embed(y_{i-1})), s_{i-1}), or with attention GRU([embed(y_{i-1}); c_i], s_{i-1}).
    /// The logits come from s_i alone.
    fn official(&mut self, config: &mut Config) -> Result<(), ImportFault> {
        if !self.rename("decoder.attention.Wa", QUERY) {
            let shape = [config.target_vocab, config.embedding];
            let table = self.checked("decoder.embedding.weight", shape)?;
            table.values.iter_mut().for_each(|value| *value = value.max(0.0));
            return Ok(());
        }
        self.rename("decoder.attention.Ua", KEY);
        self.rename("decoder.attention.Va", SCORE);
        // This bias moves all scores alike, which changes no weight.
        self.tensors.remove(&format!("{SCORE}.bias"));
        self.gather_biases(config.hidden)?;
        (config.context, config.predicts_from) = (ContextKind::Attention, PredictsFrom::State);
        Ok(())
    }

    /// Sutskever's, Cho's and Bahdanau's models, without a layer before the logits.
    fn bentrevett(&mut self, config: &mut Config) -> Result<(), ImportFault> {
        // The legacy notebooks have the shorter names.
        let energy = ["decoder.attention.attn_fc", "decoder.attention.attn"];
        if energy.iter().any(|layer| self.rename(layer, KEY)) {
            let scores = ["decoder.attention.v_fc", "decoder.attention.v"];
            self.rename(scores[usize::from(!self.has(scores[0]))], SCORE);
            self.rename("encoder.fc", "encoder.bridge.0");
            let [_, d_state] = self.size("decoder.rnn.weight_hh_l0")?;
            config.decoder_hidden = (d_state != config.hidden).then_some(d_state);
            (config.bidirectional, config.layers) = (true, 1);
            // One layer reads [s; h_j], so its first columns make the query and the others the key.
            let name = format!("{KEY}.weight");
            let both = self.checked(&name, [d_state, d_state + 2 * config.hidden])?;
            let [query, key] = split_columns(both, d_state);
            self.tensors.extend([(format!("{QUERY}.weight"), query), (name, key)]);
            (config.context, config.predicts_from) = (ContextKind::Attention, PredictsFrom::All);
        } else if self.reads_context(config)? {
            (config.context, config.predicts_from) = (ContextKind::Fixed, PredictsFrom::All);
            // Its output layer reads [embed(y_{i-1}); s_i; c].
            let shape = [config.target_vocab, 2 * config.hidden + config.embedding];
            move_columns_last(self.checked("decoder.fc_out.weight", shape)?, config.embedding);
        }
        Ok(())
    }

    /// The cell reads the context, and the logits come from s_i alone.
    fn d2l(&mut self, config: &mut Config) -> Result<(), ImportFault> {
        (config.context, config.predicts_from) = (ContextKind::Fixed, PredictsFrom::State);
        if self.rename("decoder.attention.W_q", QUERY) {
            self.rename("decoder.attention.W_k", KEY);
            self.rename("decoder.attention.w_v", SCORE);
            self.gather_biases(config.hidden)?;
            config.context = ContextKind::Attention;
            // Its cell reads [c_i; embed(y_{i-1})].
            let [rows, _] = self.size("decoder.rnn.weight_hh_l0")?;
            let shape = [rows, config.hidden + config.embedding];
            move_columns_last(self.checked("decoder.rnn.weight_ih_l0", shape)?, config.hidden);
        }
        Ok(())
    }

    /// A one-way model without a context, of the sizes that the tensors have.
    fn sizes(&self) -> Result<Config, ImportFault> {
        let [source_vocab, d_source] = self.size("encoder.embedding.weight")?;
        let [target_vocab, embedding] = self.size("decoder.embedding.weight")?;
        let [gate_rows, hidden] = self.size("encoder.rnn.weight_hh_l0")?;
        // Any other number of rows is refused later, as a GRU's tensor of the wrong shape.
        let cell = match gate_rows / hidden {
            1 => CellKind::Rnn,
            4 => CellKind::Lstm,
            _ => CellKind::Gru,
        };
        let has_layer =
            |layer: &usize| self.tensors.keys().any(|name| name.ends_with(&format!("_l{layer}")));
        let shape = Shape {
            cell,
            layers: (0..).take_while(has_layer).count(),
            embedding,
            hidden,
            bidirectional: false,
            context: ContextKind::Initial,
            ..Shape::default()
        };
        let source_embedding = (d_source != embedding).then_some(d_source);
        Ok(Config { source_embedding, ..shape.config(source_vocab, target_vocab) })
    }

    fn reads_context(&self, config: &Config) -> Result<bool, ImportFault> {
        Ok(self.size("decoder.rnn.weight_ih_l0")?[1] > config.embedding)
    }

    /// The query's and the key's biases are only ever added, so the key takes their sum, which is
    /// zero if there are none.
    fn gather_biases(&mut self, size: usize) -> Result<(), ImportFault> {
        let mut sum = Array { shape: vec![size], values: vec![0.0; size] };
        for name in [QUERY, KEY].map(|layer| format!("{layer}.bias")) {
            if self.tensors.contains_key(&name) {
                let bias = self.checked(&name, [size])?.values.iter();
                sum.values.iter_mut().zip(bias).for_each(|(sum, value)| *sum += value);
                self.tensors.remove(&name);
            }
        }
        self.tensors.insert(format!("{KEY}.bias"), sum);
        Ok(())
    }

    fn has(&self, layer: &str) -> bool {
        self.tensors.keys().any(|name| name.starts_with(&format!("{layer}.")))
    }

    /// Renames a layer's tensors, and says whether it has any.
    fn rename(&mut self, layer: &str, to: &str) -> bool {
        let (theirs, ours) = (format!("{layer}."), format!("{to}."));
        let found: Vec<_> =
            self.tensors.extract_if(.., |name, _| name.starts_with(&theirs)).collect();
        let is_there = !found.is_empty();
        let renamed = |(name, array): (String, Array)| (name.replacen(&theirs, &ours, 1), array);
        self.tensors.extend(found.into_iter().map(renamed));
        self.names.0.insert(0, (ours, theirs));
        is_there
    }

    /// The rows and the columns of a matrix that has some of each.
    fn size(&self, name: &str) -> Result<[usize; 2], ImportFault> {
        match self.tensors.get(name).map(|array| &array.shape[..]) {
            Some(&[rows @ 1..=usize::MAX, columns @ 1..=usize::MAX]) => Ok([rows, columns]),
            _ => {
                let cause = FileFault::TensorMissing { name: self.names.theirs(name) };
                Err(ImportFault::OtherWiring { origin: self.origin, cause })
            }
        }
    }

    fn checked<const D: usize>(
        &mut self,
        name: &str,
        shape: [usize; D],
    ) -> Result<&mut Array, ImportFault> {
        let (origin, theirs) = (self.origin, self.names.theirs(name));
        let cause = match self.tensors.get_mut(name) {
            Some(array) if array.shape == shape => return Ok(array),
            Some(array) => FileFault::TensorShape {
                name: theirs,
                found: array.shape.clone(),
                expected: shape.into(),
            },
            None => FileFault::TensorMissing { name: theirs },
        };
        Err(ImportFault::OtherWiring { origin, cause })
    }
}

/// Moves a matrix's first `count` columns to its end.
fn move_columns_last(matrix: &mut Array, count: usize) {
    matrix.values.chunks_mut(matrix.shape[1]).for_each(|row| row.rotate_left(count));
}

/// A matrix's first `count` columns, and the others.
fn split_columns(Array { shape, values }: &Array, count: usize) -> [Array; 2] {
    [0..count, count..shape[1]].map(|columns| Array {
        shape: vec![shape[0], columns.len()],
        values: values.chunks(shape[1]).flat_map(|row| &row[columns.clone()]).copied().collect(),
    })
}
