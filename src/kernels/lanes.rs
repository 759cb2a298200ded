//! The integer arithmetic of [`super::packed`], in each processor's vector instructions.

/// Eight outputs' weights for two neighbouring inputs. Word 2o + k has output o + 4's weight for
/// input k in its high byte, and output o's, plus 128, in its low byte.
///
/// One shift then gives the high weights, and the low ones need no unpacking: the words are
/// multiplied whole, and [`separate`] subtracts the high weights' share, and the 128, from their sums.
pub type Block = [i16; 8];

pub fn set(block: &mut Block, output: usize, input: usize, weight: i8) {
    let part = if output < 4 { i16::from(weight) + 128 } else { i16::from(weight) << 8 };
    block[output % 4 * 2 + input] |= part;
}

pub fn get(block: &Block, output: usize, input: usize) -> i16 {
    let word = block[output % 4 * 2 + input];
    if output < 4 { (word & 255) - 128 } else { word >> 8 }
}

/// Each output's sum, from the `sums` of [`Lanes`] and the sum of the `inputs`. The sums of whole words
/// overflow, but they stay right modulo 2³².
#[inline(always)]
pub fn separate(mut sums: [i32; 8], inputs: i32) -> [i32; 8] {
    for low in 0..4 {
        sums[low] = sums[low].wrapping_sub(sums[low + 4] << 8).wrapping_sub(inputs << 7);
    }
    sums
}

/// Eight running sums: four of whole words, and four of their high bytes.
pub trait Lanes: Copy {
    /// A [`Block`], ready to multiply.
    type Weights: Copy;
    fn zero() -> Self;
    fn load(block: &Block) -> Self::Weights;
    /// Adds each lane's two weights times the two inputs.
    fn add(self, weights: Self::Weights, inputs: [i16; 2]) -> Self;
    fn sums(self) -> [i32; 8];
}

/// For any processor.
#[cfg(not(target_arch = "wasm32"))]
impl Lanes for [i32; 8] {
    type Weights = Block;

    fn zero() -> Self {
        [0; 8]
    }

    fn load(block: &Block) -> Block {
        *block
    }

    #[inline(always)]
    fn add(self, weights: Block, inputs: [i16; 2]) -> Self {
        let term =
            |at: usize| i32::from(weights[at % 8] >> (at / 8 * 8)) * i32::from(inputs[at % 2]);
        std::array::from_fn(|lane| self[lane].wrapping_add(term(2 * lane) + term(2 * lane + 1)))
    }

    fn sums(self) -> [i32; 8] {
        self
    }
}

#[cfg(target_arch = "wasm32")]
pub mod wasm {
    use std::arch::wasm32::*;

    use super::{Block, Lanes};

    #[derive(Clone, Copy)]
    pub struct Simd128([v128; 2]);

    impl Lanes for Simd128 {
        type Weights = [v128; 2];

        #[inline(always)]
        fn zero() -> Self {
            Self([i32x4_splat(0); 2])
        }

        #[inline(always)]
        fn load(block: &Block) -> [v128; 2] {
            // SAFETY: a block is 16 bytes, and the load needs no alignment.
            let words = unsafe { v128_load(block.as_ptr().cast()) };
            [words, i16x8_shr(words, 8)]
        }

        #[inline(always)]
        fn add(self, weights: [v128; 2], inputs: [i16; 2]) -> Self {
            let inputs = i32x4_splat(bytemuck::cast(inputs));
            Self([0, 1].map(|half| i32x4_add(self.0[half], i32x4_dot_i16x8(weights[half], inputs))))
        }

        #[inline(always)]
        fn sums(self) -> [i32; 8] {
            // SAFETY: both are 32 bytes, and any bytes are integers.
            unsafe { std::mem::transmute(self.0) }
        }
    }
}

#[cfg(target_arch = "x86_64")]
pub mod x86 {
    use std::arch::x86_64::*;

    use super::{Block, Lanes};

    /// Only for use where the processor has been seen to have AVX2, which makes its calls safe.
    #[derive(Clone, Copy)]
    pub struct Avx2(__m256i);

    impl Lanes for Avx2 {
        type Weights = __m256i;

        #[inline(always)]
        fn zero() -> Self {
            Self(bytemuck::Zeroable::zeroed())
        }

        #[inline(always)]
        fn load(block: &Block) -> __m256i {
            let words = bytemuck::cast(*block);
            // SAFETY: see `Avx2`.
            unsafe { _mm256_set_m128i(_mm_srai_epi16(words, 8), words) }
        }

        #[inline(always)]
        fn add(self, weights: __m256i, inputs: [i16; 2]) -> Self {
            // SAFETY: see `Avx2`.
            unsafe {
                let inputs = _mm256_set1_epi32(bytemuck::cast(inputs));
                Self(_mm256_add_epi32(self.0, _mm256_madd_epi16(weights, inputs)))
            }
        }

        #[inline(always)]
        fn sums(self) -> [i32; 8] {
            bytemuck::cast(self.0)
        }
    }
}
