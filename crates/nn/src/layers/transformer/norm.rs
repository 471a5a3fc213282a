//! Layer normalization, and the residual connection that it belongs to.

use std::borrow::Cow;

use rayon::prelude::*;

use super::CHUNK;
use crate::Matrix;
use crate::reduce::sum;
use crate::vector::add;

/// Layer normalization (Ba et al. 2016), or RMSNorm (Zhang and Sennrich 2019) if it has no bias.
pub struct LayerNorm {
    /// The gain.
    pub weight: Vec<f32>,
    /// The bias. Without one, the mean is not subtracted.
    pub bias: Option<Vec<f32>>,
    /// Added to the variance.
    pub epsilon: f32,
    /// Whether it is applied before its sublayer (pre-norm), and not after the residual sum (post-norm).
    pub pre_norm: bool,
}

impl LayerNorm {
    fn normalize(&self, row: &mut [f32]) {
        vectorized!({
            let count = row.len() as f32;
            let mean = if self.bias.is_some() { sum(row, |x| x) / count } else { 0.0 };
            let variance = sum(row, |x| (x - mean) * (x - mean)) / count;
            let scale = (variance + self.epsilon).sqrt().recip();
            for (value, weight) in row.iter_mut().zip(&self.weight) {
                *value = (*value - mean) * scale * weight;
            }
            add(row, self.bias.as_deref().unwrap_or_default());
        });
    }

    /// Normalizes each row.
    pub fn apply(&self, mut rows: Matrix) -> Matrix {
        let each = rows.values.par_chunks_mut(rows.width).with_min_len(CHUNK);
        each.for_each(|row| self.normalize(row));
        rows
    }

    /// The input of its sublayer.
    pub fn sublayer_input<'a>(&self, rows: &'a Matrix) -> Cow<'a, Matrix> {
        if self.pre_norm { Cow::Owned(self.apply(rows.clone())) } else { Cow::Borrowed(rows) }
    }

    /// Adds its sublayer's output to the residual stream.
    pub fn add_residual(&self, rows: &mut Matrix, output: &Matrix) {
        let each =
            rows.values.par_chunks_mut(rows.width).zip(output.values.par_chunks(output.width));
        each.with_min_len(CHUNK).for_each(|(row, output)| {
            vectorized!(add(row, output));
            if !self.pre_norm {
                self.normalize(row);
            }
        });
    }
}
