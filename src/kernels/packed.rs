//! A matrix that stays in int8, as its file stores it.
//!
//! Reading the weights takes most of a step's time, and int8 is a quarter of the bytes. An input row is
//! rounded to 16 bits, which keeps about five digits, and the rows of a beam share one pass.

use burn::tensor::Tensor;

use super::elementary::ROUNDER;
use super::lanes::{self, Block, Lanes};
use super::operand::{self, Operand};

/// Outputs are padded to a multiple of this, which the widest tile covers.
const WIDEST: usize = 32;
/// So many pairs of inputs can be summed in an `i32` without overflow: 256 × 2 × 128 × 32767 < 2³¹.
const RUN: usize = 256;

#[derive(Debug)]
pub struct Packed {
    /// `[d_output, d_input]`
    pub shape: [usize; 2],
    /// By group of [`WIDEST`] outputs, by pair of inputs, and by panel of eight outputs. One row's
    /// product reads it from start to end.
    blocks: Vec<[Block; WIDEST / 8]>,
    /// One for each output.
    scales: Vec<f32>,
}

/// Rows of inputs as 16-bit integers.
struct Rounded {
    pairs: Vec<[i16; 2]>,
    /// One for each row.
    scales: Vec<f32>,
    /// For each row, the sum of its inputs in each run of [`RUN`] pairs.
    totals: Vec<i32>,
}

impl Rounded {
    fn new(values: &[f32], columns: usize) -> Self {
        let width = columns.div_ceil(2);
        let mut pairs = vec![[0; 2]; values.len() / columns * width];
        let round = |(row, rounded): (&[f32], &mut [[i16; 2]])| {
            // Compared as bits, a NaN is the largest, so its row's products all become NaN.
            let most = row.iter().map(|value| value.abs().to_bits()).max().unwrap_or(0);
            let scale = f32::from_bits(most.max(1e-30_f32.to_bits())) / f32::from(i16::MAX);
            let factor = scale.recip();
            for (rounded, value) in rounded.as_flattened_mut().iter_mut().zip(row) {
                *rounded = (value * factor + ROUNDER).to_bits() as i16;
            }
            scale
        };
        let scales = values.chunks(columns).zip(pairs.chunks_mut(width)).map(round).collect();
        let total = |run: &[[i16; 2]]| run.as_flattened().iter().map(|&each| i32::from(each)).sum();
        let totals = pairs.chunks(width).flat_map(|row| row.chunks(RUN).map(total)).collect();
        Self { pairs, scales, totals }
    }
}

impl Packed {
    /// `bytes` holds the integers row by row, and `scales` a factor for each row.
    pub fn new(bytes: &[u8], scales: Vec<f32>, shape: [usize; 2]) -> Self {
        let width = shape[1].div_ceil(2);
        let mut blocks = vec![[[0; 8]; WIDEST / 8]; shape[0].div_ceil(WIDEST) * width];
        for (output, row) in bytes.chunks(shape[1]).enumerate() {
            let group = &mut blocks[output / WIDEST * width..][..width];
            for (blocks, pair) in group.iter_mut().zip(row.chunks(2)) {
                for (input, byte) in pair.iter().enumerate() {
                    lanes::set(
                        &mut blocks[output % WIDEST / 8],
                        output % 8,
                        input,
                        byte.cast_signed(),
                    );
                }
            }
        }
        Self { shape, blocks, scales }
    }

    /// These rows, as numbers.
    pub fn rows(&self, rows: &[usize]) -> Tensor<2> {
        let (columns, width) = (self.shape[1], self.shape[1].div_ceil(2));
        let mut values = Vec::with_capacity(rows.len() * columns);
        for &row in rows {
            let group = &self.blocks[row / WIDEST * width..][..width];
            let weight = |column: usize| {
                f32::from(lanes::get(&group[column / 2][row % WIDEST / 8], row % 8, column % 2))
            };
            values.extend((0..columns).map(|column| weight(column) * self.scales[row]));
        }
        operand::tensor(values, [rows.len(), columns])
    }

