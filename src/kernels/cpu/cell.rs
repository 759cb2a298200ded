//! A GRU's or an LSTM's gates in one pass. `src/model/recurrent/cell.rs` has their equations.
//!
//! The gates are returned only to be recorded: no gradient flows back from them.

use burn::tensor::Tensor;
use multiversion::multiversion;

use super::super::elementary::{sigmoid, tanh};
use super::super::operand::{self, Operand, output};

/// Row `row` of a matrix that has `N` blocks of `size` across.
#[inline(always)]
fn blocks<const N: usize>(values: &[f32], row: usize, size: usize) -> [&[f32]; N] {
    std::array::from_fn(|block| &values[(row * N + block) * size..][..size])
}

#[inline(always)]
fn blocks_mut<const N: usize>(values: &mut [f32], row: usize, size: usize) -> [&mut [f32]; N] {
    let mut chunks = values[row * N * size..].chunks_mut(size);
    std::array::from_fn(|_| &mut chunks.next().expect("the row has N blocks")[..size])
}

/// out = f(a, b). The compiler vectorises a short loop like this one, but not one loop for all gates.
#[inline(always)]
fn fill(out: &mut [f32], a: &[f32], b: &[f32], f: impl Fn(f32, f32) -> f32) {
    out.iter_mut().zip(a).zip(b).for_each(|((out, &a), &b)| *out = f(a, b));
}

#[multiversion(targets("x86_64+avx2"))]
fn gru_forward([x, h, last]: [&[f32]; 3], size: usize, gates: &mut [f32], state: &mut [f32]) {
    for (row, (state, last)) in state.chunks_mut(size).zip(last.chunks(size)).enumerate() {
        let ([x_r, x_z, x_n], [h_r, h_z, h_n]) = (blocks(x, row, size), blocks(h, row, size));
        let [r, z, n] = blocks_mut(gates, row, size);
        fill(r, x_r, h_r, |x, h| sigmoid(x + h));
        fill(z, x_z, h_z, |x, h| sigmoid(x + h));
        fill(state, r, h_n, |r, h| r * h);
        fill(n, x_n, state, |x, reset| tanh(x + reset));
        for (((state, z), n), last) in state.iter_mut().zip(&*z).zip(&*n).zip(last) {
            *state = (1.0 - z) * n + z * last;
        }
    }
}

fn gru_backward(
    [_, h, last]: [&[f32]; 3],
    size: usize,
    gates: &[f32],
    dy: &[f32],
    [dx, dh, d_last]: [&mut [f32]; 3],
) {
    for row in 0..dy.len() / size {
        let ([r, z, n], [_, _, h_n]) = (blocks(gates, row, size), blocks(h, row, size));
        let ([dy], [last]) = (blocks(dy, row, size), blocks(last, row, size));
        let ([dx_r, dx_z, dx_n], [dh_r, dh_z, dh_n]) =
            (blocks_mut(dx, row, size), blocks_mut(dh, row, size));
        let [d_last] = blocks_mut(d_last, row, size);
        for u in 0..size {
            dx_n[u] = dy[u] * (1.0 - z[u]) * (1.0 - n[u] * n[u]);
        }
        for u in 0..size {
            dx_z[u] = dy[u] * (last[u] - n[u]) * z[u] * (1.0 - z[u]);
        }
        for u in 0..size {
            dx_r[u] = dx_n[u] * h_n[u] * r[u] * (1.0 - r[u]);
        }
        dh_r.copy_from_slice(dx_r);
        dh_z.copy_from_slice(dx_z);
        fill(dh_n, dx_n, r, |dn, r| dn * r);
        fill(d_last, dy, z, |dy, z| dy * z);
    }
}

