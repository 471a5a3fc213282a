//! Support vector regression (Li, Ouyang, Wang and Sun 2007): a sentence scores its predicted similarity
//! to the references.
//!
//! It is ε-SVR with an RBF kernel on standardized targets, with scikit-learn's defaults for ε and γ. The
//! kernel is exact up to 300 sentences. Beyond that it is Nyström's approximation on 300 of them, which
//! keeps training linear in the rows and the model small.

use gistmill_nn::Matrix;
use gistmill_nn::reduce::dot_short;
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use super::{Sample, map_samples};
use crate::solvers::dual::{self, DualVariable, Hyperplane};

const LANDMARKS: usize = 300;
const EPSILON: f32 = 0.1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Svr {
    landmarks: Matrix,
    gamma: f32,
    /// Over the kernel's values at the landmarks.
    plane: Hyperplane,
}

fn mean_and_variance(values: impl Iterator<Item = f32> + Clone) -> (f32, f32) {
    let count = values.clone().count() as f64;
    let mean = values.clone().map(f64::from).sum::<f64>() / count;
    let variance = values.map(|value| (f64::from(value) - mean).powi(2)).sum::<f64>() / count;
    (mean as f32, variance.max(1e-12) as f32)
}

fn kernels(landmarks: &Matrix, gamma: f32, row: &[f32]) -> Vec<f32> {
    let kernel = |landmark: &[f32]| {
        (-gamma * landmark.iter().zip(row).map(|(a, b)| (a - b) * (a - b)).sum::<f32>()).exp()
    };
    landmarks.rows().map(kernel).collect()
}

impl Svr {
    pub(super) fn fit(
        samples: &[Sample],
        cost: f32,
        rng: &mut fastrand::Rng,
        progress: &mut dyn FnMut(f64),
    ) -> Self {
        let width = samples[0].row.len();
        let gamma = 1.0
            / (width as f32
                * mean_and_variance(samples.iter().flat_map(|sample| sample.row).copied()).1);
        let mut landmarks = Matrix::with_capacity(LANDMARKS, width);
        rng.choose_multiple(samples, LANDMARKS)
            .into_iter()
            .for_each(|sample| landmarks.push(sample.row));

        // With K = U Λ Uᵀ among the landmarks, the points Λ^(-1/2) Uᵀ k(x) have the kernel's products.
        let among: Vec<_> = landmarks
            .rows()
            .flat_map(|row| kernels(&landmarks, gamma, row))
            .map(f64::from)
            .collect();
        let count = landmarks.rows().len();
        let eigen = DMatrix::from_vec(count, count, among).symmetric_eigen();
        let mut basis = Matrix::with_capacity(count, count);
        for (vector, value) in eigen
            .eigenvectors
            .column_iter()
            .zip(&eigen.eigenvalues)
            .filter(|(_, value)| **value > 1e-4)
        {
            basis.push(
                &vector.iter().map(|entry| (entry / value.sqrt()) as f32).collect::<Vec<_>>(),
            );
        }
        let points = map_samples(samples, |row| {
            let kernels = kernels(&landmarks, gamma, row);
            basis.rows().map(|vector| dot_short(vector, &kernels)).collect()
        });

        let (mean, variance) = mean_and_variance(samples.iter().map(|sample| sample.label));
        let variable = |(row, sample): (usize, &Sample)| DualVariable {
            row,
            target: (sample.label - mean) / variance.sqrt(),
            bounds: (-cost, cost),
        };
        let variables: Vec<_> = samples.iter().enumerate().map(variable).collect();
        let Hyperplane { weights, bias } = dual::solve(&points, &variables, EPSILON, rng, progress);
        let at_landmark = |at: usize| {
            basis.rows().zip(&weights).map(|(vector, weight)| vector[at] * weight).sum()
        };
        Self {
            plane: Hyperplane { weights: Vec::from_fn(count, at_landmark), bias },
            landmarks,
            gamma,
        }
    }

    pub fn score(&self, row: &[f32]) -> f32 {
        self.plane.at(&kernels(&self.landmarks, self.gamma, row))
    }

    pub fn has_inputs(&self, features: usize) -> bool {
        self.landmarks.width == features && self.landmarks.rows().len() == self.plane.weights.len()
    }
}
