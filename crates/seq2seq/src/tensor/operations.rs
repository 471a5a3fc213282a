//! The cheap operations that join a network's layers, each with its derivative.

use std::ops::Range;

use gistmill_nn::Matrix;
use gistmill_nn::matrix::{row, row_mut};
use gistmill_nn::vector::add;

#[cfg(feature = "gpu")]
use super::gpu;
use super::{Tensor, on_gpu, record};

impl Tensor {
    /// The result of an operation on it alone, whose `backward` gives its gradient.
    fn unary(
        &self,
        result: Self,
        backward: impl FnOnce(&[f32]) -> Vec<f32> + Send + 'static,
    ) -> Self {
        let [result] = record(&[self], [result], |[dy]| vec![backward(dy)]);
        result
    }

    /// An element-wise function. `gradient` takes x, y and the gradient of y.
    fn map(
        &self,
        function: impl Fn(f32) -> f32,
        gradient: impl Fn(f32, f32, f32) -> f32 + Send + 'static,
    ) -> Self {
        let result = Self::new(self.values().iter().map(|&x| function(x)).collect(), self.width);
        let (x, y) = (self.matrix.clone(), result.matrix.clone());
        self.unary(result, move |dy| map3([&x.values, &y.values, dy], gradient))
    }

    /// A commutative element-wise function. `gradient` gives that of its first argument.
    fn zip(
        &self,
        other: &Self,
        function: impl Fn(f32, f32) -> f32,
        gradient: impl Fn(f32, f32, f32) -> f32 + Send + 'static,
    ) -> Self {
        let (a, b) = (self.matrix.clone(), other.matrix.clone());
        let result = a.values.iter().zip(&b.values).map(|(&a, &b)| function(a, b)).collect();
        let [result] = record(&[self, other], [Self::new(result, self.width)], move |[dy]| {
            [(&a, &b), (&b, &a)].map(|(a, b)| map3([&a.values, &b.values, dy], &gradient)).into()
        });
        result
    }

    pub fn affine(&self, scale: f32, shift: f32) -> Self {
        on_gpu!(self.shape(), &[self], |x| x[0].affine(scale.into(), shift.into()));
        self.map(|x| x * scale + shift, move |_, _, dy| dy * scale)
    }

    pub fn exp(&self) -> Self {
        on_gpu!(self.shape(), &[self], |x| x[0].exp());
        self.map(f32::exp, |_, y, dy| dy * y)
    }

    pub fn ln(&self) -> Self {
        on_gpu!(self.shape(), &[self], |x| x[0].log());
        self.map(f32::ln, |x, _, dy| dy / x)
    }

    pub fn relu(&self) -> Self {
        on_gpu!(self.shape(), &[self], |x| x[0].relu());
        self.map(|x| x.max(0.0), |x, _, dy| dy * f32::from(x >= 0.0))
    }

    pub fn tanh(&self) -> Self {
        on_gpu!(self.shape(), &[self], |x| x[0].tanh());
        self.map(f32::tanh, |_, y, dy| dy * (1.0 - y * y))
    }

    /// Through tanh, whose derivative cannot overflow.
    pub fn sigmoid(&self) -> Self {
        self.affine(0.5, 0.0).tanh().affine(0.5, 0.5)
    }

    pub fn add(&self, other: &Self) -> Self {
        on_gpu!(self.shape(), &[self, other], |x| &x[0] + &x[1]);
        self.zip(other, |a, b| a + b, |_, _, dy| dy)
    }

    pub fn mul(&self, other: &Self) -> Self {
        on_gpu!(self.shape(), &[self, other], |x| &x[0] * &x[1]);
        self.zip(other, |a, b| a * b, |_, b, dy| dy * b)
    }

    /// Equal values share the gradient.
    pub fn maximum(&self, other: &Self) -> Self {
        on_gpu!(self.shape(), &[self, other], |x| x[0].maximum(&x[1]));
        let gradient = |a: f32, b: f32, dy| f32::from(a >= b) * dy / (1.0 + f32::from(a == b));
        self.zip(other, |a, b| if a < b { b } else { a }, gradient)
    }

    pub fn minimum(&self, other: &Self) -> Self {
        self.affine(-1.0, 0.0).maximum(&other.affine(-1.0, 0.0)).affine(-1.0, 0.0)
    }

    /// Each row's sum.
    pub fn sum_rows(&self) -> Self {
        on_gpu!((self.height, 1), &[self], |x| x[0].sum(1));
        let (sums, width) = (self.matrix.rows().map(|row| row.iter().sum()).collect(), self.width);
        self.unary(Self::new(sums, 1), move |dy| {
            Vec::from_fn(dy.len() * width, |at| dy[at / width])
        })
    }

