//! The weights under training. They live on the host, and each pass builds its model from them, so
//! that threads share nothing and a checkpoint is a copy.

use std::collections::BTreeMap;

use burn::module::Param;
use burn::tensor::{Device, Gradients, Tensor, TensorData};
use pollster::block_on;

use super::{Recipe, random};
use crate::fault::{RecipeFault, Result};
use crate::format::write::{Array, Arrays};
use crate::kernels::readback;
use crate::limits::MAX_MODEL_BYTES;
use crate::model::{Architecture, Initial, Model, Weights};

/// Draws each parameter as the model asks for it.
struct Initialiser<'a> {
    architecture: &'a Architecture,
    recipe: &'a Recipe,
    arrays: Arrays,
    count: usize,
}

impl Weights for Initialiser<'_> {
    fn take<const D: usize>(&mut self, name: &str, shape: [usize; D]) -> Result<Param<Tensor<D>>> {
        let size: usize = shape.iter().product();
        self.count = self.count.saturating_add(size);
        if self.count > MAX_MODEL_BYTES / size_of::<f32>() {
            return Err(RecipeFault::ModelTooLarge.into());
        }
        let Initial { mean, bound, forget_gates } = Model::initial(self.architecture, name, &shape);
        // Seeded by name, so that two models start alike in every part that they share.
        let mut random = random(
            self.recipe.seed,
            [2, xxhash_rust::xxh3::xxh3_64(name.as_bytes()) as u32 as usize, 0],
        );
        let mut values: Vec<f32> =
            (0..size).map(|_| mean + bound * (2.0 * random.f32() - 1.0)).collect();
        values[forget_gates].iter_mut().for_each(|bias| *bias += self.recipe.forget_bias);
        let parameter = Param::from_data(TensorData::new(values.clone(), shape), &Device::flex());
        self.arrays.insert(name.to_owned(), Array { shape: shape.to_vec(), values });
        Ok(parameter)
    }
}

pub fn initial(architecture: &Architecture, recipe: &Recipe) -> Result<Arrays> {
    let mut initialiser = Initialiser { architecture, recipe, arrays: Arrays::new(), count: 0 };
    Model::new(architecture, &mut initialiser)?;
    Ok(initialiser.arrays)
}

/// Finds one parameter's gradient, as a matrix of one row.
type FindGradient = Box<dyn Fn(&Gradients) -> Option<Tensor<2>>>;

/// The parameters of one pass, as the leaves of its graph.
pub struct Leaves<'a> {
    arrays: &'a Arrays,
    device: Device,
    gradients: BTreeMap<String, FindGradient>,
}

impl Weights for Leaves<'_> {
    fn take<const D: usize>(&mut self, name: &str, shape: [usize; D]) -> Result<Param<Tensor<D>>> {
        let parameter = Param::from_data(
            TensorData::new(self.arrays[name].values.clone(), shape),
            &self.device,
        );
        let leaf: Tensor<D> = parameter.val();
        self.gradients
            .insert(name.to_owned(), Box::new(move |all| Some(leaf.grad(all)?.reshape([1, -1]))));
        Ok(parameter)
    }
}

impl<'a> Leaves<'a> {
    pub fn model(
        architecture: &Architecture,
        arrays: &'a Arrays,
        device: Device,
    ) -> Result<(Model, Self)> {
        let mut leaves = Self { arrays, device, gradients: BTreeMap::new() };
        Ok((Model::new(architecture, &mut leaves)?, leaves))
    }

    /// In the order of the arrays.
    pub fn gradients(&self, all: &Gradients) -> Result<Vec<Vec<f32>>> {
        let read = |(name, find): (&String, &FindGradient)| match find(all) {
            Some(gradient) => {
                block_on(readback::read([gradient])).map(|[matrix]| matrix.into_values())
            }
            None => Ok(vec![0.0; self.arrays[name].values.len()]),
        };
        self.gradients.iter().map(read).collect()
    }
}
