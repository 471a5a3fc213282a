//! The SVM ensemble (Chali, Hasan and Joty 2009): models that each leave out a quarter of the topics,
//! and score a sentence by the mean of its distances from their hyperplanes.
//!
//! The kernel is (x·z + 1)², written out so that a linear solver does the job. The classes weigh the
//! same in all, as with scikit-learn's `class_weight="balanced"`.

use std::f32::consts::SQRT_2;

use gistmill_nn::reduce::dot_short;
use serde::{Deserialize, Serialize};

use super::{Sample, map_samples};
use crate::solvers::dual::{self, DualVariable, Hyperplane};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ensemble(Vec<Hyperplane>);

/// The kernel's explicit feature map, without the constant, which the bias replaces.
fn feature_map(row: &[f32]) -> Vec<f32> {
    let mut point = Vec::with_capacity(row.len() * (row.len() + 3) / 2);
    for (at, &x) in row.iter().enumerate() {
        point.extend([SQRT_2 * x, x * x]);
        point.extend(row[..at].iter().map(|z| SQRT_2 * x * z));
    }
    point
}

impl Ensemble {
    pub(super) fn fit(
        samples: &[Sample],
        models: usize,
        cost: f32,
        rng: &mut fastrand::Rng,
        progress: &mut dyn FnMut(f64),
    ) -> Self {
        let points = map_samples(samples, feature_map);
        let fit = |model: usize| {
            let seen = || {
                samples
                    .iter()
                    .enumerate()
                    .filter(|(_, sample)| models == 1 || sample.topic % models != model)
            };
            let (all, positive) = (
                seen().count() as f32,
                seen().filter(|(_, sample)| sample.label > 0.0).count() as f32,
            );
            let variable = |(row, sample): (usize, &Sample)| match sample.label > 0.0 {
                true => {
                    DualVariable { row, target: 1.0, bounds: (0.0, cost * all / (2.0 * positive)) }
                }
                false => DualVariable {
                    row,
                    target: -1.0,
                    bounds: (-cost * all / (2.0 * (all - positive)), 0.0),
                },
            };
            let variables: Vec<_> = seen().map(variable).collect();
            let mut plane = dual::solve(&points, &variables, 0.0, rng, &mut |done| {
                progress((model as f64 + done) / models as f64)
            });
            // A single SVM keeps its decision values, which order sentences as its distances do.
            if models > 1 {
                let length = dot_short(&plane.weights, &plane.weights).sqrt().max(1e-9);
                plane
                    .weights
                    .iter_mut()
                    .chain([&mut plane.bias])
                    .for_each(|weight| *weight /= length);
            }
            plane
        };
        Self((0..models).map(fit).collect())
    }

    pub fn score(&self, row: &[f32]) -> f32 {
        let point = feature_map(row);
        self.0.iter().map(|plane| plane.at(&point)).sum::<f32>() / self.0.len() as f32
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn has_inputs(&self, features: usize) -> bool {
        !self.0.is_empty()
            && self.0.iter().all(|plane| plane.weights.len() == features * (features + 3) / 2)
    }
}
