//! Linear layers and embeddings.

use std::sync::Arc;

use gistmill_nn::gemm::view;
use gistmill_nn::vector::add;

use super::{Parameter, ParameterStore};
use crate::tensor::{Tensor, add_to_rows, on_gpu, record};

/// x W + b.
#[derive(Clone)]
pub struct Linear {
    pub(super) weight: Arc<Parameter>,
    bias: Option<Arc<Parameter>>,
}

impl Linear {
    pub fn new(store: &mut ParameterStore, name: &str, inputs: usize, outputs: usize) -> Self {
        let bias = Some(store.add(format!("{name}.bias"), (1, outputs), 0.0));
        Self { bias, ..Self::unbiased(store, name, inputs, outputs) }
    }

    pub fn unbiased(store: &mut ParameterStore, name: &str, inputs: usize, outputs: usize) -> Self {
        // Glorot and Bengio (2010).
        let deviation = (2.0 / (inputs + outputs) as f32).sqrt();
        let weight = store.add(format!("{name}.weight"), (inputs, outputs), deviation);
        Self { weight, bias: None }
    }

    /// Applies it to the concatenation of the inputs.
    pub fn apply(&self, inputs: &[&Tensor]) -> Tensor {
        let (x, weight, this) = (Tensor::concat(inputs), self.weight.tensor(), self.clone());
        #[cfg(feature = "gpu")]
        if let Some(bias) = self.bias.as_ref().map(|bias| bias.tensor()) {
            on_gpu!((x.height, weight.width), &[&x, &weight, &bias], |x| x[0]
                .matmul(&x[1])?
                .broadcast_add(&x[2]));
        }
        on_gpu!((x.height, weight.width), &[&x, &weight], |x| x[0].matmul(&x[1]));
        let (y, input) = (Tensor::new(self.forward(x.values()), weight.width), x.matrix().clone());
        let [y] = record(&[&x, &weight], [y], move |[dy]| vec![this.backward(&input.values, dy)]);
        y
    }

    pub(super) fn forward(&self, x: &[f32]) -> Vec<f32> {
        let (inputs, outputs) = self.weight.shape;
        let (mut y, beta) = match &self.bias {
            Some(bias) => (bias.tensor().values().repeat(x.len() / inputs), 1.0),
            None => (vec![0.0; x.len() / inputs * outputs], 0.0),
        };
        self.weight.packed(false).multiply(view(x, inputs), beta, &mut y);
        y
    }

    /// Accumulates the parameters' gradients from that of y, and returns that of x.
    pub(super) fn backward(&self, x: &[f32], dy: &[f32]) -> Vec<f32> {
        let outputs = self.weight.shape.1;
        self.weight.accumulate(x, dy);
        if let Some(bias) = &self.bias {
            bias.with_gradient(|sum| dy.chunks(outputs).for_each(|row| add(sum, row)));
        }
        let mut dx = vec![0.0; x.len()];
        self.weight.packed(true).multiply(view(dy, outputs), 0.0, &mut dx);
        dx
    }
}

/// A vector for each id.
pub struct Embedding(Arc<Parameter>);

impl Embedding {
    pub fn new(store: &mut ParameterStore, name: &str, ids: usize, width: usize) -> Self {
        Self(store.add(name.into(), (ids, width), 0.3))
    }

    /// A row for each run of `joined` ids, with their vectors side by side.
    pub fn apply(&self, ids: impl IntoIterator<Item = u32>, joined: usize) -> Tensor {
        let ids: Vec<_> = ids.into_iter().map(|id| id as usize).collect();
        let (parameter, table) = (self.0.clone(), self.0.tensor());
        if table.is_on_gpu() {
            return table.select(ids).reshape(joined * table.width);
        }
        let rows = table.matrix().select_rows(ids.iter().copied()).values;
        let [rows] = record(&[&table], [Tensor::new(rows, joined * table.width)], move |[grad]| {
            parameter.with_gradient(|sum| add_to_rows(sum, &ids, grad));
            Vec::new()
        });
        rows
    }
}
