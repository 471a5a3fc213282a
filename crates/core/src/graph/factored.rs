//! Weights of the form `(x_i · x_j)(l_i · r_j)`, applied through their factors in linear time.

use gistmill_nn::vectorized;

use std::array::from_fn;
use std::cell::RefCell;

use super::dense::dot;
use super::{Side, Weights};

use crate::sparse::Matrix;

/// A scale `l_i · r_j` of rank `R`. Sentences of one class share their factors.
pub struct Scale<const R: usize> {
    /// Each sentence's class.
    pub classes: Vec<u32>,
    /// Each class's `l` and `r`.
    pub factors: Vec<([f64; R], [f64; R])>,
}

/// The dot products of sparse rows, times a low-rank scale.
pub struct Factored<const R: usize> {
    rows: Matrix,
    squares: Vec<f64>,
    scale: Scale<R>,
    /// For each column, the sum of `x_j v_j r_j` over the sentences passed so far.
    sums: RefCell<Vec<[f64; R]>>,
}

impl Factored<1> {
    /// The dot products alone.
    pub fn plain(rows: Matrix) -> Self {
        let scale = Scale { classes: vec![0; rows.height()], factors: vec![([1.0], [1.0])] };
        Self::scaled(rows, scale)
    }
}

impl<const R: usize> Factored<R> {
    /// The dot products times the scale.
    pub fn scaled(rows: Matrix, scale: Scale<R>) -> Self {
        let squares = (0..rows.height()).map(|i| rows.square(i)).collect();
        Self { sums: RefCell::new(vec![[0.0; R]; rows.width()]), rows, squares, scale }
    }

    fn factors(&self, i: usize) -> &([f64; R], [f64; R]) {
        &self.scale.factors[self.scale.classes[i] as usize]
    }

    #[inline(always)]
    fn add(&self, j: usize, v: f64, sums: &mut [[f64; R]]) {
        let right = self.factors(j).1.map(|factor| factor * v);
        for (column, x) in self.rows.row(j) {
            let sum = &mut sums[column];
            *sum = from_fn(|r| sum[r] + x * right[r]);
        }
    }

    #[inline(always)]
    fn read(&self, i: usize, sums: &[[f64; R]]) -> f64 {
        let mut total = [0.0; R];
        for (column, x) in self.rows.row(i) {
            let sum = &sums[column];
            total = from_fn(|r| total[r] + x * sum[r]);
        }
        dot(&total, &self.factors(i).0)
    }

    #[inline(always)]
    fn sweep(&self, side: Side, v: &[f64], out: &mut [f64], sums: &mut [[f64; R]]) {
        let n = self.size();
        if side == Side::Both {
            for (j, &v) in v.iter().enumerate() {
                self.add(j, v, sums);
            }
            for i in 0..n {
                let (left, right) = self.factors(i);
                out[i] = self.read(i, sums) - self.squares[i] * dot(left, right) * v[i];
            }
            return;
        }
        for step in 0..n {
            let i = if side == Side::Earlier { step } else { n - 1 - step };
            out[i] = self.read(i, sums);
            self.add(i, v[i], sums);
        }
    }
}

impl<const R: usize> Weights for Factored<R> {
    fn size(&self) -> usize {
        self.rows.height()
    }

    fn apply(&self, side: Side, v: &[f64], out: &mut [f64]) {
        let sums = &mut self.sums.borrow_mut()[..];
        sums.fill([0.0; R]);
        vectorized!(self.sweep(side, v, out, sums));
    }
}
