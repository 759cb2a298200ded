//! A model's shape: which member of the family it is, and its sizes.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::fault::{self, OptionFault};
use crate::text::{Piece, Vocabulary, fold_capitals};

/// An option with named values, which are written in lower case in files and flags.
macro_rules! choices {
    ($($choice:item)*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
        #[serde(rename_all = "lowercase")]
        #[non_exhaustive]
        $choice
    )*};
}

choices! {
    /// The recurrent cell, with PyTorch's formulas.
    pub enum CellKind {
        Rnn,
        Gru,
        Lstm,
    }

    /// How the decoder sees the source.
    pub enum ContextKind {
        /// Through its first state alone (Sutskever 2014).
        Initial,
        /// Through the same vector at every step (Cho 2014).
        Fixed,
        /// Through a new weighted sum at every step (Bahdanau 2015, Luong 2015).
        Attention,
    }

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

    /// When a decoder step attends.
    #[derive(Default)]
    pub enum Attends {
        /// Before it updates its state, with the previous state (Bahdanau 2015).
        #[default]
        Before,
        /// After it updates its state, with the new state (Luong 2015).
        After,
    }
}

/// Declares each setting of a model once, for all three places that hold it: a model's [`Config`],
/// a training recipe's `Shape`, and the flags of `unrolled train`.
///
/// A setting has its description, any attribute for JSON, its type, its default in a recipe, and
/// how its flag is parsed.
macro_rules! settings {
    ($(#[doc = $doc:literal] $(#[serde($($json:tt)*)])?
        $name:ident: $kind:ty = $default:expr, flag($($flag:tt)*);)*) => {
        /// Which member of the model family this is.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[non_exhaustive]
        pub struct Config {
            pub source_vocab: usize,
            pub target_vocab: usize,
            $(#[doc = $doc] $(#[serde($($json)*)])? pub $name: $kind,)*
        }

        impl Config {
            /// Every key that its JSON may have.
            pub(crate) const KEYS: &[&str] = &["source_vocab", "target_vocab", $(stringify!($name)),*];
        }

        /// A model's settings before its vocabularies have been learned.
        #[cfg(feature = "train")]
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(default, deny_unknown_fields)]
        pub struct Shape {
            $($(#[serde($($json)*)])? pub $name: $kind,)*
        }

        #[cfg(feature = "train")]
        impl Default for Shape {
            fn default() -> Self {
                Self { $($name: $default),* }
            }
        }

        #[cfg(feature = "train")]
        impl Shape {
            pub fn config(&self, source_vocab: usize, target_vocab: usize) -> Config {
                Config { source_vocab, target_vocab, $($name: self.$name),* }
            }
        }

        #[cfg(feature = "cli")]
        #[derive(clap::Args, Serialize)]
        #[command(next_help_heading = "Model")]
        pub struct ShapeFlags {
            $(#[arg(long, help = flag_help($doc, $default), $($flag)*)] $name: Option<$kind>,)*
        }
    };
}

settings! {
    /// The kind of recurrent cell.
    cell: CellKind = CellKind::Gru, flag(ignore_case = true);
    /// How many layers each side has.
    layers: usize = 1, flag(value_name = "N");
    /// The size of a token's vector.
    embedding: usize = 64, flag(value_name = "N");
    /// The size of a state.
    hidden: usize = 64, flag(value_name = "N");
    /// The encoder also reads from right to left.
    bidirectional: bool = true, flag(num_args = 0..=1, default_missing_value = "true");
    /// How the decoder sees the source.
    context: ContextKind = ContextKind::Attention, flag(ignore_case = true);
    /// The output layer's matrix is the target embedding.
    tied: bool = false, flag(num_args = 0..=1, default_missing_value = "true");
    /// The source's tokens are fed last to first; `<sos>` and `<eos>` stay in place.
    #[serde(default)]
    reversed: bool = false, flag(num_args = 0..=1, default_missing_value = "true");
    /// How attention scores a source position.
    #[serde(default, skip_serializing_if = "is_default")]
    score: ScoreKind = ScoreKind::Additive, flag(ignore_case = true);
    /// Whether a step attends before or after it updates its state.
    #[serde(default, skip_serializing_if = "is_default")]
    attends: Attends = Attends::Before, flag(ignore_case = true);
    /// A step that attends after its update is also fed the last step's attentional state.
    #[serde(default, skip_serializing_if = "is_default")]
    input_feeding: bool = false, flag(num_args = 0..=1, default_missing_value = "true");
    /// A gate lets the decoder copy the source token that it attends to.
    #[serde(default, skip_serializing_if = "is_default")]
    copies: bool = false, flag(num_args = 0..=1, default_missing_value = "true");
    /// The source embedding's matrix is the target embedding.
    #[serde(default, skip_serializing_if = "is_default")]
    shared: bool = false, flag(num_args = 0..=1, default_missing_value = "true");
    /// A source that is all in capitals is read in lower case.
    #[serde(default, skip_serializing_if = "is_default")]
    folds_capitals: bool = false, flag(num_args = 0..=1, default_missing_value = "true");
}

/// A setting that format 1 lacks is left out of JSON while it has its default. So a model that
/// does not use it keeps its file, its fingerprint and its checkpoints.
fn is_default<Setting: Default + PartialEq>(setting: &Setting) -> bool {
    *setting == Setting::default()
}

#[cfg(feature = "cli")]
fn flag_help(description: &str, default: impl Serialize) -> String {
    let default = serde_json::json!(default).to_string();
    format!("{} [default: {}]", description.trim_matches([' ', '.']), default.trim_matches('"'))
}

impl Config {
    /// The keys of format 1. This list never changes.
    pub(crate) const FIRST_KEYS: &[&str] = &[
        "source_vocab",
        "target_vocab",
        "cell",
        "layers",
        "embedding",
        "hidden",
        "bidirectional",
        "context",
        "tied",
        "reversed",
    ];

    /// The settings in use that format 1 lacks, sorted by key.
    pub(crate) fn later_settings(&self) -> Map<String, Value> {
        let Value::Object(mut settings) = serde_json::json!(self) else {
            unreachable!("a struct is an object in JSON")
        };
        settings.retain(|key, _| !Self::FIRST_KEYS.contains(&key.as_str()));
        settings.sort_keys();
        settings
    }

    /// The oldest format, of a model file and of a trace, that can describe this model.
    pub(crate) fn format(&self) -> u32 {
        if self.has_one_vocabulary() || self.folds_capitals {
            3
        } else if self.later_settings().is_empty() {
            1
        } else {
            2
        }
    }

    /// Whether both sides must have the same tokens, under the same ids.
    pub(crate) fn has_one_vocabulary(&self) -> bool {
        self.copies || self.shared
    }

    /// x = `<sos>` tokens `<eos>`, as this model's encoder reads `text`.
    pub(crate) fn source(&self, vocabulary: &Vocabulary, text: &str) -> fault::Result<Vec<Piece>> {
        let folded = self.folds_capitals.then(|| fold_capitals(text)).flatten();
        vocabulary.source(folded.as_deref().unwrap_or(text), self.reversed)
    }

    /// Refuses an option that has nothing to apply to.
    pub(crate) fn check_options(&self) -> Result<(), OptionFault> {
        let of_attention = [
            ("score", self.score != ScoreKind::Additive),
            ("attends", self.attends != Attends::Before),
            ("input_feeding", self.input_feeding),
            ("copies", self.copies),
        ];
        match of_attention.into_iter().find(|&(_, used)| used) {
            Some((option, _)) if self.context != ContextKind::Attention => {
                Err(OptionFault::NeedsAttention { option: option.into() })
            }
            _ if self.input_feeding && self.attends == Attends::Before => {
                Err(OptionFault::InputFeedingNeedsAfter)
            }
            _ => Ok(()),
        }
    }

    /// The size of h_j, and of c_i.
    pub(crate) fn d_annotation(&self) -> usize {
        self.hidden * if self.bidirectional { 2 } else { 1 }
    }

    /// The size of what `fc_out` reads.
    pub(crate) fn d_features(&self) -> usize {
        if self.context == ContextKind::Initial { self.hidden } else { self.embedding }
    }
}
