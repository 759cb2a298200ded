//! The choices and sizes that make one recurrent model.

use serde::{Deserialize, Serialize};

use crate::model::{Abilities, ChangeKind, Pass, PassOrder, Phase, Reading, SourceKind, Target};

designs! {
    pub struct Recurrent {
        pub cell: CellType,
        /// Each side has so many, since each of the encoder's hands its state to one of the decoder's.
        pub layers: usize,
        pub encoder: RecurrentEncoder,
        pub decoder: RecurrentDecoder,
    }

    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum CellType {
        Rnn,
        Gru,
        Lstm,
    }

    #[derive(Copy)]
    pub struct RecurrentEncoder {
        pub reading: Reading,
        /// The size of a token's vector. Without it, the encoder shares the decoder's embedding.
        pub own_embedding: Option<usize>,
        /// The size of a state, in one direction.
        pub hidden: usize,
        pub directions: Directions,
    }

    #[derive(Copy)]
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Directions {
        Forward,
        /// A bridge makes the decoder's first state, of the size `bridged`, from both final states.
        Both { bridged: usize },
    }

    #[derive(Copy)]
    pub struct RecurrentDecoder {
        pub target: Target,
        pub context: Context,
    }

    /// How the decoder sees the source.
    #[derive(Copy)]
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Context {
        /// Through its first state alone (Sutskever 2014).
        Initial,
        /// Through the same vector at every step (Cho 2014).
        Fixed { predicts_from: PredictsFrom },
        /// Through a new weighted sum at every step. With `copies`, a gate lets it copy a token.
        Attention { score: ScoreKind, order: Order, copies: bool },
    }

    /// When a decoder step attends.
    #[derive(Copy)]
    #[serde(tag = "attends", rename_all = "snake_case")]
    pub enum Order {
        /// Before it updates its state (Bahdanau 2015).
        Before { predicts_from: PredictsFrom },
        /// After that (Luong 2015). With `input_feeding`, the cell also reads the last step's s̃.
        After { input_feeding: bool },
    }
}

choices! {
    /// How attention scores a source position's h against the decoder's state s.
    #[derive(Default)]
    pub enum ScoreKind {
        /// v · tanh(W s + U h + b) (Bahdanau 2015).
        #[default]
        Additive,
        /// s · h (Luong 2015).
        Dot,
        /// s · (W h) (Luong 2015).
        General,
    }
}

/// What the output layer reads, in a decoder that has a context before its update.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PredictsFrom {
    /// tanh(readout [s_i; c_i; embed(y_{i-1})])
    #[default]
    Readout,
    /// [s_i; c_i; embed(y_{i-1})]
    All,
    /// s_i
    State,
}

/// What a decoder's layers must be like, to go with their encoder.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub cell: CellType,
    pub layers: usize,
    /// Of s_i.
    pub state: usize,
    /// Of h_j, and of c_i.
    pub annotation: usize,
    /// h_j is the states of two directions, side by side.
    pub bidirectional: bool,
}

impl Recurrent {
    pub fn sizes(&self) -> Sizes {
        let (cell, layers, hidden) = (self.cell, self.layers, self.encoder.hidden);
        let (state, annotation, bidirectional) = match self.encoder.directions {
            Directions::Forward => (hidden, hidden, false),
            Directions::Both { bridged } => (bridged, 2 * hidden, true),
        };
        Sizes { cell, layers, state, annotation, bidirectional }
    }

    pub fn abilities(&self) -> Abilities {
        let pass = |layer, order| Pass { layer, order };
        let both = |layer| [pass(layer, PassOrder::Forward), pass(layer, PassOrder::Backward)];
        let passes = match self.encoder.directions {
            Directions::Forward => vec![pass(self.layers - 1, PassOrder::Forward)],
            Directions::Both { .. } => (0..self.layers).flat_map(both).collect(),
        };
        let mut abilities = self.decoder.abilities(SourceKind::Text(self.encoder.reading), passes);
        abilities.changes.push(ChangeKind::DonorHandover);
        abilities
    }
}

impl RecurrentDecoder {
    /// The size of what `fc_out` reads.
    pub fn d_features(&self, Sizes { state, annotation, .. }: Sizes) -> usize {
        let predicts_from = match self.context {
            Context::Initial => PredictsFrom::State,
            Context::Fixed { predicts_from }
            | Context::Attention { order: Order::Before { predicts_from }, .. } => predicts_from,
            Context::Attention { .. } => PredictsFrom::Readout,
        };
        match predicts_from {
            PredictsFrom::Readout => self.target.embedding,
            PredictsFrom::All => state + annotation + self.target.embedding,
            PredictsFrom::State => state,
        }
    }

    pub fn can_be_tied(&self, sizes: Sizes) -> bool {
        self.d_features(sizes) == self.target.embedding
    }

    /// Those of a model with this decoder, whose encoder makes these `passes` over this `source`.
    pub fn abilities(&self, source: SourceKind, passes: Vec<Pass>) -> Abilities {
        let mut phases = vec![Phase::Update, Phase::Predict];
        let mut changes = vec![ChangeKind::Forced, ChangeKind::ZeroHandover];
        if let Context::Attention { order, copies, .. } = self.context {
            phases.insert(matches!(order, Order::After { .. }).into(), Phase::Attend);
            changes.extend([ChangeKind::Weights, ChangeKind::Hidden, ChangeKind::Uniform]);
            changes.extend(copies.then_some(ChangeKind::NoCopying));
        }
        Abilities { source, target: self.target, passes, phases, changes }
    }
}
