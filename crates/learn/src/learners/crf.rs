//! The CRF of Shen et al. (2007): a document is a chain of sentences to keep or drop, and a sentence
//! scores the marginal probability of being kept.
//!
//! With two labels, a chain needs only the weights of keeping a sentence and of each transition. Training
//! maximizes the likelihood under a Gaussian prior, by L-BFGS. Both are linear in the text.

use gistmill_nn::Matrix;
use serde::{Deserialize, Serialize};

use crate::example::LabelledExample;
use crate::solvers::lbfgs;

/// A weight for each feature, the bias, and the four transitions `2 * from + to`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Crf(Vec<f64>);

const EXTRA: usize = 5;

fn emission(weights: &[f64], row: &[f32]) -> f64 {
    row.iter()
        .zip(weights)
        .fold(weights[row.len()], |sum, (&x, weight)| sum + f64::from(x) * weight)
}

/// The result of the forward-backward algorithm on one chain.
struct Posterior {
    log_partition: f64,
    /// Each sentence's probability of being kept, and the expected count of each transition.
    kept: Vec<f64>,
    transitions: [f64; 4],
}

fn infer(weights: &[f64], emissions: &[f64]) -> Posterior {
    let step: [f64; 4] = std::array::from_fn(|at| weights[weights.len() - 4 + at].exp());
    // Each potential is scaled so that the greater of the two is 1, and none overflows.
    let local = |&emission: &f64| {
        if emission > 0.0 { [(-emission).exp(), 1.0] } else { [1.0, emission.exp()] }
    };
    let locals: Vec<_> = emissions.iter().map(local).collect();
    let mut log_partition: f64 = emissions.iter().map(|emission| emission.max(0.0)).sum();
    let mut forward: Vec<([f64; 2], f64)> = Vec::with_capacity(locals.len());
    for local in &locals {
        let into = |to: usize| {
            forward.last().map_or(1.0, |(last, _)| last[0] * step[to] + last[1] * step[2 + to])
        };
        let mass = [into(0) * local[0], into(1) * local[1]];
        let total = mass[0] + mass[1];
        log_partition += total.ln();
        forward.push((mass.map(|mass| mass / total), total));
    }
    let (mut kept, mut transitions, mut backward) = (vec![0.0; locals.len()], [0.0; 4], [1.0; 2]);
    for i in (0..locals.len()).rev() {
        kept[i] = forward[i].0[1] * backward[1];
        let onward: [f64; 4] = std::array::from_fn(|at| {
            step[at] * locals[i][at % 2] * backward[at % 2] / forward[i].1
        });
        (0..4)
            .filter(|_| i > 0)
            .for_each(|at| transitions[at] += forward[i - 1].0[at / 2] * onward[at]);
        backward = [onward[0] + onward[1], onward[2] + onward[3]];
    }
    Posterior { log_partition, kept, transitions }
}

/// A chain's negative log-likelihood, whose gradient is added to `gradient`.
fn loss(weights: &[f64], rows: &[&[f32]], labels: &[f32], gradient: &mut [f64]) -> f64 {
    let emissions: Vec<_> = rows.iter().map(|row| emission(weights, row)).collect();
    let Posterior { log_partition: mut loss, kept, transitions } = infer(weights, &emissions);
    let first_transition = weights.len() - 4;
    for (i, row) in rows.iter().enumerate() {
        let error = kept[i] - f64::from(labels[i]);
        loss -= f64::from(labels[i]) * emissions[i];
        gradient
            .iter_mut()
            .zip(*row)
            .for_each(|(derivative, &x)| *derivative += error * f64::from(x));
        gradient[row.len()] += error;
    }
    for taken in labels.array_windows().map(|[a, b]| first_transition + (2.0 * a + b) as usize) {
        loss -= weights[taken];
        gradient[taken] -= 1.0;
    }
    gradient[first_transition..]
        .iter_mut()
        .zip(transitions)
        .for_each(|(derivative, count)| *derivative += count);
    loss
}

impl Crf {
    pub(super) fn fit(
        examples: &[LabelledExample],
        variance: f64,
        progress: &mut dyn FnMut(f64),
    ) -> Self {
        let objective = |weights: &[f64], gradient: &mut [f64]| {
            gradient
                .iter_mut()
                .zip(weights)
                .for_each(|(derivative, weight)| *derivative = weight / variance);
            let mut total =
                weights.iter().map(|weight| weight * weight).sum::<f64>() / (2.0 * variance);
            for example in examples {
                let (rows, mut start): (Vec<_>, _) = (example.sentences.rows().collect(), 0);
                for size in &example.documents {
                    total += loss(
                        weights,
                        &rows[start..][..*size],
                        &example.labels[start..][..*size],
                        gradient,
                    );
                    start += size;
                }
            }
            total
        };
        Self(lbfgs::minimize(examples[0].sentences.width + EXTRA, objective, progress))
    }

    /// The log-odds of keeping a sentence, without its neighbours.
    pub fn emission(&self, row: &[f32]) -> f32 {
        emission(&self.0, row) as f32
    }

    /// Each sentence's marginal, for documents of these sizes.
    pub fn marginals(
        &self,
        sentences: &Matrix,
        documents: impl Iterator<Item = usize>,
    ) -> Vec<f64> {
        let mut emissions = sentences.rows().map(|row| emission(&self.0, row));
        documents
            .flat_map(|size| {
                infer(&self.0, &emissions.by_ref().take(size).collect::<Vec<_>>()).kept
            })
            .collect()
    }

    pub fn has_inputs(&self, features: usize) -> bool {
        self.0.len() == features + EXTRA
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random(rng: &mut fastrand::Rng, count: usize) -> Vec<f64> {
        (0..count).map(|_| 6.0 * rng.f64() - 3.0).collect()
    }

    #[test]
    fn marginals_equal_brute_force() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for n in 1..=10 {
            let (weights, emissions) = (random(rng, EXTRA), random(rng, n));
            let mass = |labels: usize| {
                let label = |i: usize| labels >> i & 1;
                let steps: f64 = (1..n).map(|i| weights[1 + 2 * label(i - 1) + label(i)]).sum();
                (steps + (0..n).map(|i| label(i) as f64 * emissions[i]).sum::<f64>()).exp()
            };
            let (partition, posterior) =
                ((0..1 << n).map(mass).sum::<f64>(), infer(&weights, &emissions));
            assert!((posterior.log_partition - partition.ln()).abs() < 1e-10);
            for (i, marginal) in posterior.kept.iter().enumerate() {
                let kept: f64 = (0..1 << n).filter(|labels| labels >> i & 1 == 1).map(mass).sum();
                assert!((marginal - kept / partition).abs() < 1e-10);
            }
        }
    }

    #[test]
    fn gradient_equals_finite_differences() {
        let weights = random(&mut fastrand::Rng::with_seed(2), 2 + EXTRA);
        let (rows, labels) =
            ([&[0.2, 0.9][..], &[0.7, 0.1], &[0.4, 0.4], &[1.0, 0.0]], [1.0, 1.0, 0.0, 1.0]);
        let mut gradient = vec![0.0; weights.len()];
        let here = loss(&weights, &rows, &labels, &mut gradient);
        for at in 0..weights.len() {
            let mut moved = weights.clone();
            moved[at] += 1e-6;
            let there = loss(&moved, &rows, &labels, &mut vec![0.0; weights.len()]);
            assert!(((there - here) / 1e-6 - gradient[at]).abs() < 1e-4, "{at}");
        }
    }
}
