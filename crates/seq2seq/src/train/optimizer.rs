//! From gradients to new weights.
//!
//! Each rule is written once, for any number-like thing: a float in the fused loop, and a whole tensor on
//! other devices. A row without a gradient, such as that of a word which the batch lacks, is left alone.

use std::ops::{Add, Div, Mul};
use std::sync::Arc;

use candle_core::backprop::GradStore;
use candle_core::{Result, Tensor};
use rayon::prelude::*;

use crate::layers::Parameter;
use crate::layers::fused::edit;
use crate::layers::kernels::{dot, vectorized};
use crate::options::Optimizer;

/// The gradient is scaled down to this norm, as in See et al.
const GREATEST_NORM: f32 = 2.0;
/// About how many weights make a thread's task.
const TASK: usize = 1 << 15;

trait Number: Clone + Add<Output = Self> + Mul<Output = Self> + Div<Output = Self> {
    fn affine(self, scale: f32, shift: f32) -> Self;
    fn sqrt(self) -> Self;
}

/// One step's rule.
#[derive(Clone, Copy)]
struct Update {
    optimizer: Optimizer,
    rate: f32,
    /// What clipping leaves of the gradient.
    scale: f32,
}

impl Update {
    /// The new weight and the new moments.
    #[inline(always)]
    fn apply<N: Number>(self, weight: N, gradient: N, [first, second]: [N; 2]) -> (N, [N; 2]) {
        let g = gradient.affine(self.scale, 0.0);
        let square = g.clone() * g.clone();
        // The shift keeps a fading mean out of the subnormal floats, which are slow.
        let mean =
            |old: N, new: N, kept: f32| old.affine(kept, 1e-30) + new.affine(1.0 - kept, 0.0);
        let root = |x: &N, shift: f32| x.clone().affine(1.0, shift).sqrt();
        let (change, moments) = match self.optimizer {
            Optimizer::Sgd => (g, [first, second]),
            Optimizer::Adagrad => {
                let second = second + square;
                (g / root(&second, 0.1), [first, second])
            }
            Optimizer::Adadelta => {
                let second = mean(second, square, 0.95);
                let change = g * root(&first, 1e-6) / root(&second, 1e-6);
                (change.clone(), [mean(first, change.clone() * change, 0.95), second])
            }
            Optimizer::Adam => {
                let (first, second) = (mean(first, g, ADAM[0]), mean(second, square, ADAM[1]));
                (first.clone() / root(&second, 1e-16), [first, second])
            }
        };
        (weight + change.affine(-self.rate, 0.0), moments)
    }

    /// Updates some rows, and clears their gradient.
    fn apply_to_rows(self, width: usize, [weights, gradient, first, second]: [&mut [f32]; 4]) {
        let rows = weights.chunks_exact_mut(width).zip(gradient.chunks_exact_mut(width));
        let rows = rows.zip(first.chunks_exact_mut(width).zip(second.chunks_exact_mut(width)));
        vectorized(
            #[inline(always)]
            || {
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
            },
        );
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
            (*weight, [*first, *second]) =
                Self { optimizer, ..self }.apply(*weight, std::mem::take(g), [*first, *second]);
        }
    }
}

/// How much of each of its means Adam keeps at a step.
const ADAM: [f32; 2] = [0.9, 0.999];

/// An optimizer with its state.
pub struct Descent {
    optimizer: Optimizer,
    pub parameters: Vec<Arc<Parameter>>,
    /// Two running figures for each weight.
    pub moments: Vec<[Tensor; 2]>,
}

impl Descent {
    pub fn new(optimizer: Optimizer, parameters: &[Arc<Parameter>]) -> Result<Self> {
        let zeros = |it: &Arc<Parameter>| Ok([it.tensor.zeros_like()?, it.tensor.zeros_like()?]);
        let moments = parameters.iter().map(zeros).collect::<Result<_>>()?;
        Ok(Self { optimizer, parameters: parameters.to_vec(), moments })
    }

