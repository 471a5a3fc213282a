//! The memory that a decoder attends to: a vector for each word of each source.
//!
//! A query is a row, and `owners` names each row's source. Scores and weights have a column for each word
//! of the longest source.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use gistmill_nn::matrix::row;
use gistmill_nn::reduce::dot_serial;
use gistmill_nn::vector::{add_scaled_fma, vectorized};
use rayon::prelude::*;

use super::parameter::OuterProducts;
use crate::tensor::{Tensor, locked, on_gpu, record};

/// Where each text's rows are, when texts lie end to end. None is empty.
#[derive(Clone)]
pub struct Spans {
    starts: Arc<[usize]>,
    longest: usize,
}

impl Spans {
    pub fn new(lengths: impl IntoIterator<Item = usize>) -> Self {
        let (mut starts, mut longest) = (vec![0], 0);
        for length in lengths {
            starts.push(starts[starts.len() - 1] + length);
            longest = longest.max(length);
        }
        Self { starts: starts.into(), longest }
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn of(&self, text: usize) -> Range<usize> {
        self.starts[text]..self.starts[text + 1]
    }

    pub fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.count()).map(|text| self.of(text))
    }

    pub fn longest(&self) -> usize {
        self.longest
    }

    /// Weights that sum to one over each row's own source.
    pub fn softmax(&self, scores: &Tensor, owners: &[usize]) -> Tensor {
        let mask = |row: usize, word| if word < self.of(owners[row]).len() { 0.0 } else { -1e9 };
        scores.add(&Tensor::from_fn(scores.shape(), mask)).softmax()
    }
}

/// The gradient of one source's vectors, accumulated over all the decoder's steps.
#[derive(Default)]
pub(super) struct SourceGradient {
    pub sum: Vec<f32>,
    products: OuterProducts,
}

#[derive(Clone)]
pub struct Memory {
    pub spans: Spans,
    pub(super) width: usize,
    /// On the CPU, a row for each word. On a GPU, a padded row for each source.
    pub(super) vectors: Tensor,
    pub(super) gradients: Arc<[Mutex<SourceGradient>]>,
}

impl Memory {
    pub fn new(vectors: &Tensor, spans: &Spans) -> Self {
        let (spans, width) = (spans.clone(), vectors.width);
        let gradients: Arc<[Mutex<SourceGradient>]> =
            spans.iter().map(|_| Default::default()).collect();
        if vectors.is_on_gpu() {
            let padded =
                |span: Range<usize>| (0..spans.longest).map(move |word| span.clone().nth(word));
            let vectors = vectors.select_or_zero(spans.iter().flat_map(padded));
            return Self {
                vectors: vectors.reshape(spans.longest * width),
                spans,
                width,
                gradients,
            };
        }
        // This node's backward pass runs after those of all its users, and collects what they accumulated.
        let (all, lengths) = (gradients.clone(), spans.clone());
        let [vectors] = record(&[vectors], [vectors.clone()], move |_| {
            let sums = all.par_iter().enumerate().map(|(source, gradients)| {
                let SourceGradient { mut sum, mut products } =
                    std::mem::take(&mut *locked(gradients));
                sum.resize(lengths.of(source).len() * width, 0.0);
                products.flush(&mut sum, width);
                sum
            });
            vec![sums.collect::<Vec<_>>().concat()]
        });
        Self { spans, width, vectors, gradients }
    }

    /// On a GPU, the padded matrix of each row's source.
    #[cfg(feature = "gpu")]
    pub(super) fn padded(
        &self,
        vectors: &candle_core::Tensor,
        owners: &[usize],
    ) -> candle_core::Result<candle_core::Tensor> {
        crate::tensor::gpu::select(vectors, owners)?.reshape(((), self.spans.longest, self.width))
    }

    /// Each query's dot product with each vector of its source.
    pub fn dot(&self, queries: &Tensor, owners: &[usize]) -> Tensor {
        on_gpu!((owners.len(), self.spans.longest), &[queries, &self.vectors], |x| self
            .padded(&x[1], owners)?
            .matmul(&x[0].unsqueeze(2)?));
        let scores = Tensor::new(self.dots(queries.values(), owners), self.spans.longest);
        let (this, saved, owners) = (self.clone(), queries.matrix().clone(), owners.to_vec());
        let [scores] = record(&[queries, &self.vectors], [scores], move |[given]| {
            this.accumulate(given, &saved.values, &owners);
            vec![this.sums(given, &owners)]
        });
        scores
    }

    /// For each row of weights, the weighted sum of its source's vectors.
    pub fn weighted_sum(&self, weights: &Tensor, owners: &[usize]) -> Tensor {
        on_gpu!((owners.len(), self.width), &[weights, &self.vectors], |x| x[0]
            .unsqueeze(1)?
            .matmul(&self.padded(&x[1], owners)?));
        let sums = Tensor::new(self.sums(weights.values(), owners), self.width);
        let (this, saved, owners) = (self.clone(), weights.matrix().clone(), owners.to_vec());
        let [sums] = record(&[weights, &self.vectors], [sums], move |[given]| {
            this.accumulate(&saved.values, given, &owners);
            vec![this.dots(given, &owners)]
        });
        sums
    }

    /// A matrix with a row for each owner, which `fill` makes from its number and its source's vectors.
    pub(super) fn map(
        &self,
        owners: &[usize],
        width: usize,
        fill: impl Fn(usize, &[f32], &mut [f32]) + Sync,
    ) -> Vec<f32> {
        let (all, mut out) = (self.vectors.values(), vec![0.0; owners.len() * width]);
        out.par_chunks_mut(width).enumerate().for_each(|(at, out)| {
            let span = self.spans.of(owners[at]);
            fill(at, &all[span.start * self.width..span.end * self.width], out);
        });
        out
    }

    fn dots(&self, queries: &[f32], owners: &[usize]) -> Vec<f32> {
        self.map(owners, self.spans.longest, |at, vectors, scores| {
            vectorized(
                #[inline(always)]
                || {
                    for (score, vector) in scores.iter_mut().zip(vectors.chunks_exact(self.width)) {
                        *score = dot_serial(row(queries, self.width, at), vector);
                    }
                },
            );
        })
    }

    fn sums(&self, weights: &[f32], owners: &[usize]) -> Vec<f32> {
        self.map(owners, self.width, |at, vectors, sum| {
            let weights = row(weights, self.spans.longest, at);
            vectorized(
                #[inline(always)]
                || {
                    for (&weight, vector) in weights.iter().zip(vectors.chunks_exact(self.width)) {
                        add_scaled_fma(sum, weight, vector);
                    }
                },
            );
        })
    }

    fn accumulate(&self, by_word: &[f32], vectors: &[f32], owners: &[usize]) {
        for (at, &owner) in owners.iter().enumerate() {
            let by_word = &row(by_word, self.spans.longest, at)[..self.spans.of(owner).len()];
            locked(&self.gradients[owner]).products.push(by_word, row(vectors, self.width, at));
        }
    }
}
