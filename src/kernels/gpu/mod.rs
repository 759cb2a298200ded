//! The GPU's kernels, in WGSL. Each is one dispatch, usually with a thread for each number that it makes.
//! Sizes are passed in a buffer, so a shader is compiled once, whatever the sentence.

use burn::backend::Cube;
use burn::backend::wgpu::CubeTensor;
use burn::tensor::{DType, Shape, Tensor};
use cubecl::ir::metadata::Info;
use cubecl::ir::settings::Dim3;
use cubecl::ir::{ElemType, Scope, UIntKind};
use cubecl::prelude::*;
use cubecl::server::KernelArguments;
use cubecl::{CubeKernel, PrecompiledSource};

const THREADS: usize = 64;
/// Workgroups in a row of the grid. WebGPU allows 65,535.
const ACROSS: usize = 1 << 15;
/// Tensors that one dispatch joins. With the sizes and the output, that makes the eight buffers
/// which WebGPU promises to a shader.
const JOINED: usize = 6;

/// A function `compute(at: u32)`, and the names under which it sees its buffers and sizes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Shader {
    body: &'static str,
    inputs: &'static [&'static str],
    outputs: &'static [&'static str],
}

/// A buffer is an array of `f32`, unless its name is `words`.
macro_rules! shader {
    ($name:literal: $($input:ident),* => $($output:ident),*) => {
        Shader {
            body: include_str!(concat!("shaders/", $name, ".wgsl")),
            inputs: &[$(stringify!($input)),*],
            outputs: &[$(stringify!($output)),*],
        }
    };
}

mod int16;
pub use int16::Int16;

impl KernelMetadata for Shader {
    fn id(&self) -> KernelId {
        KernelId::new::<Self>().info(*self)
    }

    fn address_type(&self) -> ElemType {
        ElemType::UInt(UIntKind::U32)
    }
}

impl CubeKernel for Shader {
    fn define(&self) -> KernelDefinition {
        let threads = Dim3::new_1d(THREADS as u32);
        let settings = KernelSettings::new(threads, ExecutionMode::Checked, AddressType::U32);
        KernelDefinition { body: Scope::root(settings.clone()), settings, info: Info::default() }
    }

    fn source(&self) -> Option<PrecompiledSource> {
        // Outside a browser, all tensors are slices of one buffer, and a dispatch must bind a buffer
        // with one kind of access, so the inputs are writable too. In a browser each tensor has its
        // own buffer, and an input that is bound twice must be read-only.
        let read = if cfg!(target_family = "wasm") { "read" } else { "read_write" };
        let buffers = [("sizes", read, "u32")]
            .into_iter()
            .chain(
                self.inputs
                    .iter()
                    .map(|&name| (name, read, if name == "words" { "vec4<u32>" } else { "f32" })),
            )
            .chain(self.outputs.iter().map(|&name| (name, "read_write", "f32")));
        let bindings = buffers.enumerate().map(|(index, (name, access, kind))| {
            format!("@group(0) @binding({index}) var<storage, {access}> {name}: array<{kind}>;\n")
        });
        let constants = format!("const THREADS = {THREADS}u;\nconst ACROSS = {ACROSS}u;\n");
        let source = bindings.collect::<String>()
            + &constants
            + include_str!("shaders/main.wgsl")
            + self.body;
        Some(PrecompiledSource { source, entrypoint_name: "main".into(), lang: "wgsl" })
    }
}

impl Shader {
    /// The shader sees `threads` as `sizes[0]`, and these `sizes` from index 1.
    fn run(self, threads: usize, sizes: &[usize], buffers: &[&CubeTensor]) {
        let client = &buffers[0].client;
        let sizes: Vec<u32> = [threads].iter().chain(sizes).map(|&size| size as u32).collect();
        let sizes = client.create_from_slice(bytemuck::cast_slice(&sizes));
        let handles = [sizes].into_iter().chain(buffers.iter().map(|buffer| buffer.handle.clone()));
        let arguments =
            KernelArguments::new().with_buffers(handles.map(|each| each.binding()).collect());
        let groups = threads.div_ceil(THREADS);
        let grid = CubeCount::Static(groups.min(ACROSS) as u32, groups.div_ceil(ACROSS) as u32, 1);
        client.launch(Box::new(self), grid, arguments);
    }

    /// Runs a shader that has one output.
    fn make<const D: usize>(
        self,
        shape: [usize; D],
        sizes: &[usize],
        inputs: &[&CubeTensor],
    ) -> Tensor<D> {
        let made = empty(inputs[0], shape);
        self.run(shape.iter().product(), sizes, &[inputs, &[&made]].concat());
        Tensor::from_primitive::<Cube>(made)
    }
}

fn buffer<const D: usize>(tensor: &Tensor<D>) -> Option<CubeTensor> {
    tensor.clone().try_into_primitive::<Cube>().ok().filter(CubeTensor::is_contiguous)
}

