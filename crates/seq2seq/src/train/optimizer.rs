//! The optimizers, with gradient clipping. They run on the CPU, wherever the gradient was computed.
//!
//! Updates are sparse: a row with no gradient, such as that of a word which the batch lacks, is skipped.

use std::sync::Arc;

use gistmill_nn::reduce::dot_serial;
use gistmill_nn::{Matrix, vectorized};
use rayon::prelude::*;

use crate::layers::Parameter;
use crate::options::Optimizer;

/// The gradient is clipped to this norm, as in See et al.
const MAX_NORM: f32 = 2.0;
/// About how many weights make a thread's task.
const TASK: usize = 1 << 15;
/// Adam's β1 and β2.
const BETAS: [f32; 2] = [0.9, 0.999];

/// An optimizer with its state.
pub struct OptimizerState {
    optimizer: Optimizer,
    pub parameters: Vec<Arc<Parameter>>,
    /// Two running averages or sums for each weight.
    pub moments: Vec<[Matrix; 2]>,
}

impl OptimizerState {
    pub fn new(optimizer: Optimizer, parameters: &[Arc<Parameter>]) -> Self {
        let zeros = |it: &Arc<Parameter>| [(); 2].map(|()| Matrix::zeros(it.shape.0, it.shape.1));
        Self {
            optimizer,
            parameters: parameters.to_vec(),
            moments: parameters.iter().map(zeros).collect(),
        }
    }

    /// Takes the step with this number, counted from 1, and clears the gradients. If they are not finite,
    /// it changes nothing and returns false.
    pub fn step(&mut self, mut rate: f32, number: usize) -> bool {
        let norm = self.parameters.iter().map(|it| squared_norm(it)).sum::<f32>().sqrt();
        if !norm.is_finite() {
            return false;
        }
        if self.optimizer == Optimizer::Adam {
            let [first, second] = BETAS.map(|beta| 1.0 - beta.powf(number as f32));
            rate *= second.sqrt() / first;
        }
        let update = Update { optimizer: self.optimizer, rate, scale: (MAX_NORM / norm).min(1.0) };
        for (parameter, [first, second]) in self.parameters.iter().zip(&mut self.moments) {
            let width = parameter.shape.1;
            parameter.update(|weights| {
                parameter.with_gradient(|gradient| {
                    let all = [weights, gradient, &mut first.values, &mut second.values];
                    let [a, b, c, d] =
                        all.map(|it| it.par_chunks_mut(TASK.next_multiple_of(width)));
                    (a, b, c, d)
                        .into_par_iter()
                        .for_each(|parts| update.apply_to_rows(width, parts.into()));
                });
            });
        }
        true
    }
}

fn squared_norm(parameter: &Parameter) -> f32 {
    let square = |part: &[f32]| vectorized!(dot_serial(part, part));
    let parts: Vec<_> = parameter.with_gradient(|all| all.par_chunks(TASK).map(square).collect());
    parts.iter().sum()
}

/// One step's rule.
#[derive(Clone, Copy)]
struct Update {
    optimizer: Optimizer,
    rate: f32,
    /// The factor by which the gradient is clipped.
    scale: f32,
}

impl Update {
    /// Updates the moments, and returns what the weight loses at a rate of 1.
    #[inline(always)]
    fn direction(optimizer: Optimizer, g: f32, first: &mut f32, second: &mut f32) -> f32 {
        // The small term keeps a decaying mean out of the subnormal floats, which are slow.
        let mean = |old: f32, new: f32, beta: f32| old.mul_add(beta, 1e-30) + new * (1.0 - beta);
        match optimizer {
            Optimizer::Sgd => g,
            Optimizer::Adagrad => {
                *second += g * g;
                g / (*second + 0.1).sqrt()
            }
            Optimizer::Adadelta => {
                *second = mean(*second, g * g, 0.95);
                let change = g * (*first + 1e-6).sqrt() / (*second + 1e-6).sqrt();
                *first = mean(*first, change * change, 0.95);
                change
            }
            Optimizer::Adam => {
                (*first, *second) = (mean(*first, g, BETAS[0]), mean(*second, g * g, BETAS[1]));
                *first / (*second + 1e-16).sqrt()
            }
        }
    }

    /// Updates some rows, and clears their gradient.
    fn apply_to_rows(self, width: usize, [weights, gradient, first, second]: [&mut [f32]; 4]) {
        let rows = weights.chunks_exact_mut(width).zip(gradient.chunks_exact_mut(width));
        let rows = rows.zip(first.chunks_exact_mut(width).zip(second.chunks_exact_mut(width)));
        vectorized!({
            for ((weights, gradient), (first, second)) in rows {
                let mut bits = 0;
                for value in &*gradient {
                    bits |= value.to_bits() << 1;
                }
                if bits == 0 {
                    continue;
                }
                // With its rule a constant, each loop is vectorized.
                let row = [weights, gradient, first, second];
                match self.optimizer {
                    Optimizer::Sgd => self.apply_to_row(Optimizer::Sgd, row),
                    Optimizer::Adagrad => self.apply_to_row(Optimizer::Adagrad, row),
                    Optimizer::Adadelta => self.apply_to_row(Optimizer::Adadelta, row),
                    Optimizer::Adam => self.apply_to_row(Optimizer::Adam, row),
                }
            }
        });
    }

    #[inline(always)]
    fn apply_to_row(
        self,
        optimizer: Optimizer,
        [weights, gradient, first, second]: [&mut [f32]; 4],
    ) {
        for (((weight, g), first), second) in
            weights.iter_mut().zip(gradient).zip(first).zip(second)
        {
            *weight -= self.rate
                * Self::direction(optimizer, std::mem::take(g) * self.scale, first, second);
        }
    }
}
