//! Differentiable matrices.
//!
//! On the CPU the operations and their derivatives are ours. On a GPU each is a call to candle, which then
//! does the differentiation too. Constants are always made on the CPU, and uploaded when they are used.

mod autograd;
#[cfg(feature = "gpu")]
pub mod gpu;
mod operations;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use autograd::{backward, record};
use gistmill_nn::Matrix;
pub use operations::{add_to_rows, columns};

use crate::error::Error;

/// If any input is on a GPU, returns from the caller with a tensor of this shape, which the closure
/// computes from candle's form of the inputs.
macro_rules! on_gpu {
    ($shape:expr, $inputs:expr, $operation:expr) => {
        #[cfg(feature = "gpu")]
        if let Some(result) = $crate::tensor::gpu::apply($shape, $inputs, $operation) {
            return result;
        }
    };
}
pub(crate) use on_gpu;

/// A lock's contents. A panic that poisoned it is already on its way to the caller.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where a network is trained.
#[derive(Debug, Clone)]
pub enum Device {
    Cpu,
    #[cfg(feature = "gpu")]
    Gpu(candle_core::Device),
}

/// A matrix, with its place in the graph. Clones share their values.
#[derive(Clone, Default)]
pub struct Tensor {
    pub height: usize,
    pub width: usize,
    /// Empty if it was computed on a GPU.
    matrix: Arc<Matrix>,
    edge: Option<autograd::Edge>,
    #[cfg(feature = "gpu")]
    gpu: Option<gpu::Storage>,
}

impl From<Matrix> for Tensor {
    fn from(matrix: Matrix) -> Self {
        let mut tensor = Self { matrix: matrix.into(), ..Self::default() };
        (tensor.height, tensor.width) = (tensor.matrix.height(), tensor.matrix.width);
        tensor
    }
}

impl Tensor {
    pub fn new(values: Vec<f32>, width: usize) -> Self {
        Matrix { width, values }.into()
    }

    pub fn zeros(height: usize, width: usize) -> Self {
        Matrix::zeros(height, width).into()
    }

    /// A constant, from each entry's row and column.
    pub fn from_fn(
        (height, width): (usize, usize),
        mut entry: impl FnMut(usize, usize) -> f32,
    ) -> Self {
        let mut values = Vec::with_capacity(height * width);
        (0..height).for_each(|row| values.extend((0..width).map(|column| entry(row, column))));
        Self::new(values, width)
    }

    /// A trainable leaf of the graph. On a GPU it also keeps its values on the CPU.
    pub fn variable(matrix: Matrix, device: &Device) -> Self {
        match device {
            Device::Cpu => Self { edge: Some(Default::default()), ..matrix.into() },
            #[cfg(feature = "gpu")]
            Device::Gpu(device) => {
                Self { gpu: Some(gpu::variable(&matrix, device)), ..matrix.into() }
            }
        }
    }

    /// Changes a variable's values.
    pub fn update(&mut self, change: impl FnOnce(&mut [f32])) {
        change(&mut Arc::make_mut(&mut self.matrix).values);
        #[cfg(feature = "gpu")]
        if let Some(Ok(old)) = &self.gpu {
            self.gpu = Some(gpu::variable(&self.matrix, old.device()));
        }
    }

    /// Other values of the same shape, in its place in the graph.
    pub fn with_values(&self, values: Vec<f32>) -> Self {
        Self { edge: self.edge.clone(), ..Self::new(values, self.width) }
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.height, self.width)
    }

    pub fn is_on_gpu(&self) -> bool {
        cfg_select! {
            feature = "gpu" => self.gpu.is_some(),
            _ => false,
        }
    }

    /// Its matrix on the CPU.
    pub fn matrix(&self) -> &Arc<Matrix> {
        &self.matrix
    }

    /// Its values on the CPU.
    pub fn values(&self) -> &[f32] {
        &self.matrix.values
    }

    /// Its one value, or the first error that a GPU gave on the way to it.
    pub fn scalar(&self) -> Result<f32, Error> {
        #[cfg(feature = "gpu")]
        if let Some(storage) = self.gpu.clone() {
            return Ok(gpu::download(&storage?)?[0]);
        }
        Ok(self.values()[0])
    }
}
