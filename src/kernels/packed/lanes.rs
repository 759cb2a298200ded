//! The integer arithmetic of a packed matrix, in each processor's vector instructions.

/// Eight running sums. They wrap around when they overflow.
pub trait Lanes: Copy {
    /// Two 16-bit weights for each lane.
    type Weights: Copy;
    fn zero() -> Self;
    fn load(words: &[i16; 16]) -> Self::Weights;
    /// The first four lanes get these words, and the last four their high bytes.
    fn load_bytes(words: &[i16; 8]) -> Self::Weights;
    /// Adds each lane's two weights times the two inputs.
    fn add(self, weights: Self::Weights, inputs: [i16; 2]) -> Self;
    fn sums(self) -> [i32; 8];

    /// Adds each sum, times `factor`, to its total.
    #[inline(always)]
    fn add_to(self, totals: &mut [f32; 8], factor: f32) {
        let sums = self.sums();
        *totals = std::array::from_fn(|lane| totals[lane] + sums[lane] as f32 * factor);
    }
}

/// For any processor.
#[cfg(not(target_arch = "wasm32"))]
impl Lanes for [i32; 8] {
    type Weights = [i16; 16];

    fn zero() -> Self {
        [0; 8]
    }

    fn load(words: &[i16; 16]) -> [i16; 16] {
        *words
    }

    #[inline(always)]
    fn load_bytes(words: &[i16; 8]) -> [i16; 16] {
        std::array::from_fn(|at| words[at % 8] >> (at / 8 * 8))
    }

    #[inline(always)]
    fn add(self, weights: [i16; 16], inputs: [i16; 2]) -> Self {
        let term = |at: usize| i32::from(weights[at]) * i32::from(inputs[at % 2]);
        std::array::from_fn(|lane| self[lane].wrapping_add(term(2 * lane) + term(2 * lane + 1)))
    }

    fn sums(self) -> [i32; 8] {
        self
    }
}

#[cfg(target_arch = "wasm32")]
pub mod wasm {
    use std::arch::wasm32::*;

    use super::Lanes;

    #[derive(Clone, Copy)]
    pub struct Simd128([v128; 2]);

    impl Lanes for Simd128 {
        type Weights = [v128; 2];

        #[inline(always)]
        fn zero() -> Self {
            Self([i32x4_splat(0); 2])
        }

        #[inline(always)]
        fn load(words: &[i16; 16]) -> [v128; 2] {
            // SAFETY: both are 32 bytes, and any bytes are a vector.
            unsafe { std::mem::transmute(*words) }
        }

        #[inline(always)]
        fn load_bytes(words: &[i16; 8]) -> [v128; 2] {
            // SAFETY: the words are 16 bytes, and the load needs no alignment.
            let words = unsafe { v128_load(words.as_ptr().cast()) };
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

    use super::Lanes;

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
        fn load(words: &[i16; 16]) -> __m256i {
            bytemuck::cast(*words)
        }

        #[inline(always)]
        fn load_bytes(words: &[i16; 8]) -> __m256i {
            let words = bytemuck::cast(*words);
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
