//! The choices and sizes that make one model for photos.

use serde::{Deserialize, Serialize};

use crate::model::recurrent::design::{
    CellType, Context, Order, RecurrentDecoder, ScoreKind, Sizes,
};
use crate::model::{Abilities, Pass, PassOrder, SourceKind, Target};

/// A photo is this many pixels square, and its grid this many regions.
pub const PIXELS: usize = 224;
pub const GRID: usize = 7;
/// This bounds the memory that a file can make a run take.
const MAX_CHANNELS: usize = 2048;

designs! {
    pub struct Captioner {
        pub encoder: Network,
        pub decoder: CaptionDecoder,
    }

    /// One recurrent layer with attention. A photo has no tokens, so it copies none.
    #[derive(Copy)]
    pub struct CaptionDecoder {
        pub target: Target,
        pub cell: CaptionCell,
        /// The size of its state, and of a region's h.
        pub hidden: usize,
        pub score: ScoreKind,
        pub order: Order,
    }

    /// The encoder hands over one state, and an LSTM would need two.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum CaptionCell {
        Rnn,
        Gru,
    }
}

impl Captioner {
    pub fn decoder(&self) -> RecurrentDecoder {
        let CaptionDecoder { target, score, order, .. } = self.decoder;
        RecurrentDecoder { target, context: Context::Attention { score, order, copies: false } }
    }

    pub fn sizes(&self) -> Sizes {
        let cell = match self.decoder.cell {
            CaptionCell::Rnn => CellType::Rnn,
            CaptionCell::Gru => CellType::Gru,
        };
        let hidden = self.decoder.hidden;
        Sizes { cell, layers: 1, state: hidden, annotation: hidden, bidirectional: false }
    }

    pub fn abilities(&self) -> Abilities {
        self.decoder()
            .abilities(SourceKind::PHOTO, vec![Pass { layer: 0, order: PassOrder::AtOnce }])
    }
}

/// A MobileNetV3, up to its grid.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Network {
    /// The channels of the first convolution, and of the last.
    pub stem: usize,
    pub features: usize,
    /// The blocks of the first stage do not widen their input.
    pub stages: Vec<Vec<Block>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Block {
    /// The channels, the window and the stride of its depthwise convolution.
    pub inner: usize,
    pub kernel: usize,
    pub stride: usize,
    /// The size of the layer that weighs its channels, or 0 if it has none.
    pub squeezed: usize,
    pub output: usize,
    /// Its activation is hard swish, and not ReLU.
    pub hard_swish: bool,
}

impl Network {
    /// Whether its sizes are in range, and take a photo to a grid.
    pub fn is_sound(&self) -> bool {
        let blocks = || self.stages.iter().flatten();
        let mut channels = blocks()
            .flat_map(|block| [block.inner, block.output, block.squeezed.max(1)])
            .chain([self.stem, self.features]);
        let mut first_stage = self.stages.iter().take(1).flatten();
        let keeps_width = |input, block: &Block| (input == block.inner).then_some(block.output);
        // The first convolution halves the photo's side too.
        let halvings = 1 + blocks().filter(|block| block.stride == 2).count();
        channels.all(|count| (1..=MAX_CHANNELS).contains(&count))
            && blocks().all(|block| matches!((block.kernel, block.stride), (1 | 3 | 5 | 7, 1 | 2)))
            && first_stage.try_fold(self.stem, keeps_width).is_some()
            && halvings == (PIXELS / GRID).ilog2() as usize
    }
}
