//! The memory that a decoder attends to: a vector for each word of each source.
//!
//! A query is a row, and `source_ids` names each row's source. Scores and weights have a column for each word
//! of the longest source.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use gistmill_nn::matrix::row;
use gistmill_nn::reduce::dot_serial;
use gistmill_nn::vector::add_scaled_fma;
use gistmill_nn::vectorized;
use rayon::prelude::*;

use super::parameter::OuterProducts;
use crate::tensor::{Tensor, locked, on_gpu, record};

/// The row ranges of sequences that are packed end to end. None is empty.
#[derive(Clone)]
pub struct Segments {
    starts: Arc<[usize]>,
    longest: usize,
}

impl Segments {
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
    pub fn softmax(&self, scores: &Tensor, source_ids: &[usize]) -> Tensor {
        let mask =
            |row: usize, word| if word < self.of(source_ids[row]).len() { 0.0 } else { -1e9 };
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
    pub segments: Segments,
    pub(super) width: usize,
    /// On the CPU, a row for each word. On a GPU, a padded row for each source.
    pub(super) vectors: Tensor,
    pub(super) gradients: Arc<[Mutex<SourceGradient>]>,
}

impl Memory {
    pub fn new(vectors: &Tensor, segments: &Segments) -> Self {
        let (segments, width) = (segments.clone(), vectors.width);
        let gradients: Arc<[Mutex<SourceGradient>]> =
            segments.iter().map(|_| Default::default()).collect();
        if vectors.is_on_gpu() {
            let padded =
                |span: Range<usize>| (0..segments.longest).map(move |word| span.clone().nth(word));
            let vectors = vectors.select_or_zero(segments.iter().flat_map(padded));
            return Self {
                vectors: vectors.reshape(segments.longest * width),
                segments,
                width,
                gradients,
            };
        }
        // This node's backward pass runs after those of all its users, and collects what they accumulated.
        let (all, lengths) = (gradients.clone(), segments.clone());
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
        Self { segments, width, vectors, gradients }
    }

    /// On a GPU, the padded matrix of each row's source.
    #[cfg(feature = "gpu")]
    pub(super) fn padded(
        &self,
        vectors: &candle_core::Tensor,
        source_ids: &[usize],
    ) -> candle_core::Result<candle_core::Tensor> {
        crate::tensor::gpu::select(vectors, source_ids)?.reshape((
            (),
            self.segments.longest,
            self.width,
        ))
    }

    /// Each query's dot product with each vector of its source.
    pub fn dot(&self, queries: &Tensor, source_ids: &[usize]) -> Tensor {
        on_gpu!((source_ids.len(), self.segments.longest), &[queries, &self.vectors], |x| self
            .padded(&x[1], source_ids)?
            .matmul(&x[0].unsqueeze(2)?));
        let scores = Tensor::new(self.dots(queries.values(), source_ids), self.segments.longest);
        let (this, saved, source_ids) =
            (self.clone(), queries.matrix().clone(), source_ids.to_vec());
        let [scores] = record(&[queries, &self.vectors], [scores], move |[grad]| {
            this.accumulate(grad, &saved.values, &source_ids);
            vec![this.sums(grad, &source_ids)]
        });
        scores
    }

    /// For each row of weights, the weighted sum of its source's vectors.
    pub fn weighted_sum(&self, weights: &Tensor, source_ids: &[usize]) -> Tensor {
        on_gpu!((source_ids.len(), self.width), &[weights, &self.vectors], |x| x[0]
            .unsqueeze(1)?
            .matmul(&self.padded(&x[1], source_ids)?));
        let sums = Tensor::new(self.sums(weights.values(), source_ids), self.width);
        let (this, saved, source_ids) =
            (self.clone(), weights.matrix().clone(), source_ids.to_vec());
        let [sums] = record(&[weights, &self.vectors], [sums], move |[grad]| {
            this.accumulate(&saved.values, grad, &source_ids);
            vec![this.dots(grad, &source_ids)]
        });
        sums
    }

    /// A matrix with a row for each owner, which `fill` makes from its number and its source's vectors.
    pub(super) fn map(
        &self,
        source_ids: &[usize],
        width: usize,
        fill: impl Fn(usize, &[f32], &mut [f32]) + Sync,
    ) -> Vec<f32> {
        let (all, mut out) = (self.vectors.values(), vec![0.0; source_ids.len() * width]);
        out.par_chunks_mut(width).enumerate().for_each(|(at, out)| {
            let span = self.segments.of(source_ids[at]);
            fill(at, &all[span.start * self.width..span.end * self.width], out);
        });
        out
    }

    fn dots(&self, queries: &[f32], source_ids: &[usize]) -> Vec<f32> {
        self.map(source_ids, self.segments.longest, |at, vectors, scores| {
            vectorized!({
                for (score, vector) in scores.iter_mut().zip(vectors.chunks_exact(self.width)) {
                    *score = dot_serial(row(queries, self.width, at), vector);
                }
            });
        })
    }

    fn sums(&self, weights: &[f32], source_ids: &[usize]) -> Vec<f32> {
        self.map(source_ids, self.width, |at, vectors, sum| {
            let weights = row(weights, self.segments.longest, at);
            vectorized!({
                for (&weight, vector) in weights.iter().zip(vectors.chunks_exact(self.width)) {
                    add_scaled_fma(sum, weight, vector);
                }
            });
        })
    }

    fn accumulate(&self, by_word: &[f32], vectors: &[f32], source_ids: &[usize]) {
        for (at, &source_id) in source_ids.iter().enumerate() {
            let by_word =
                &row(by_word, self.segments.longest, at)[..self.segments.of(source_id).len()];
            locked(&self.gradients[source_id]).products.push(by_word, row(vectors, self.width, at));
        }
    }
}