    /// Takes the step with this number, counted from 1. If the gradient is not finite, it changes nothing
    /// and says so.
    pub fn step(&mut self, found: &GradStore, mut rate: f32, number: usize) -> Result<bool> {
        let squares = self.parameters.iter().map(|parameter| square_norm(parameter, found));
        let norm = squares.sum::<Result<f32>>()?.sqrt();
        if !norm.is_finite() {
            return Ok(false);
        }
        if self.optimizer == Optimizer::Adam {
            let [first, second] = ADAM.map(|kept| 1.0 - kept.powf(number as f32));
            rate *= second.sqrt() / first;
        }
        let update =
            Update { optimizer: self.optimizer, rate, scale: (GREATEST_NORM / norm).min(1.0) };
        for (parameter, moments) in self.parameters.iter().zip(&mut self.moments) {
            if parameter.fused {
                fused(update, parameter, moments)?;
            } else if let Some(gradient) = found.get(&parameter.tensor) {
                plainly(update, parameter, &gradient.detach(), moments)?;
            }
        }
        Ok(true)
    }
}

fn square_norm(parameter: &Parameter, found: &GradStore) -> Result<f32> {
    if !parameter.fused {
        return found.get(&parameter.tensor).map_or(Ok(0.0), |it| it.sqr()?.sum_all()?.to_scalar());
    }
    let square = |part: &[f32]| {
        vectorized(
            #[inline(always)]
            || dot(part, part),
        )
    };
    let parts: Vec<_> = parameter.with_gradient(|all| all.par_chunks(TASK).map(square).collect());
    Ok(parts.iter().sum())
}

fn fused(update: Update, parameter: &Parameter, [first, second]: &[Tensor; 2]) -> Result<()> {
    let width = parameter.shape.1;
    let size = TASK.next_multiple_of(width);
    let run = |all: [&mut [f32]; 4]| {
        let [a, b, c, d] = all.map(|values| values.par_chunks_mut(size));
        (a, b, c, d).into_par_iter().for_each(|parts| update.apply_to_rows(width, parts.into()));
        Ok(())
    };
    parameter.unpack();
    edit(&parameter.tensor, |weights| {
        edit(first, |first| {
            edit(second, |second| parameter.with_gradient(|it| run([weights, it, first, second])))
        })
    })
}

fn plainly(
    update: Update,
    parameter: &Parameter,
    gradient: &Tensor,
    moments: &mut [Tensor; 2],
) -> Result<()> {
    let (old, whole) = (parameter.tensor.detach(), |it: &Tensor| Whole(Ok(it.clone())));
    let (weights, new) = update.apply(whole(&old), whole(gradient), moments.each_ref().map(whole));
    let touched = gradient.abs()?.max_keepdim(1)?.gt(0.0)?.broadcast_as(gradient.shape())?;
    let choose = |new: Whole, old: &Tensor| {
        touched.where_cond(&new.0.map_err(candle_core::Error::Msg)?, old)
    };
    for (moment, new) in moments.iter_mut().zip(new) {
        *moment = choose(new, moment)?;
    }
    parameter.set(&choose(weights, &old)?)
}

impl Number for f32 {
    #[inline(always)]
    fn affine(self, scale: f32, shift: f32) -> f32 {
        self.mul_add(scale, shift)
    }

    #[inline(always)]
    fn sqrt(self) -> f32 {
        self.sqrt()
    }
}

/// A tensor, or the first error on the way to it.
#[derive(Clone)]
struct Whole(std::result::Result<Tensor, String>);

impl Whole {
    fn then(self, work: impl FnOnce(&Tensor) -> Result<Tensor>) -> Self {
        Self(self.0.and_then(|tensor| work(&tensor).map_err(|error| error.to_string())))
    }

    fn with(self, other: Self, work: fn(&Tensor, &Tensor) -> Result<Tensor>) -> Self {
        Self(other.0.and_then(|other| self.then(|tensor| work(tensor, &other)).0))
    }
}

impl Number for Whole {
    fn affine(self, scale: f32, shift: f32) -> Self {
        self.then(|tensor| tensor.affine(scale.into(), shift.into()))
    }

    fn sqrt(self) -> Self {
        self.then(Tensor::sqrt)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Whole {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.with(other, Tensor::$method)
            }
        }
    };
}
operator!(Add, add);
operator!(Mul, mul);
operator!(Div, div);
