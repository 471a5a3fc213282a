//! Latent semantic analysis (Steinberger and Ježek 2004): a sentence scores its length in the space of
//! the first singular vectors of the tf-idf matrix, `sqrt(Σ σ_i² v_ji²)`.
//!
//! Linear in the text: the Lanczos method needs only products with the matrix.

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use super::{Context, Ranker, Ranking, tfidf};
use crate::error::Error;
use crate::sparse::Matrix;

/// More than this would take much memory, and tends to the sentence's plain length.
const MOST_DIMENSIONS: usize = 50;

/// LSA.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Lsa {
    /// The number of singular vectors, from 1 to 50.
    #[serde(deserialize_with = "crate::parameter::between::<_, 1, MOST_DIMENSIONS>")]
    pub dimensions: usize,
}

impl Default for Lsa {
    fn default() -> Self {
        Self { dimensions: 3 }
    }
}

/// An orthonormal basis of a Krylov space of `X Xᵀ`, and that matrix within it.
fn lanczos(rows: &Matrix, steps: usize) -> (Vec<DVector<f64>>, DMatrix<f64>) {
    let n = rows.height();
    let orthogonal = |mut v: DVector<f64>, basis: &[DVector<f64>]| {
        // A second pass removes what rounding left of the first.
        basis.iter().chain(basis).for_each(|q| v.axpy(-q.dot(&v), q, 1.0));
        v
    };
    // A fixed, irregular vector, so that no singular vector is missed and results repeat.
    let irregular =
        |seed: usize| DVector::from_fn(n, |i, _| (((seed * n + i + 1) as f64).sin() * 1e4).fract());
    let (mut basis, mut projected) = (vec![irregular(0).normalize()], DMatrix::zeros(steps, steps));
    for step in 0..steps {
        let sums = rows.sum_rows(|i| basis[step][i]);
        let product = DVector::from_fn(n, |i, _| rows.dot(i, &sums));
        projected[(step, step)] = basis[step].dot(&product);
        if step + 1 < steps {
            let size = product.norm();
            let mut next = orthogonal(product, &basis);
            if next.norm() > 1e-10 * size {
                (projected[(step + 1, step)], projected[(step, step + 1)]) =
                    (next.norm(), next.norm());
            } else {
                next = orthogonal(irregular(step + 1), &basis);
            }
            basis.push(next.normalize());
        }
    }
    (basis, projected)
}

impl Ranker for Lsa {
    fn rank(&self, context: &Context) -> Result<Ranking, Error> {
        let rows = context.analysis.counts().scale_columns(&tfidf::idf(context));
        let steps = rows.height().min(30 + 4 * self.dimensions);
        let (basis, projected) = lanczos(&rows, steps);
        let eigen = projected.symmetric_eigen();
        let mut order: Vec<_> = (0..steps).collect();
        order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
        let mut squares = DVector::zeros(rows.height());
        for &k in order.iter().take(self.dimensions) {
            let mut vector = DVector::zeros(rows.height());
            basis
                .iter()
                .zip(&eigen.eigenvectors.column(k))
                .for_each(|(q, &weight)| vector.axpy(weight, q, 1.0));
            squares.axpy(eigen.eigenvalues[k].max(0.0), &vector.component_mul(&vector), 1.0);
        }
        Ok(squares.iter().map(|square: &f64| square.sqrt()).collect())
    }
}
