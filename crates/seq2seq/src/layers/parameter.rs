//! A network's parameters.
//!
//! A recurrent network uses one matrix at every step. So that no use has to pack it anew or allocate a
//! gradient of its full size, a parameter keeps its packed forms and one gradient that layers add to.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use gistmill_nn::Matrix;
use gistmill_nn::gemm::{Packed, add_transposed_product, view};

use crate::error::Error;
use crate::tensor::{self, Device, Tensor, locked};

/// Outer products are deferred until there are this many, which make one efficient matrix product.
const BATCHED_ROWS: usize = 200;

pub struct Parameter {
    pub name: String,
    pub shape: (usize, usize),
    tensor: Mutex<Tensor>,
    /// As it is, and transposed.
    packed: [Mutex<Option<Arc<Packed>>>; 2],
    gradient: Mutex<Vec<f32>>,
    deferred: Mutex<OuterProducts>,
}

/// Pairs of rows whose outer products are yet to be added to a gradient.
#[derive(Default)]
pub struct OuterProducts {
    left: Vec<f32>,
    right: Vec<f32>,
}

impl OuterProducts {
    pub fn push(&mut self, left: &[f32], right: &[f32]) {
        self.left.extend_from_slice(left);
        self.right.extend_from_slice(right);
    }

    /// Adds them to a matrix of this width, and clears them.
    pub fn flush(&mut self, sum: &mut [f32], width: usize) {
        if !self.left.is_empty() {
            let left = view(&self.left, sum.len() / width);
            add_transposed_product(sum, left, view(&self.right, width));
        }
        self.left.clear();
        self.right.clear();
    }
}

impl Parameter {
    pub fn tensor(&self) -> Tensor {
        locked(&self.tensor).clone()
    }

    pub fn packed(&self, transposed: bool) -> Arc<Packed> {
        let pack = || {
            let tensor = self.tensor();
            let matrix = view(tensor.values(), tensor.width);
            Arc::new(Packed::new(if transposed { matrix.transposed() } else { matrix }))
        };
        locked(&self.packed[usize::from(transposed)]).get_or_insert_with(pack).clone()
    }

    /// Changes its values.
    pub fn update(&self, change: impl FnOnce(&mut [f32])) {
        self.packed.iter().for_each(|slot| *locked(slot) = None);
        locked(&self.tensor).update(change);
    }

    /// Runs `work` on its gradient so far.
    pub fn with_gradient<R>(&self, work: impl FnOnce(&mut [f32]) -> R) -> R {
        let mut gradient = locked(&self.gradient);
        gradient.resize(self.shape.0 * self.shape.1, 0.0);
        locked(&self.deferred).flush(&mut gradient, self.shape.1);
        work(&mut gradient)
    }

    /// Adds `leftᵀ * right` to the gradient, now or later.
    pub fn accumulate(&self, left: &[f32], right: &[f32]) {
        let (rows, columns) = self.shape;
        let is_enough = |left: &[f32]| left.len() >= BATCHED_ROWS * rows;
        if is_enough(left) {
            let (left, right) = (view(left, rows), view(right, columns));
            return self.with_gradient(|sum| add_transposed_product(sum, left, right));
        }
        locked(&self.deferred).push(left, right);
        if is_enough(&locked(&self.deferred).left) {
            self.with_gradient(|_| {});
        }
    }
}

/// Where parameters get their initial values.
pub enum Init {
    /// At random, for training on this device.
    Random(fastrand::Rng, Device),
    /// From a file, for inference on the CPU. No graph is recorded.
    Stored(BTreeMap<String, Matrix>),
}

/// Creates a network's parameters, and lists them.
pub struct ParameterStore {
    pub init: Init,
    pub all: Vec<Arc<Parameter>>,
    /// Names the first parameter that a file lacks. The network must then not be used.
    pub error: Option<Error>,
}

impl ParameterStore {
    /// A random one is uniform, with this standard deviation.
    pub fn add(&mut self, name: String, shape: (usize, usize), deviation: f32) -> Arc<Parameter> {
        let tensor = match &mut self.init {
            Init::Random(random, device) => {
                let draw = |_| (random.f32() - 0.5) * deviation * 12f32.sqrt();
                let values = Vec::from_fn(shape.0 * shape.1, draw);
                Tensor::variable(Matrix { width: shape.1, values }, device)
            }
            Init::Stored(matrices) => match matrices.remove(&name).map(Tensor::from) {
                Some(tensor) if tensor.shape() == shape => tensor,
                _ => {
                    self.error.get_or_insert(Error::Damaged(format!(
                        "it has no weights `{name}` of shape {shape:?}"
                    )));
                    Tensor::default()
                }
            },
        };
        let (packed, gradient, deferred) = Default::default();
        let parameter =
            Parameter { name, shape, tensor: tensor.into(), packed, gradient, deferred };
        self.all.push_mut(parameter.into()).clone()
    }

    /// Adds a loss's gradient to that of each parameter.
    pub fn backward(&self, loss: &Tensor) -> Result<(), Error> {
        #[cfg(feature = "gpu")]
        if loss.is_on_gpu() {
            let gradient_of = tensor::gpu::backward(loss)?;
            for parameter in &self.all {
                let gradient = gradient_of(&parameter.tensor())?;
                parameter.with_gradient(|sum| gistmill_nn::vector::add(sum, &gradient));
            }
        }
        tensor::backward(loss);
        Ok(())
    }
}
