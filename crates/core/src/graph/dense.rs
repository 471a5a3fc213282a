//! The full weight matrix, which is the fastest form for a short text.

use super::{Side, Weights};
use crate::sparse::Matrix;

/// Symmetric weights, all stored.
pub struct Dense {
    size: usize,
    weights: Vec<f64>,
}

impl Dense {
    /// The dot products of distinct rows.
    pub(crate) fn of_products(rows: &Matrix) -> Self {
        let size = rows.height();
        let mut weights = vec![0.0; size * size];
        let postings = rows.transpose();
        for (i, products) in weights.chunks_exact_mut(size.max(1)).enumerate() {
            rows.row(i).for_each(|(column, value)| postings.add_row(column, value, products));
            products[i] = 0.0;
        }
        Self { size, weights }
    }

    /// Each weight times a symmetric factor.
    pub fn scaled(mut self, factor: impl Fn(usize, usize) -> f64) -> Self {
        for (i, row) in self.weights.chunks_exact_mut(self.size.max(1)).enumerate() {
            row.iter_mut().enumerate().for_each(|(j, weight)| *weight *= factor(i, j));
        }
        self
    }

    /// One sentence's weights.
    pub fn row(&self, i: usize) -> &[f64] {
        &self.weights[i * self.size..][..self.size]
    }
}

impl Weights for Dense {
    fn size(&self) -> usize {
        self.size
    }

    fn apply(&self, side: Side, v: &[f64], out: &mut [f64]) {
        for (i, out) in out.iter_mut().enumerate() {
            let range = match side {
                Side::Earlier => 0..i,
                Side::Later => i..self.size,
                Side::Both => 0..self.size,
            };
            *out = dot(&self.row(i)[range.clone()], &v[range]);
        }
    }
}

/// Four running sums, so that the compiler may vectorize.
#[inline(always)]
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    let rest = a_rest.iter().zip(b_rest).fold(0.0, |sum, (a, b)| sum + a * b);
    (sums[0] + sums[2]) + (sums[1] + sums[3]) + rest
}
