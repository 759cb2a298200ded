//! Each fused kernel against the equations that it stands in for.

use burn::tensor::Tensor;
use proptest::prelude::*;

use super::{attention, cell};
use crate::kernels::fused;
use crate::kernels::tests::{BOTH, GPU, cases, check};

/// A cell's outputs side by side. The gates, which are last, pass no gradient back.
fn side_by_side<const N: usize>(mut outputs: [Tensor<2>; N]) -> Tensor<2> {
    if outputs[0].is_autodiff() {
        outputs[N - 1] = outputs[N - 1].clone().autodiff().detach();
    }
    Tensor::cat(outputs.into(), 1)
}

proptest! {
    #![proptest_config(cases())]

    #[test]
    fn each_cells_kernel_is_its_equations(seed: u64, batch in 1..4usize, size in 1..40usize) {
        let [one, three, four] = [1, 3, 4].map(|gates| [batch, gates * size]);
        check("rnn", GPU, seed, [one, one], |[x, h]| fused::rnn(cell::rnn, x, h));
        check("gru", BOTH, seed, [three, three, one], |[x, h, last]| side_by_side(fused::gru(cell::gru, x, h, last)));
        check("lstm", BOTH, seed, [four, four, one], |[x, h, last]| side_by_side(fused::lstm(cell::lstm, x, h, last)));
    }

    #[test]
    fn the_additive_scores_kernel_is_its_equation(seed: u64, batch in 1..4usize, length in 1..20usize, size in 1..40usize) {
        check("additive_scores", BOTH, seed, [[batch, size], [batch * length, size], [1, size]], |[query, keys, v]| {
            fused::additive_scores(attention::additive, query, keys.reshape([batch, length, size]), v)
        });
    }
}