    /// W x + b for each row x of `input`.
    pub fn affine(&self, input: &Tensor<2>, bias: Option<&Tensor<1>>) -> Tensor<2> {
        const HOST: &str = "a packed matrix is used on the CPU";
        let [outputs, columns] = self.shape;
        let inputs = Rounded::new(&Operand::of(input).expect(HOST), columns);
        let rows = inputs.scales.len();
        let mut values = match bias {
            Some(bias) => Operand::of(bias).expect(HOST).repeat(rows),
            None => vec![0.0; rows * outputs],
        };
        self.add_products(&inputs, &mut values);
        operand::tensor(values, [rows, outputs])
    }

    #[cfg(target_arch = "wasm32")]
    fn add_products(&self, inputs: &Rounded, values: &mut [f32]) {
        self.tiles::<super::lanes::wasm::Simd128, 4, 2, 1, 4>(inputs, values);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn add_products(&self, inputs: &Rounded, values: &mut [f32]) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            #[target_feature(enable = "avx2")]
            fn with_avx2(matrix: &Packed, inputs: &Rounded, values: &mut [f32]) {
                matrix.tiles::<super::lanes::x86::Avx2, 4, 4, 2, 5>(inputs, values);
            }
            let kernel = || {
                // SAFETY: the processor has AVX2.
                unsafe { with_avx2(self, inputs, values) };
                Some(())
            };
            if super::dispatch::attempt(("avx2", "int8"), kernel).is_some() {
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
        inputs: &Rounded,
        values: &mut [f32],
    ) {
        let rows = inputs.scales.len();
        for start in (0..self.shape[0]).step_by(WIDEST) {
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

    /// In a browser it is not inlined, because the compiler there then keeps more in registers.
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn tile<L: Lanes, const PANELS: usize, const ROWS: usize>(
        &self,
        panel: usize,
        row: usize,
        inputs: &Rounded,
        values: &mut [f32],
    ) {
        let (outputs, width) = (self.shape[0], self.shape[1].div_ceil(2));
        for from in (0..width).step_by(RUN) {
            let length = RUN.min(width - from);
            let group = &self.blocks[panel * 8 / WIDEST * width + from..][..length];
            let offset = (panel % (WIDEST / 8)).min(WIDEST / 8 - PANELS);
            let pairs: [_; ROWS] =
                std::array::from_fn(|r| &inputs.pairs[(row + r) * width + from..][..length]);
            let mut sums = [[L::zero(); PANELS]; ROWS];
            for (at, blocks) in group.iter().enumerate() {
                for p in 0..PANELS {
                    let weights = L::load(&blocks[offset + p]);
                    for (sums, pairs) in sums.iter_mut().zip(&pairs) {
                        // SAFETY: each of these slices has `length` items, as `group` has.
                        sums[p] = sums[p].add(weights, unsafe { *pairs.get_unchecked(at) });
                    }
                }
            }
            for (r, sums) in sums.iter().enumerate() {
                let values = &mut values[(row + r) * outputs..][..outputs];
                let factor = inputs.scales[row + r];
                let total = inputs.totals[(row + r) * width.div_ceil(RUN) + from / RUN];
                for (p, sums) in sums.iter().enumerate() {
                    let first = outputs.min(8 * (panel + p));
                    let sums = lanes::separate(sums.sums(), total);
                    add_sums(&mut values[first..], &self.scales[first..], sums, factor);
                }
            }
        }
    }
}

/// The last panel may have fewer than eight outputs.
#[inline(always)]
fn add_sums(values: &mut [f32], scales: &[f32], sums: [i32; 8], factor: f32) {
    let add = |values: &mut [f32], scales: &[f32]| {
        for ((value, scale), sum) in values.iter_mut().zip(scales).zip(sums) {
            *value += sum as f32 * (scale * factor);
        }
    };
    match (values.first_chunk_mut::<8>(), scales.first_chunk::<8>()) {
        (Some(values), Some(scales)) => add(values, scales),
        _ => add(values, scales),
    }
}
