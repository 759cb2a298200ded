//! Matrices that stay integers on the CPU, as their file stores them, with a factor for each row.
//!
//! Reading the weights takes most of a step's time, and integers are a quarter or a half of the
//! bytes. The inputs are rounded to integers too, so the sums are exact and the same on every
//! processor. The rows of a beam share one pass over the weights.

mod int16;
mod int8;
mod lanes;

use burn::tensor::Tensor;

use super::elementary::ROUNDER;
use super::operand::{self, Operand};
pub use int8::Int8;
pub use int16::Int16;
use lanes::Lanes;

/// Outputs are padded to a multiple of this, which the widest tile covers.
const WIDEST: usize = 32;

/// A matrix whose product is computed in tiles: a few rows of inputs, by a few panels of eight outputs.
pub trait Tiled: Sized {
    /// Rows of inputs as integers.
    type Inputs;

    /// `[d_output, d_input]`
    fn shape(&self) -> [usize; 2];

    fn weight(&self, output: usize, input: usize) -> f32;

    fn round(&self, values: &[f32]) -> Self::Inputs;

    /// Adds the products of the tile that starts at `panel` and `row` to `values`. It is not inlined
    /// in a browser, because the compiler there then keeps more in registers.
    fn tile<L: Lanes, const PANELS: usize, const ROWS: usize>(
        &self,
        panel: usize,
        row: usize,
        inputs: &Self::Inputs,
        values: &mut [f32],
    );

    /// These rows, as numbers.
    fn rows(&self, rows: &[usize]) -> Tensor<2> {
        let [_, columns] = self.shape();
        let row = |&row: &usize| (0..columns).map(move |column| self.weight(row, column));
        operand::tensor(rows.iter().flat_map(row).collect(), [rows.len(), columns])
    }

    /// W x + b for each row x of `input`.
    fn affine(&self, input: &Tensor<2>, bias: Option<&Tensor<1>>) -> Tensor<2> {
        const HOST: &str = "a packed matrix is used on the CPU";
        let ([rows, _], [outputs, _]) = (input.dims(), self.shape());
        let inputs = self.round(&Operand::of(input).expect(HOST));
        let mut values = match bias {
            Some(bias) => Operand::of(bias).expect(HOST).repeat(rows),
            None => vec![0.0; rows * outputs],
        };
        self.add_products(&inputs, &mut values);
        operand::tensor(values, [rows, outputs])
    }

    #[cfg(target_arch = "wasm32")]
    fn add_products(&self, inputs: &Self::Inputs, values: &mut [f32]) {
        self.tiles::<lanes::wasm::Simd128, 4, 2, 1, 4>(inputs, values);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn add_products(&self, inputs: &Self::Inputs, values: &mut [f32]) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            #[target_feature(enable = "avx2")]
            fn with_avx2<M: Tiled>(matrix: &M, inputs: &M::Inputs, values: &mut [f32]) {
                matrix.tiles::<lanes::x86::Avx2, 4, 4, 2, 5>(inputs, values);
            }
            let kernel = || {
                // SAFETY: the processor has AVX2.
                unsafe { with_avx2(self, inputs, values) };
                Some(())
            };
            if super::dispatch::attempt(("avx2", "packed"), kernel).is_some() {
                return;
            }
        }
        self.tiles::<[i32; 8], 4, 2, 1, 4>(inputs, values);
    }

    /// Computes the product in tiles, each small enough that its sums stay in registers. A tile has
    /// at most `TALLEST` rows. It is `ONE` panels wide if it has one row, `TWO` if it has two, and
    /// otherwise `MORE`.
    #[inline(always)]
    fn tiles<
        L: Lanes,
        const ONE: usize,
        const TWO: usize,
        const MORE: usize,
        const TALLEST: usize,
    >(
        &self,
        inputs: &Self::Inputs,
        values: &mut [f32],
    ) {
        let outputs = self.shape()[0];
        let rows = values.len() / outputs;
        for start in (0..outputs).step_by(WIDEST) {
            let mut row = 0;
            while row < rows {
                // The rows of a tile share each load of the weights, so a tile of one row is slow.
                // Where the last tile would have one row, this one takes three and leaves it more.
                let height = if rows - row == TALLEST + 1 { 3 } else { TALLEST.min(rows - row) };
                let panels =
                    (start / 8..(start + WIDEST) / 8).step_by([ONE, TWO, MORE][height.min(3) - 1]);
                for panel in panels {
                    match height {
                        1 => self.tile::<L, ONE, 1>(panel, row, inputs, values),
                        2 => self.tile::<L, TWO, 2>(panel, row, inputs, values),
                        3 => self.tile::<L, MORE, 3>(panel, row, inputs, values),
                        4 => self.tile::<L, MORE, 4>(panel, row, inputs, values),
                        _ => self.tile::<L, MORE, TALLEST>(panel, row, inputs, values),
                    }
                }
                row += height;
            }
        }
    }
}

/// Adds each sum times its scale and `factor`. The last panel may have fewer than eight outputs.
#[inline(always)]
fn add_scaled(values: &mut [f32], scales: &[f32], sums: [f32; 8], factor: f32) {
    let add = |values: &mut [f32], scales: &[f32]| {
        for ((value, scale), sum) in values.iter_mut().zip(scales).zip(sums) {
            *value += sum * (scale * factor);
        }
    };
    match (values.first_chunk_mut::<8>(), scales.first_chunk::<8>()) {
        (Some(values), Some(scales)) => add(values, scales),
        _ => add(values, scales),
    }
}