    /// Each row's softmax.
    pub fn softmax(&self) -> Self {
        on_gpu!(self.shape(), &[self], |x| {
            let exps = x[0].broadcast_sub(&x[0].detach().max_keepdim(1)?)?.exp()?;
            exps.broadcast_div(&exps.sum_keepdim(1)?)
        });
        let (mut exps, mut result) = (Matrix::clone(&self.matrix), Vec::new());
        for row in exps.rows_mut() {
            let max = row.iter().copied().fold(f32::MIN, f32::max);
            row.iter_mut().for_each(|x| *x = (*x - max).exp());
            let sum: f32 = row.iter().sum();
            result.extend(row.iter().map(|exp| exp / sum));
        }
        self.unary(Self::new(result, self.width), move |dy| {
            let mut dx = Vec::with_capacity(dy.len());
            for (exps, dy) in exps.rows().zip(dy.chunks(exps.width)) {
                let (sum, pairs) = (exps.iter().sum::<f32>(), exps.iter().zip(dy));
                let dsum: f32 = pairs.clone().map(|(exp, dy)| dy * exp / (sum * sum)).sum();
                dx.extend(pairs.map(|(exp, dy)| (dy / sum - dsum) * exp));
            }
            dx
        })
    }

    /// The same values in rows of this width.
    pub fn reshape(&self, width: usize) -> Self {
        on_gpu!((self.height * self.width / width, width), &[self], |x| Ok(x[0].clone()));
        self.unary(Self::new(self.values().to_vec(), width), <[f32]>::to_vec)
    }

    /// These rows.
    pub fn select(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        let (rows, (height, width)) = (Vec::from_iter(rows), self.shape());
        on_gpu!((rows.len(), width), &[self], |x| gpu::select(&x[0], &rows));
        self.unary(self.matrix.select_rows(rows.iter().copied()).into(), move |dy| {
            let mut dx = vec![0.0; height * width];
            add_to_rows(&mut dx, &rows, dy);
            dx
        })
    }

    /// The same, with zeros for each row that is `None`.
    pub fn select_or_zero(&self, rows: impl IntoIterator<Item = Option<usize>>) -> Self {
        let padded = Self::stack(&[self, &Self::zeros(1, self.width)]);
        padded.select(rows.into_iter().map(|row| row.unwrap_or(self.height)))
    }

    /// Its first rows.
    pub fn truncate(&self, height: usize) -> Self {
        on_gpu!((height, self.width), &[self], |x| x[0].narrow(0, 0, height));
        if height == self.height { self.clone() } else { self.select(0..height) }
    }

    /// Of each row, the entries in its equal share of `columns`.
    pub fn gather(&self, columns: Vec<usize>) -> Self {
        let (width, share) = (self.width, columns.len() / self.height);
        on_gpu!((self.height, share), &[self], |x| gpu::gather(&x[0], &columns));
        let entries = columns.iter().enumerate().map(|(at, column)| at / share * width + column);
        self.reshape(1).select(entries).reshape(share)
    }

    /// A range of its columns.
    pub fn columns(&self, range: Range<usize>) -> Self {
        on_gpu!((self.height, range.len()), &[self], |x| x[0].narrow(1, range.start, range.len()));
        let (height, width) = self.shape();
        self.unary(
            Self::new(columns(self.values(), width, range.clone()), range.len()),
            move |dy| {
                let mut dx = Matrix::zeros(height, width);
                dx.rows_mut()
                    .zip(dy.chunks(range.len()))
                    .for_each(|(dx, dy)| add(&mut dx[range.start..], dy));
                dx.values
            },
        )
    }

    /// The parts, one under another.
    pub fn stack(parts: &[&Self]) -> Self {
        let (height, width) = (parts.iter().map(|part| part.height).sum(), parts[0].width);
        on_gpu!((height, width), parts, |x| candle_core::Tensor::cat(x, 0));
        Self::join(parts, 1, (height, width))
    }

    /// The parts, side by side.
    pub fn concat(parts: &[&Self]) -> Self {
        let (height, width) = (parts[0].height, parts.iter().map(|part| part.width).sum());
        on_gpu!((height, width), parts, |x| candle_core::Tensor::cat(x, 1));
        Self::join(parts, height, (height, width))
    }

    /// Cuts each part into this many runs of values, and interleaves them.
    fn join(parts: &[&Self], runs: usize, (height, width): (usize, usize)) -> Self {
        if let [only] = parts {
            return (*only).clone();
        }
        let lengths = Vec::from_iter(parts.iter().map(|part| part.values().len() / runs));
        let mut result = Matrix::with_capacity(height, width);
        for run in 0..runs {
            parts
                .iter()
                .zip(&lengths)
                .for_each(|(part, &length)| result.push(row(part.values(), length, run)));
        }
        let [result] = record(parts, [result.into()], move |[dy]| {
            let mut end = 0;
            let part = |length| {
                end += length;
                columns(dy, dy.len() / runs, end - length..end)
            };
            lengths.into_iter().map(part).collect()
        });
        result
    }
}

fn map3([a, b, c]: [&[f32]; 3], function: impl Fn(f32, f32, f32) -> f32) -> Vec<f32> {
    a.iter().zip(b).zip(c).map(|((&a, &b), &c)| function(a, b, c)).collect()
}

/// A range of the columns of a matrix of this width.
pub fn columns(values: &[f32], width: usize, range: Range<usize>) -> Vec<f32> {
    Vec::from_iter(values.chunks(width).map(|row| &row[range.clone()])).concat()
}

/// Adds each row of `terms` to the row of `sum` that `rows` names.
pub fn add_to_rows(sum: &mut [f32], rows: &[usize], terms: &[f32]) {
    let width = terms.len() / rows.len();
    rows.iter().zip(terms.chunks(width)).for_each(|(&at, term)| add(row_mut(sum, width, at), term));
}