/// `states` is every row's h, and then every row's cell state.
#[multiversion(targets("x86_64+avx2"))]
fn lstm_forward([x, h, last]: [&[f32]; 3], size: usize, gates: &mut [f32], states: &mut [f32]) {
    let (states, cells) = states.split_at_mut(last.len());
    for (row, (state, cell)) in states.chunks_mut(size).zip(cells.chunks_mut(size)).enumerate() {
        let (x, h, [last]) =
            (blocks::<4>(x, row, size), blocks::<4>(h, row, size), blocks(last, row, size));
        let [i, f, g, o] = blocks_mut(gates, row, size);
        for (gate, block) in [(&mut *i, 0), (&mut *f, 1), (&mut *o, 3)] {
            fill(gate, x[block], h[block], |x, h| sigmoid(x + h));
        }
        fill(g, x[2], h[2], |x, h| tanh(x + h));
        for (u, cell) in cell[..size].iter_mut().enumerate() {
            *cell = f[u] * last[u] + i[u] * g[u];
        }
        fill(state, o, cell, |o, cell| o * tanh(cell));
    }
}

fn lstm_backward(
    last: &[f32],
    size: usize,
    gates: &[f32],
    y: &[f32],
    dy: &[f32],
    [dx, dh, d_last]: [&mut [f32]; 3],
) {
    let rows = last.len() / size;
    for row in 0..rows {
        let ([i, f, g, o], [last]) = (blocks(gates, row, size), blocks(last, row, size));
        let ([d_state], [d_cell]) = (blocks(dy, row, size), blocks(dy, rows + row, size));
        let ([di, df, dg, d_o], [dc]) = (blocks_mut(dx, row, size), blocks_mut(d_last, row, size));
        let [cell] = blocks(y, rows + row, size);
        fill(d_o, cell, cell, |cell, _| tanh(cell));
        for u in 0..size {
            dc[u] = d_cell[u] + d_state[u] * o[u] * (1.0 - d_o[u] * d_o[u]);
            d_o[u] *= d_state[u] * o[u] * (1.0 - o[u]);
        }
        for u in 0..size {
            di[u] = dc[u] * g[u] * i[u] * (1.0 - i[u]);
            df[u] = dc[u] * last[u] * f[u] * (1.0 - f[u]);
            dg[u] = dc[u] * i[u] * (1.0 - g[u] * g[u]);
            dc[u] *= f[u];
        }
    }
    dh.copy_from_slice(dx);
}

pub fn gru(
    from_input: &Tensor<2>,
    from_state: &Tensor<2>,
    hidden: &Tensor<2>,
) -> Option<[Tensor<2>; 2]> {
    let [batch, size] = hidden.dims();
    let inputs = [Operand::of(from_input)?, Operand::of(from_state)?, Operand::of(hidden)?];
    let (mut gates, mut state) = (vec![0.0; inputs[0].len()], vec![0.0; batch * size]);
    gru_forward(inputs.each_ref().map(|input| &input[..]), size, &mut gates, &mut state);
    let gates = operand::tensor(gates, from_input.dims());
    let saved = Operand::of(&gates)?;
    let state = output(inputs, state, [batch, size], move |inputs, _, dy, gradients| {
        gru_backward(inputs, size, &saved, dy, gradients);
    });
    Some([state, gates])
}

pub fn lstm(
    from_input: &Tensor<2>,
    from_state: &Tensor<2>,
    cell_state: &Tensor<2>,
) -> Option<[Tensor<2>; 3]> {
    let [batch, size] = cell_state.dims();
    let inputs = [Operand::of(from_input)?, Operand::of(from_state)?, Operand::of(cell_state)?];
    let (mut gates, mut states) = (vec![0.0; inputs[0].len()], vec![0.0; 2 * batch * size]);
    lstm_forward(inputs.each_ref().map(|input| &input[..]), size, &mut gates, &mut states);
    let gates = operand::tensor(gates, from_input.dims());
    let saved = Operand::of(&gates)?;
    let states =
        output(inputs, states, [2 * batch, size], move |[_, _, last], y, dy, gradients| {
            lstm_backward(last, size, &saved, y, dy, gradients);
        });
    Some([states.clone().narrow(0, 0, batch), states.narrow(0, batch, batch), gates])
}
