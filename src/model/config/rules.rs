//! Which settings go together, and what a Transformer's settings are where they are not given.

use super::{Activation, Attends, CellKind, Config, ContextKind, Form, PredictsFrom, ScoreKind};
use crate::fault::OptionFault;
use crate::limits::MAX_TOKENS;

/// The first of these options that is in use.
fn first_used<const N: usize>(options: [(&str, bool); N]) -> Option<String> {
    options.into_iter().find(|&(_, used)| used).map(|(option, _)| option.into())
}

impl Config {
    pub(crate) fn heads(&self) -> usize {
        self.heads.unwrap_or(4)
    }

    pub(crate) fn head_size(&self) -> usize {
        self.head_size.unwrap_or(self.embedding / self.heads().max(1))
    }

    pub(crate) fn decoder_layers(&self) -> usize {
        self.decoder_layers.unwrap_or(self.layers)
    }

    pub(crate) fn scales_embeddings(&self) -> bool {
        self.scales_embeddings.unwrap_or(self.form == Form::Paper)
    }

    pub(crate) fn buckets(&self) -> usize {
        self.buckets.unwrap_or(32)
    }

    pub(crate) fn max_distance(&self) -> usize {
        self.max_distance.unwrap_or(128)
    }

    /// With every setting of its family given, so that a file or a trace states them all. Heads
    /// that do not divide the embedding get no size, and [`Self::check_options`] says so.
    pub(crate) fn completed(mut self) -> Self {
        if self.is_transformer() {
            if self.embedding.is_multiple_of(self.heads()) {
                self.head_size = Some(self.head_size());
            }
            self.heads = Some(self.heads());
            self.decoder_layers = Some(self.decoder_layers());
            self.scales_embeddings = Some(self.scales_embeddings());
        }
        if self.form == Form::T5 {
            (self.buckets, self.max_distance) = (Some(self.buckets()), Some(self.max_distance()));
        }
        self
    }

    /// Those of the sizes that a model may leave out which are given, by name.
    pub(crate) fn optional_sizes(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let sizes = [
            ("heads", self.heads),
            ("head_size", self.head_size),
            ("decoder_layers", self.decoder_layers),
            ("buckets", self.buckets),
            ("decoder_hidden", self.decoder_hidden),
            ("source_embedding", self.source_embedding),
        ];
        sizes.into_iter().filter_map(|(name, size)| Some((name, size?)))
    }

    /// Refuses an option that has nothing to apply to.
    pub(crate) fn check_options(&self) -> Result<(), OptionFault> {
        let of_attention = first_used([
            ("score", self.score != ScoreKind::Additive),
            ("attends", self.attends != Attends::Before),
            ("input_feeding", self.input_feeding),
            ("copies", self.copies),
        ]);
        let fault = match self.is_transformer() {
            true => self.transformers_fault(of_attention),
            false => self.recurrent_fault(of_attention),
        };
        fault.or_else(|| self.photos_fault()).or_else(|| self.imports_fault()).map_or(Ok(()), Err)
    }

    /// The first of the settings in use that only a recurrent model from PyTorch has.
    pub(super) fn option_of_imports(&self) -> Option<String> {
        first_used([
            ("source_framing", self.source_framing.is_some()),
            ("predicts_from", self.predicts_from != PredictsFrom::Readout),
            ("decoder_hidden", self.decoder_hidden.is_some()),
            ("source_embedding", self.source_embedding.is_some()),
        ])
    }

    fn imports_fault(&self) -> Option<OptionFault> {
        let option = self.option_of_imports()?;
        let length = self.source_framing.and_then(|framing| framing.length);
        if length.is_some_and(|length| !(1..=MAX_TOKENS).contains(&length)) {
            return Some(OptionFault::PaddedLength { limit: MAX_TOKENS });
        }
        let has_readout = self.predicts_from == PredictsFrom::Readout;
        let other = first_used([
            ("cell", self.is_transformer()),
            ("photo", self.photo.is_some()),
            ("attends", self.attends != Attends::Before),
            ("score", self.score != ScoreKind::Additive),
            ("copies", self.copies),
            ("shared", self.shared),
            ("context", self.context == ContextKind::Initial && !has_readout),
            // Only the bridge of a bidirectional encoder changes the size of a state.
            ("bidirectional", self.decoder_hidden.is_some() && !self.bidirectional),
        ]);
        Some(OptionFault::NotTogether { option, other: other? })
    }

    /// A photo's encoder hands over one state, and has no tokens.
    fn photos_fault(&self) -> Option<OptionFault> {
        let network = self.photo.as_ref()?;
        let unfit = first_used([
            ("photo", !network.is_sound()),
            ("source_vocab", self.source_vocab != 0),
            ("cell", !matches!(self.cell, CellKind::Rnn | CellKind::Gru)),
            ("layers", self.layers != 1),
            ("bidirectional", self.bidirectional),
            ("context", self.context != ContextKind::Attention),
            ("reversed", self.reversed),
            ("copies", self.copies),
            ("shared", self.shared),
        ]);
        unfit.map(|option| OptionFault::NotForPhotos { option })
    }

    fn option_of_t5(&self) -> Option<String> {
        first_used([
            ("buckets", self.buckets.is_some()),
            ("max_distance", self.max_distance.is_some()),
        ])
    }

    fn recurrent_fault(&self, of_attention: Option<String>) -> Option<OptionFault> {
        let of_transformer = first_used([
            ("form", self.form != Form::Paper),
            ("heads", self.heads.is_some()),
            ("head_size", self.head_size.is_some()),
            ("decoder_layers", self.decoder_layers.is_some()),
            ("activation", self.activation != Activation::Relu),
            ("gated", self.gated),
            ("scales_embeddings", self.scales_embeddings.is_some()),
            ("specials", self.specials.is_some() && self.source_framing.is_none()),
        ]);
        if let Some(option) = of_transformer.or(self.option_of_t5()) {
            return Some(OptionFault::NeedsTransformer { option });
        }
        if let Some(option) = of_attention.filter(|_| self.context != ContextKind::Attention) {
            return Some(OptionFault::NeedsAttention { option });
        }
        (self.input_feeding && self.attends == Attends::Before)
            .then_some(OptionFault::InputFeedingNeedsAfter)
    }

    fn transformers_fault(&self, of_attention: Option<String>) -> Option<OptionFault> {
        let of_recurrent = first_used([
            ("bidirectional", !self.bidirectional),
            ("context", self.context != ContextKind::Attention),
            ("reversed", self.reversed),
        ]);
        if let Some(option) = of_recurrent.or(of_attention) {
            return Some(OptionFault::NotForTransformer { option });
        }
        if let Some(option) = self.option_of_t5().filter(|_| self.form != Form::T5) {
            return Some(OptionFault::NeedsT5 { option });
        }
        if self.head_size.is_none() && !self.embedding.is_multiple_of(self.heads()) {
            return Some(OptionFault::HeadsDoNotDivide);
        }
        (self.buckets() < 4 || self.max_distance() <= self.buckets() / 2)
            .then_some(OptionFault::Buckets)
    }
}
