//! A matrix that stays in 16-bit integers on the GPU, where reading the weights bounds a step too.

use burn::backend::Cube;
use burn::backend::wgpu::CubeTensor;
use burn::tensor::{DType, Device, Shape, Tensor};

use super::super::constant;
use super::{Shader, buffer, empty};

/// Rows of inputs that one thread multiplies with each weight that it loads.
const ROWS: usize = 4;

pub struct Int16 {
    /// `[d_output, d_input]`
    pub shape: [usize; 2],
    /// By eight inputs, and then by output, so that neighbouring threads load neighbouring 16 bytes.
    words: CubeTensor,
    /// One for each output.
    scales: CubeTensor,
}

fn contiguous<const D: usize>(tensor: Tensor<D>) -> CubeTensor {
    buffer(&tensor).or_else(|| buffer(&(tensor * 1.0))).expect("the tensor is on the matrix's GPU")
}

impl Int16 {
    /// `bytes` holds the little-endian integers row by row. `None` unless `device` is a GPU.
    pub fn new(bytes: &[u8], scales: Vec<f32>, shape: [usize; 2], device: &Device) -> Option<Self> {
        let ([outputs, columns], scales) = (shape, buffer(&constant(scales, 1, device))?);
        let mut words = vec![[0_u8; 16]; columns.div_ceil(8) * outputs];
        for (output, row) in bytes.chunks(2 * columns).enumerate() {
            for (at, eight) in row.chunks(16).enumerate() {
                words[at * outputs + output][..eight.len()].copy_from_slice(eight);
            }
        }
        let (client, size) = (scales.client.clone(), Shape::new([4 * words.len()]));
        let handle = client.create_from_slice(words.as_flattened());
        let words =
            CubeTensor::new_contiguous(client, scales.device.clone(), size, handle, DType::U32);
        Some(Self { shape, words, scales })
    }

    pub fn rows(&self, rows: &[usize]) -> Tensor<2> {
        let (sizes, inputs) = ([&self.shape, rows].concat(), [&self.words, &self.scales]);
        shader!("int16_rows": words, scales => y).make([rows.len(), self.shape[1]], &sizes, &inputs)
    }

    /// W x + b for each row x of `input`.
    pub fn affine(&self, input: Tensor<2>, bias: Option<Tensor<1>>) -> Tensor<2> {
        let ([rows, _], [outputs, columns]) = (input.dims(), self.shape);
        let sizes = [outputs, columns, rows, usize::from(bias.is_some())];
        // Without a bias, the scales fill its binding, and the shader does not read them there.
        let (x, bias) = (contiguous(input), bias.map_or(self.scales.clone(), contiguous));
        let y = empty(&x, [rows, outputs]);
        let shader = shader!("int16_affine": x, words, scales, bias => y);
        shader.run(
            rows.div_ceil(ROWS) * outputs,
            &sizes,
            &[&x, &self.words, &self.scales, &bias, &y],
        );
        Tensor::from_primitive::<Cube>(y)
    }
}
