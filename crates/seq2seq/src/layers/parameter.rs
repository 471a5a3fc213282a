//! A network's weights.
//!
//! A recurrent network uses one matrix at every step. Left to candle, each use would lay the matrix out
//! anew and make a gradient of its full size. So a parameter keeps its packed forms, and fused layers add
//! to one gradient that lasts from batch to batch.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use candle_core::{Device, Result, Tensor, Var, bail};

use super::fused::{locked, values};
use super::kernels::{Packed, add_transposed_product, matrix, pack};

/// Products for a gradient wait until they have this many rows, at which they run at full speed.
const ROWS_WORTH_A_PRODUCT: usize = 200;

/// Where and how layers compute.
#[derive(Clone)]
pub struct Backend {
    pub device: Device,
    pub fused: bool,
}

impl Backend {
    pub fn on(device: Device) -> Self {
        Self { fused: device.is_cpu(), device }
    }
}

/// A matrix outside any device.
#[derive(Clone, PartialEq)]
pub struct Array {
    pub shape: (usize, usize),
    pub values: Vec<f32>,
}

impl Array {
    pub fn of(tensor: &Tensor) -> Result<Self> {
        Ok(Self { shape: tensor.dims2()?, values: tensor.flatten_all()?.to_vec1()? })
    }

    pub fn into_tensor(self, device: &Device) -> Result<Tensor> {
        Tensor::from_vec(self.values, self.shape, device)
    }
}

pub struct Parameter {
    pub name: String,
    pub tensor: Tensor,
    pub shape: (usize, usize),
    pub fused: bool,
    /// As it is, and transposed.
    packed: [Mutex<Option<Arc<Packed>>>; 2],
    gradient: Mutex<Vec<f32>>,
    waiting: Mutex<Products>,
}

/// Pairs of rows, the sum of whose outer products is wanted.
#[derive(Default)]
pub struct Products {
    left: Vec<f32>,
    right: Vec<f32>,
}

impl Products {
    pub fn push(&mut self, left: &[f32], right: &[f32]) {
        self.left.extend_from_slice(left);
        self.right.extend_from_slice(right);
    }

    /// Adds them to a matrix of this width, and forgets them.
    pub fn settle(&mut self, sum: &mut [f32], width: usize) {
        if !self.left.is_empty() {
            let left = matrix(&self.left, sum.len() / width);
            add_transposed_product(sum, left, matrix(&self.right, width));
        }
        self.left.clear();
        self.right.clear();
    }
}

impl Parameter {
    pub fn packed(&self, transposed: bool) -> Result<Arc<Packed>> {
        let mut slot = locked(&self.packed[usize::from(transposed)]);
        let values = values(&self.tensor)?;
        let fresh = || {
            let matrix = matrix(&values, self.shape.1);
            Arc::new(pack(if transposed { matrix.transposed() } else { matrix }))
        };
        Ok(slot.get_or_insert_with(fresh).clone())
    }

    /// To be called whenever its values change.
    pub fn unpack(&self) {
        self.packed.iter().for_each(|slot| *locked(slot) = None);
    }

    pub fn set(&self, values: &Tensor) -> Result<()> {
        self.unpack();
        Var::from_tensor(&self.tensor)?.set(values)
    }

    /// The gradient that fused layers have gathered.
    pub fn with_gradient<R>(&self, work: impl FnOnce(&mut [f32]) -> R) -> R {
        let mut gradient = locked(&self.gradient);
        gradient.resize(self.shape.0 * self.shape.1, 0.0);
        locked(&self.waiting).settle(&mut gradient, self.shape.1);
        work(&mut gradient)
    }

    /// Adds the transpose of `left` times `right` to the gradient, now or later.
    pub fn learn(&self, left: &[f32], right: &[f32]) {
        let (rows, columns) = self.shape;
        let is_enough = |left: &[f32]| left.len() >= ROWS_WORTH_A_PRODUCT * rows;
        if is_enough(left) {
            let (left, right) = (matrix(left, rows), matrix(right, columns));
            return self.with_gradient(|sum| add_transposed_product(sum, left, right));
        }
        locked(&self.waiting).push(left, right);
        if is_enough(&locked(&self.waiting).left) {
            self.with_gradient(|_| {});
        }
    }
}

/// Where the first values come from.
pub enum Origin {
    /// Chance, for training.
    Random(fastrand::Rng),
    /// A file, for use. No gradient is kept.
    Stored(BTreeMap<String, Array>),
}

/// Makes a network's parameters, and lists them.
pub struct Weights {
    pub backend: Backend,
    pub origin: Origin,
    pub all: Vec<Arc<Parameter>>,
}

impl Weights {
    /// A random one is uniform, with this standard deviation.
    pub fn add(
        &mut self,
        name: String,
        shape: (usize, usize),
        deviation: f32,
    ) -> Result<Arc<Parameter>> {
        let device = &self.backend.device;
        let tensor = match &mut self.origin {
            Origin::Random(random) => {
                let draw = |_| (random.f32() - 0.5) * deviation * 12f32.sqrt();
                Var::from_vec((0..shape.0 * shape.1).map(draw).collect(), shape, device)?
                    .into_inner()
            }
            Origin::Stored(arrays) => match arrays.remove(&name) {
                Some(array) if array.shape == shape => array.into_tensor(device)?,
                _ => bail!("it has no weights `{name}` of shape {shape:?}"),
            },
        };
        let parameter = Arc::new(Parameter {
            name,
            tensor,
            shape,
            fused: self.backend.fused,
            packed: Default::default(),
            gradient: Default::default(),
            waiting: Default::default(),
        });
        self.all.push(parameter.clone());
        Ok(parameter)
    }
}
