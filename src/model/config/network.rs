//! The sizes of the convolutional network with which a model reads a photo.

use serde::{Deserialize, Serialize};

/// A photo is this many pixels square, and its grid this many regions.
pub const PIXELS: usize = 224;
pub const GRID: usize = 7;
/// This bounds the memory that a file can make a run take.
const MAX_CHANNELS: usize = 2048;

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
