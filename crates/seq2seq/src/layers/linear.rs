//! Linear maps and tables of embeddings.

use std::sync::Arc;

use candle_core::{Result, Tensor};

use super::fused::{Joined, record, values};
use super::kernels::{add, gather, matrix, multiply, row_mut};
use super::{Parameter, Weights, select};

/// x W + b.
#[derive(Clone)]
pub struct Linear {
    pub(super) weight: Arc<Parameter>,
    bias: Option<Arc<Parameter>>,
}

impl Linear {
    pub fn new(weights: &mut Weights, name: &str, inputs: usize, outputs: usize) -> Result<Self> {
        let bias = Some(weights.add(format!("{name}.bias"), (1, outputs), 0.0)?);
        Ok(Self { bias, ..Self::unbiased(weights, name, inputs, outputs)? })
    }

    pub fn unbiased(
        weights: &mut Weights,
        name: &str,
        inputs: usize,
        outputs: usize,
    ) -> Result<Self> {
        // Glorot and Bengio (2010).
        let deviation = (2.0 / (inputs + outputs) as f32).sqrt();
        let weight = weights.add(format!("{name}.weight"), (inputs, outputs), deviation)?;
        Ok(Self { weight, bias: None })
    }

    /// The map of its inputs, set side by side.
    pub fn apply(&self, inputs: &[&Tensor]) -> Result<Tensor> {
        if !self.weight.fused {
            let product = Tensor::cat(inputs, 1)?.matmul(&self.weight.tensor)?;
            return match &self.bias {
                Some(bias) => product.broadcast_add(&bias.tensor),
                None => Ok(product),
            };
        }
        let (x, this) = (Joined::new(inputs)?, self.clone());
        let y = self.forward(&values(&x.tensor)?)?;
        let inputs = [inputs, &[&self.weight.tensor]].concat();
        let [y] = record(&inputs, [(y, self.weight.shape.1)], move |[dy]| {
            Ok(x.split(this.backward(&values(&x.tensor)?, dy)?))
        })?;
        Ok(y)
    }

    pub(super) fn forward(&self, x: &[f32]) -> Result<Vec<f32>> {
        let (inputs, outputs) = self.weight.shape;
        let (mut y, kept) = match &self.bias {
            Some(bias) => (values(&bias.tensor)?.repeat(x.len() / inputs), 1.0),
            None => (vec![0.0; x.len() / inputs * outputs], 0.0),
        };
        multiply(&mut y, kept, matrix(x, inputs), &*self.weight.packed(false)?);
        Ok(y)
    }

    /// Learns from the gradient of y, and gives that of x.
    pub(super) fn backward(&self, x: &[f32], dy: &[f32]) -> Result<Vec<f32>> {
        let outputs = self.weight.shape.1;
        self.weight.learn(x, dy);
        if let Some(bias) = &self.bias {
            bias.with_gradient(|sum| dy.chunks(outputs).for_each(|row| add(sum, row)));
        }
        let mut dx = vec![0.0; x.len()];
        multiply(&mut dx, 0.0, matrix(dy, outputs), &*self.weight.packed(true)?);
        Ok(dx)
    }
}

/// A vector for each id.
pub struct Embedding(Arc<Parameter>);

impl Embedding {
    pub fn new(weights: &mut Weights, name: &str, ids: usize, width: usize) -> Result<Self> {
        weights.add(name.into(), (ids, width), 0.3).map(Self)
    }

    /// A row for each run of `joined` ids, with their vectors side by side.
    pub fn apply(&self, ids: impl IntoIterator<Item = u32>, joined: usize) -> Result<Tensor> {
        let ids: Vec<_> = ids.into_iter().map(|id| id as usize).collect();
        let (table, width) = (self.0.clone(), self.0.shape.1);
        if !table.fused {
            return select(&table.tensor, ids)?.reshape(((), joined * width));
        }
        let rows = gather(&values(&table.tensor)?, width, ids.iter().copied());
        let [rows] = record(&[&self.0.tensor], [(rows, joined * width)], move |[given]| {
            table.with_gradient(|sum| {
                for (&id, given) in ids.iter().zip(given.chunks(width)) {
                    add(row_mut(sum, width, id), given);
                }
            });
            Ok(Vec::new())
        })?;
        Ok(rows)
    }
}
