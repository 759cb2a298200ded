//! What a convolutional network needs beyond linear layers. A square image is a matrix, with a row
//! for each pixel, line by line, and a column for each channel.

use burn::tensor::Tensor;

use super::dispatch::kernel;
use super::{add, concatenate, multiply, take_rows, zeros};

/// A square window that slides over an image which is `side` pixels wide. Outside it, pixels are 0.
#[derive(Clone, Copy)]
pub struct Window {
    pub side: usize,
    /// An odd number.
    pub size: usize,
    pub stride: usize,
}

impl Window {
    /// How many places it stops at, along one side.
    pub fn stops(self) -> usize {
        self.side.div_ceil(self.stride)
    }

    /// The pixel under one `tap` of the window at one `stop`, unless that is outside the image.
    pub fn pixel(self, stop: usize, tap: usize) -> Option<usize> {
        let along = |stop: usize, tap: usize| {
            (stop * self.stride + tap).checked_sub(self.size / 2).filter(|&at| at < self.side)
        };
        let y = along(stop / self.stops(), tap / self.size)?;
        Some(y * self.side + along(stop % self.stops(), tap % self.size)?)
    }
}

/// Each channel, convolved with its own filter. `filters` has a row for each tap of the window.
pub fn depthwise(image: Tensor<2>, filters: Tensor<2>, window: Window) -> Tensor<2> {
    kernel!(depthwise(&image, &filters, window) on gpu).unwrap_or_else(|| {
        let ([outside, channels], device) = (image.dims(), image.device());
        let padded = concatenate(vec![image, zeros([1, channels], &device)], 0);
        let term = |tap: usize| {
            let pixel = |stop| window.pixel(stop, tap).unwrap_or(outside);
            let pixels: Vec<usize> = (0..window.stops().pow(2)).map(pixel).collect();
            multiply(take_rows(padded.clone(), &pixels), take_rows(filters.clone(), &[tap]))
        };
        (0..window.size.pow(2)).map(term).reduce(add).expect("a window has a tap")
    })
}

/// A line from 0 at −3 to 1 at 3, in place of σ(x).
pub fn hard_sigmoid(values: Tensor<2>) -> Tensor<2> {
    kernel!(hard_sigmoid(&values) on gpu).unwrap_or_else(|| (values / 6.0 + 0.5).clamp(0.0, 1.0))
}

/// x × [`hard_sigmoid`]\(x)
pub fn hard_swish(values: Tensor<2>) -> Tensor<2> {
    multiply(hard_sigmoid(values.clone()), values)
}
