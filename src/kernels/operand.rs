//! Burn's CPU tensors as slices, and a kernel's result as a node of the gradient's graph.

use std::ops::Deref;

use burn::backend::Flex;
use burn::backend::flex::FlexTensor;
use burn::tensor::{Tensor, TensorData};

/// A tensor's numbers, row by row.
pub struct Operand {
    values: FlexTensor,
    #[cfg(feature = "train")]
    node: Option<graph::Node>,
}

impl Operand {
    /// `None` unless `tensor` is on the CPU.
    pub fn of<const D: usize>(tensor: &Tensor<D>) -> Option<Self> {
        #[cfg(feature = "train")]
        if tensor.is_autodiff() {
            let (values, node) = graph::parts(tensor)?;
            return Some(Self { node: Some(node), ..Self::new(values) });
        }
        tensor.clone().try_into_primitive::<Flex>().ok().map(Self::new)
    }

    fn new(values: FlexTensor) -> Self {
        Self {
            values: if values.is_contiguous() { values } else { values.to_contiguous() },
            #[cfg(feature = "train")]
            node: None,
        }
    }
}

impl Deref for Operand {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        let layout = self.values.layout();
        &self.values.storage()[layout.start_offset()..][..layout.num_elements()]
    }
}

pub fn tensor<const D: usize>(values: Vec<f32>, shape: [usize; D]) -> Tensor<D> {
    Tensor::from_primitive::<Flex>(FlexTensor::from_data(TensorData::new(values, shape)))
}

/// A kernel's derivative. It is given the inputs, the output, the gradient at the output, and a
/// slice of zeros for each input, to which it adds the gradient at that input.
pub trait Backward<const N: usize>:
    FnOnce([&[f32]; N], &[f32], &[f32], [&mut [f32]; N]) + Send + 'static
{
}

impl<const N: usize, F> Backward<N> for F where
    F: FnOnce([&[f32]; N], &[f32], &[f32], [&mut [f32]; N]) + Send + 'static
{
}

/// What a kernel made of `inputs`. In training, the gradient flows back through `backward`.
#[cfg_attr(not(feature = "train"), expect(unused_variables))]
pub fn output<const N: usize, const D: usize>(
    inputs: [Operand; N],
    values: Vec<f32>,
    shape: [usize; D],
    backward: impl Backward<N>,
) -> Tensor<D> {
    let output = tensor(values, shape);
    #[cfg(feature = "train")]
    if inputs[0].node.is_some() {
        return graph::record(inputs, output, backward);
    }
    output
}

#[cfg(feature = "train")]
mod graph {
    use burn::backend::Autodiff;
    use burn::backend::autodiff::checkpoint::base::Checkpointer;
    use burn::backend::autodiff::checkpoint::strategy::NoCheckpointing;
    use burn::backend::autodiff::grads::Gradients;
    pub use burn::backend::autodiff::ops::NodeGuard as Node;
    use burn::backend::autodiff::ops::{self, Backward as _};

    use super::*;

    pub fn parts<const D: usize>(tensor: &Tensor<D>) -> Option<(FlexTensor, Node)> {
        Some(tensor.clone().try_into_primitive::<Autodiff<Flex>>().ok()?.into_parts())
    }

    struct Kernel<const N: usize> {
        inputs: [Operand; N],
        output: Operand,
        backward: Box<dyn Backward<N>>,
    }

    impl<const N: usize> std::fmt::Debug for Kernel<N> {
        fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
            out.write_str("Kernel")
        }
    }

    impl<const N: usize> ops::Backward<Flex, N> for Kernel<N> {
        type State = ();

        fn backward(self, ops: ops::Ops<(), N>, all: &mut Gradients, _: &mut Checkpointer) {
            let gradient = Operand::new(all.consume::<Flex>(&ops.node));
            let inputs = self.inputs.each_ref().map(|input| &input[..]);
            let mut found = inputs.map(|input| vec![0.0; input.len()]);
            (self.backward)(
                inputs,
                &self.output,
                &gradient,
                found.each_mut().map(|each| &mut each[..]),
            );
            for ((parent, values), input) in ops.parents.into_iter().zip(found).zip(&self.inputs) {
                if let Some(parent) = parent {
                    let data = TensorData::new(values, input.values.layout().shape().clone());
                    all.register::<Flex>(parent.id, FlexTensor::from_data(data));
                }
            }
        }
    }

    pub fn record<const N: usize, const D: usize>(
        mut inputs: [Operand; N],
        output: Tensor<D>,
        backward: impl Backward<N>,
    ) -> Tensor<D> {
        let nodes =
            inputs.each_mut().map(|input| input.node.take().expect("all inputs are in the graph"));
        let output = Operand::of(&output).expect("it was made on the CPU");
        let values = output.values.clone();
        let kernel = Kernel { inputs, output, backward: Box::new(backward) };
        let node = kernel.prepare::<NoCheckpointing>(nodes).compute_bound().stateless(values);
        Tensor::from_primitive::<Autodiff<Flex>>(node)
    }
}