fn empty<const D: usize>(beside: &CubeTensor, shape: [usize; D]) -> CubeTensor {
    let handle = beside.client.empty(shape.iter().product::<usize>() * size_of::<f32>());
    CubeTensor::new_contiguous(
        beside.client.clone(),
        beside.device.clone(),
        Shape::new(shape),
        handle,
        DType::F32,
    )
}

pub fn affine(
    input: &Tensor<2>,
    weight: &Tensor<2>,
    bias: Option<&Tensor<1>>,
) -> Option<Tensor<2>> {
    let ([rows, columns], [outputs, _]) = (input.dims(), weight.dims());
    let (input, weight) = (buffer(input)?, buffer(weight)?);
    // Without a bias, the weights fill its binding, and the shader does not read them there.
    let biases = bias.map_or(Some(weight.clone()), buffer)?;
    let sizes = [outputs, columns, usize::from(bias.is_some())];
    Some(shader!("affine": x, weight, bias => y).make(
        [rows, outputs],
        &sizes,
        &[&input, &weight, &biases],
    ))
}

pub fn rnn(from_input: &Tensor<2>, from_state: &Tensor<2>) -> Option<Tensor<2>> {
    let inputs = [&buffer(from_input)?, &buffer(from_state)?];
    Some(shader!("rnn": x, h => state).make(from_input.dims(), &[], &inputs))
}

pub fn gru(
    from_input: &Tensor<2>,
    from_state: &Tensor<2>,
    hidden: &Tensor<2>,
) -> Option<[Tensor<2>; 2]> {
    let (x, h, last) = (buffer(from_input)?, buffer(from_state)?, buffer(hidden)?);
    let shape @ [batch, size] = hidden.dims();
    let (state, gates) = (empty(&x, shape), empty(&x, from_input.dims()));
    let shader = shader!("gru": x, h, last => state, gates);
    shader.run(batch * size, &[size], &[&x, &h, &last, &state, &gates]);
    Some([state, gates].map(Tensor::from_primitive::<Cube>))
}

pub fn lstm(
    from_input: &Tensor<2>,
    from_state: &Tensor<2>,
    cell_state: &Tensor<2>,
) -> Option<[Tensor<2>; 3]> {
    let (x, h, last) = (buffer(from_input)?, buffer(from_state)?, buffer(cell_state)?);
    let shape @ [batch, size] = cell_state.dims();
    let (state, gates, cell) = (empty(&x, shape), empty(&x, from_input.dims()), empty(&x, shape));
    let shader = shader!("lstm": x, h, last => state, gates, cell);
    shader.run(batch * size, &[size], &[&x, &h, &last, &state, &gates, &cell]);
    Some([state, cell, gates].map(Tensor::from_primitive::<Cube>))
}

pub fn additive_scores(query: &Tensor<2>, keys: &Tensor<3>, v: &Tensor<2>) -> Option<Tensor<2>> {
    let [batch, length, hidden] = keys.dims();
    let inputs = [&buffer(query)?, &buffer(keys)?, &buffer(v)?];
    Some(shader!("additive_scores": query, keys, v => scores).make(
        [batch, length],
        &[length, hidden],
        &inputs,
    ))
}

pub fn softmax(scores: &Tensor<2>) -> Option<Tensor<2>> {
    let shape = scores.dims();
    Some(shader!("softmax": scores => weights).make(shape, &[shape[1]], &[&buffer(scores)?]))
}

pub fn dot_products(query: &Tensor<2>, keys: &Tensor<3>) -> Option<Tensor<2>> {
    let [batch, length, size] = keys.dims();
    let shader = shader!("dot_products": query, keys => products);
    Some(shader.make([batch, length], &[length, size], &[&buffer(query)?, &buffer(keys)?]))
}

pub fn weighted_sum(weights: &Tensor<2>, vectors: &Tensor<3>) -> Option<Tensor<2>> {
    let [batch, length, size] = vectors.dims();
    let shader = shader!("weighted_sum": weights, vectors => sums);
    Some(shader.make([batch, size], &[length, size], &[&buffer(weights)?, &buffer(vectors)?]))
}

pub fn head_scores(
    queries: &Tensor<2>,
    keys: &Tensor<3>,
    sequences: &[usize],
    heads: usize,
    divisor: f32,
) -> Option<Tensor<2>> {
    let ([_, length, width], inputs) = (keys.dims(), [&buffer(queries)?, &buffer(keys)?]);
    let sizes = [&[length, heads, width / heads, divisor.to_bits() as usize], sequences].concat();
    let shader = shader!("head_scores": queries, keys => scores);
    Some(shader.make([sequences.len() * heads, length], &sizes, &inputs))
}

