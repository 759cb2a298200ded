//! The only way from the device to the host: many tensors at a time, and never synchronously.

use burn::tensor::{Tensor, Transaction};

use crate::error::{Error, Result};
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
        let columns: Vec<usize> = self.0.iter().map(|tensor| tensor.dims()[1]).collect();
        let transaction = self.0.into_iter().fold(Transaction::default(), Transaction::register);
        let read = transaction.execute_async().await.map_err(device_error)?;
        let matrices = read.into_iter().zip(columns).map(|(data, columns)| {
            Ok(Matrix { values: data.try_into_vec().map_err(device_error)?, columns })
        });
        matrices.collect::<Result<_>>().map(Reply)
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

fn device_error(error: impl std::fmt::Display) -> Error {
    Error::Device(error.to_string())
}
