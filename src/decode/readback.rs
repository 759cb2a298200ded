//! The only way from the device to the host: many tensors at a time, and never synchronously.

use burn::tensor::{Tensor, Transaction};

use crate::fault::{Fault, Result};
use crate::kernels::{self, elementary};
use crate::trace::Values;

/// A tensor that has been read.
#[derive(Debug)]
pub struct Matrix {
    values: Vec<f32>,
    columns: usize,
}

impl Matrix {
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.columns..][..self.columns]
    }

    #[cfg(feature = "train")]
    pub fn into_values(self) -> Vec<f32> {
        self.values
    }

    /// Of logits: log P(y_i), and each row's entropy.
    pub fn log_softmax(&self) -> (Self, Vec<f32>) {
        let mut values = vec![0.0; self.values.len()];
        let rows = self.values.chunks(self.columns).zip(values.chunks_mut(self.columns));
        let entropies =
            rows.map(|(logits, log_p)| elementary::log_softmax(logits, log_p)).collect();
        (Self { values, columns: self.columns }, entropies)
    }

    pub fn vector(&self, row: usize) -> Values {
        Values(self.row(row).to_vec())
    }
}

/// Says where a requested tensor is among those that were read.
#[derive(Debug, Clone, Copy)]
pub struct Ticket(usize);

/// Tensors to be read together.
#[derive(Default)]
pub struct Request(Vec<Tensor<2>>);

pub struct Reply(Vec<Matrix>);

impl Request {
    pub fn add(&mut self, tensor: Tensor<2>) -> Ticket {
        self.0.push(tensor);
        Ticket(self.0.len() - 1)
    }

    pub async fn read(self) -> Result<Reply> {
        let shapes: Vec<[usize; 2]> = self.0.iter().map(Tensor::dims).collect();
        // A GPU maps each tensor by itself, so there they are joined into one.
        let flat: Vec<Tensor<1>> = self.0.into_iter().map(|tensor| tensor.flatten(0, 1)).collect();
        let tensors = kernels::concatenate(&flat, 0).map_or(flat, |joined| vec![joined]);
        let transaction = tensors.into_iter().fold(Transaction::default(), Transaction::register);
        let mut read = transaction.execute_async().await.map_err(device_error)?;
        let mut left: Vec<f32> = vec![];
        let mut matrices = vec![];
        for [rows, columns] in shapes.into_iter().rev() {
            if left.is_empty() {
                left = read
                    .pop()
                    .expect("every tensor was read")
                    .try_into_vec()
                    .map_err(device_error)?;
            }
            let values = match left.len() - rows * columns {
                0 => std::mem::take(&mut left),
                start => left.split_off(start),
            };
            matrices.push(Matrix { values, columns });
        }
        matrices.reverse();
        Ok(Reply(matrices))
    }
}

impl std::ops::Index<Ticket> for Reply {
    type Output = Matrix;

    fn index(&self, ticket: Ticket) -> &Matrix {
        &self.0[ticket.0]
    }
}

pub async fn read<const N: usize>(tensors: [Tensor<2>; N]) -> Result<[Matrix; N]> {
    let Reply(matrices) = Request(tensors.into()).read().await?;
    Ok(matrices.try_into().expect("there is a matrix for each tensor"))
}

fn device_error(error: impl std::fmt::Display) -> Fault {
    Fault::Device { detail: error.to_string() }
}