pub fn head_sums(
    weights: &Tensor<2>,
    values: &Tensor<3>,
    sequences: &[usize],
) -> Option<Tensor<2>> {
    let ([_, length, width], inputs) = (values.dims(), [&buffer(weights)?, &buffer(values)?]);
    let heads = weights.dims()[0] / sequences.len();
    let sizes = [&[length, heads, width / heads], sequences].concat();
    Some(shader!("head_sums": weights, values => sums).make(
        [sequences.len(), width],
        &sizes,
        &inputs,
    ))
}

macro_rules! of_each_number {
    ($($name:ident: $file:literal),*) => {$(
        pub fn $name(values: &Tensor<2>) -> Option<Tensor<2>> {
            Some(shader!($file: x => y).make(values.dims(), &[], &[&buffer(values)?]))
        }
    )*};
}

of_each_number!(tanh: "tanh", relu: "relu", gelu: "gelu", gelu_tanh: "gelu_tanh", swish: "swish", hard_sigmoid: "hard_sigmoid");

pub fn depthwise(
    image: &Tensor<2>,
    filters: &Tensor<2>,
    window: super::Window,
) -> Option<Tensor<2>> {
    let ([_, channels], inputs) = (image.dims(), [&buffer(image)?, &buffer(filters)?]);
    let sizes = [channels, window.side, window.size, window.stride, window.stops()];
    Some(shader!("depthwise": x, filters => y).make(
        [window.stops().pow(2), channels],
        &sizes,
        &inputs,
    ))
}

pub fn add(a: &Tensor<2>, b: &Tensor<2>) -> Option<Tensor<2>> {
    let inputs = [&buffer(a)?, &buffer(b)?];
    Some(shader!("add": a, b => y).make(a.dims(), &[b.shape().num_elements()], &inputs))
}

pub fn multiply(a: &Tensor<2>, b: &Tensor<2>) -> Option<Tensor<2>> {
    let inputs = [&buffer(a)?, &buffer(b)?];
    Some(shader!("multiply": a, b => y).make(a.dims(), &[b.shape().num_elements()], &inputs))
}

pub fn layer_norm(input: &Tensor<2>, gain: &Tensor<1>, bias: &Tensor<1>) -> Option<Tensor<2>> {
    norm(input, gain, Some(bias), super::LAYER_EPSILON)
}

pub fn rms_norm(input: &Tensor<2>, gain: &Tensor<1>) -> Option<Tensor<2>> {
    norm(input, gain, None, super::RMS_EPSILON)
}

/// Without a bias, the gain fills its binding, and the shader multiplies it by 0 there.
fn norm(
    input: &Tensor<2>,
    gain: &Tensor<1>,
    bias: Option<&Tensor<1>>,
    epsilon: f32,
) -> Option<Tensor<2>> {
    let (shape @ [rows, size], x) = (input.dims(), buffer(input)?);
    let (sizes, y) = ([size, bias.is_some().into(), epsilon.to_bits() as usize], empty(&x, shape));
    let buffers = [&x, &buffer(gain)?, &buffer(bias.unwrap_or(gain))?, &y];
    shader!("norm": x, gain, bias => y).run(rows, &sizes, &buffers);
    Some(Tensor::from_primitive::<Cube>(y))
}

pub fn take_rows<const D: usize>(tensor: &Tensor<D>, rows: &[usize]) -> Option<Tensor<D>> {
    let (table, mut shape) = (buffer(tensor)?, tensor.dims());
    shape[0] = rows.len();
    let sizes = [&[shape[1..].iter().product()], rows].concat();
    Some(shader!("take_rows": table => rows).make(shape, &sizes, &[&table]))
}

/// One dispatch for each [`JOINED`] tensors.
pub fn concatenate<const D: usize>(tensors: &[Tensor<D>], axis: usize) -> Option<Tensor<D>> {
    let buffers: Vec<CubeTensor> = tensors.iter().map(buffer).collect::<Option<_>>()?;
    let mut shape = tensors[0].dims();
    shape[axis] = tensors.iter().map(|tensor| tensor.dims()[axis]).sum();
    let width = |shape: [usize; D]| shape[axis..].iter().product::<usize>();
    let (joined, rows) = (empty(&buffers[0], shape), shape[..axis].iter().product::<usize>());
    let mut start = 0;
    for (tensors, buffers) in tensors.chunks(JOINED).zip(buffers.chunks(JOINED)) {
        let widths: [usize; JOINED] =
            std::array::from_fn(|at| tensors.get(at).map_or(0, |each| width(each.dims())));
        let span: usize = widths.iter().sum();
        let bound: Vec<_> = buffers.iter().cycle().take(JOINED).chain([&joined]).collect();
        let sizes = [&[width(shape), start, span][..], &widths].concat();
        shader!("concatenate": a, b, c, d, e, f => joined).run(rows * span, &sizes, &bound);
        start += span;
    }
    Some(Tensor::from_primitive::<Cube>(joined))
}
