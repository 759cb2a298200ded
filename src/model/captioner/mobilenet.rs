//! The frozen network that turns a photo into a grid of regions: Howard et al. 2019, "Searching for
//! MobileNetV3".
//!
//! An image is a matrix with a row for each pixel, so a 1 × 1 convolution is a linear layer. Each
//! batch norm is already folded into the convolution before it.

use burn::module::Param;
use burn::tensor::Tensor;

use super::design::{self, Network, PIXELS};
use crate::fault::Result;
use crate::kernels::{
    Window, add, constant, depthwise, hard_sigmoid, hard_swish, multiply, relu, weighted_sum,
};
use crate::model::Weights;
use crate::model::layers::Linear;

/// The mean and the standard deviation of red, green and blue in ImageNet, which it was trained on.
const COLOURS: [(f32, f32); 3] = [(0.485, 0.229), (0.456, 0.224), (0.406, 0.225)];
const STEM: Window = Window { side: PIXELS, size: 3, stride: 2 };
/// The numbers under the first convolution's window.
const PATCH: usize = STEM.size * STEM.size * COLOURS.len();

pub struct MobileNet {
    stem: Linear,
    blocks: Vec<Block>,
    last: Linear,
}

impl MobileNet {
    /// From red, green and blue bytes, line by line, to a_j: `[regions, features]`.
    pub fn forward(&self, pixels: &[u8]) -> Tensor<2> {
        let mut patches = Vec::with_capacity(STEM.stops().pow(2) * PATCH);
        for stop in 0..STEM.stops().pow(2) {
            for pixel in (0..STEM.size.pow(2)).map(|tap| STEM.pixel(stop, tap)) {
                patches.extend(COLOURS.iter().enumerate().map(|(colour, (mean, deviation))| {
                    pixel.map_or(0.0, |at| {
                        (f32::from(pixels[3 * at + colour]) / 255.0 - mean) / deviation
                    })
                }));
            }
        }
        let device = self.stem.weight.rows(&[0]).device();
        let image = hard_swish(self.stem.forward(constant(patches, PATCH, &device)));
        hard_swish(self.last.forward(self.blocks.iter().fold(image, |x, block| block.forward(x))))
    }

    pub fn new(network: &Network, weights: &mut impl Weights) -> Result<Self> {
        let (mut blocks, mut channels, mut side) = (vec![], network.stem, STEM.stops());
        for (stage, all) in network.stages.iter().enumerate() {
            for (index, sizes) in all.iter().enumerate() {
                let name = format!("encoder.network.blocks.{stage}.{index}");
                let window = Window { side, size: sizes.kernel, stride: sizes.stride };
                blocks.push(Block::new(sizes, channels, stage > 0, window, &name, weights)?);
                (channels, side) = (sizes.output, window.stops());
            }
        }
        Ok(Self {
            stem: Linear::new(weights, "encoder.network.stem", [network.stem, PATCH])?,
            blocks,
            last: Linear::new(weights, "encoder.network.last", [network.features, channels])?,
        })
    }
}

/// Figure 4: widen the channels, convolve each alone, weigh them, and narrow them again.
struct Block {
    widen: Option<Linear>,
    /// `[taps, channels]`
    filters: Param<Tensor<2>>,
    bias: Param<Tensor<1>>,
    window: Window,
    squeeze_and_excite: Option<(Linear, Linear)>,
    narrow: Linear,
    activation: fn(Tensor<2>) -> Tensor<2>,
}

impl Block {
    fn forward(&self, input: Tensor<2>) -> Tensor<2> {
        let activation = self.activation;
        let wide = self.widen.iter().fold(input.clone(), |x, widen| activation(widen.forward(x)));
        let convolved = depthwise(wide, self.filters.val(), self.window);
        let mut x = activation(add(convolved, self.bias.val().unsqueeze()));
        if let Some((squeeze, excite)) = &self.squeeze_and_excite {
            let gates = hard_sigmoid(excite.forward(relu(squeeze.forward(mean(&x)))));
            x = multiply(x, gates);
        }
        let output = self.narrow.forward(x);
        if output.dims() == input.dims() { add(output, input) } else { output }
    }

    fn new(
        sizes: &design::Block,
        channels: usize,
        widens: bool,
        window: Window,
        name: &str,
        weights: &mut impl Weights,
    ) -> Result<Self> {
        let design::Block { inner, squeezed, output, .. } = *sizes;
        let mut linear = |part, shape| Linear::new(weights, &format!("{name}.{part}"), shape);
        Ok(Self {
            widen: widens.then(|| linear("widen", [inner, channels])).transpose()?,
            squeeze_and_excite: match squeezed {
                0 => None,
                _ => Some((
                    linear("squeeze", [squeezed, inner])?,
                    linear("excite", [inner, squeezed])?,
                )),
            },
            narrow: linear("narrow", [output, inner])?,
            filters: weights
                .take(&format!("{name}.depthwise.weight"), [window.size.pow(2), inner])?,
            bias: weights.take(&format!("{name}.depthwise.bias"), [inner])?,
            window,
            activation: if sizes.hard_swish { hard_swish } else { relu },
        })
    }
}

/// The mean of all rows, as one row.
pub fn mean(rows: &Tensor<2>) -> Tensor<2> {
    let [count, _] = rows.dims();
    let shares = constant(vec![1.0 / count as f32; count], count, &rows.device());
    weighted_sum(shares, rows.clone().unsqueeze())
}
