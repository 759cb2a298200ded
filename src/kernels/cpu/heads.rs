//! The two products of multi-head attention.

use burn::tensor::Tensor;
use multiversion::multiversion;

use super::super::elementary::{add_scaled, dot};
use super::super::operand::{Operand, output};

/// How the queries, the weights and a memory of keys or values are laid out. Both products, and
/// both their derivatives, are made of its three loops.
struct Layout {
    sequences: Vec<usize>,
    heads: usize,
    /// The units of one head, and the positions of one sequence.
    size: usize,
    length: usize,
}

impl Layout {
    fn new(memory: &Tensor<3>, sequences: &[usize], heads: usize) -> Self {
        let [_, length, width] = memory.dims();
        Self { sequences: sequences.to_vec(), heads, size: width / heads, length }
    }

    /// Where a head's vector for position j starts in the memory. `row` counts queries and heads.
    #[inline(always)]
    fn starts(&self, row: usize) -> impl Iterator<Item = usize> {
        let width = self.heads * self.size;
        let first = self.sequences[row / self.heads] * self.length * width;
        (first + row % self.heads * self.size..).step_by(width)
    }
}

/// `weights[row][j]` = `factor` × `vectors[row]` · `memory[j]`
#[multiversion(targets("x86_64+avx2"))]
fn compare(layout: &Layout, factor: f32, vectors: &[f32], memory: &[f32], weights: &mut [f32]) {
    let rows = vectors.chunks(layout.size).zip(weights.chunks_mut(layout.length));
    for (row, (vector, weights)) in rows.enumerate() {
        for (weight, start) in weights.iter_mut().zip(layout.starts(row)) {
            *weight = factor * dot(vector, &memory[start..][..layout.size]);
        }
    }
}

/// `vectors[row]` += `factor` × Σ_j `weights[row][j]` × `memory[j]`
#[multiversion(targets("x86_64+avx2"))]
fn gather(layout: &Layout, factor: f32, weights: &[f32], memory: &[f32], vectors: &mut [f32]) {
    let rows = vectors.chunks_mut(layout.size).zip(weights.chunks(layout.length));
    for (row, (vector, weights)) in rows.enumerate() {
        for (weight, start) in weights.iter().zip(layout.starts(row)) {
            add_scaled(vector, factor * weight, &memory[start..]);
        }
    }
}

/// `memory[j]` += `factor` × Σ_row `weights[row][j]` × `vectors[row]`
#[multiversion(targets("x86_64+avx2"))]
fn scatter(layout: &Layout, factor: f32, weights: &[f32], vectors: &[f32], memory: &mut [f32]) {
    let rows = vectors.chunks(layout.size).zip(weights.chunks(layout.length));
    for (row, (vector, weights)) in rows.enumerate() {
        for (weight, start) in weights.iter().zip(layout.starts(row)) {
            add_scaled(&mut memory[start..], factor * weight, vector);
        }
    }
}

pub fn head_scores(
    queries: &Tensor<2>,
    keys: &Tensor<3>,
    sequences: &[usize],
    heads: usize,
    divisor: f32,
) -> Option<Tensor<2>> {
    let operands = [Operand::of(queries)?, Operand::of(keys)?];
    let (layout, factor) = (Layout::new(keys, sequences, heads), divisor.recip());
    let shape = [sequences.len() * heads, layout.length];
    let mut scores = vec![0.0; shape[0] * shape[1]];
    compare(&layout, factor, &operands[0], &operands[1], &mut scores);
    Some(output(operands, scores, shape, move |[queries, keys], _, dy, [dq, dk]| {
        gather(&layout, factor, dy, keys, dq);
        scatter(&layout, factor, dy, queries, dk);
    }))
}

pub fn head_sums(
    weights: &Tensor<2>,
    values: &Tensor<3>,
    sequences: &[usize],
) -> Option<Tensor<2>> {
    let operands = [Operand::of(weights)?, Operand::of(values)?];
    let layout = Layout::new(values, sequences, weights.dims()[0] / sequences.len());
    let shape = [sequences.len(), values.dims()[2]];
    let mut sums = vec![0.0; shape[0] * shape[1]];
    gather(&layout, 1.0, &operands[0], &operands[1], &mut sums);
    Some(output(operands, sums, shape, move |[weights, values], _, dy, [dw, dv]| {
        compare(&layout, 1.0, dy, values, dw);
        scatter(&layout, 1.0, weights, dy, dv);
    }))
}
