//! What a decoder looks back at: a vector for each word of each source.
//!
//! A query is a row, and `owners` names each row's source. Scores and weights have a column for each word
//! of the longest source.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use candle_core::{Device, Result, Tensor};
use rayon::prelude::*;

use super::fused::{locked, record, values};
use super::kernels::{add_scaled, dot, row, vectorized};
use super::parameter::Products;
use super::{select, select_or_zero, tabulate};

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
    pub fn softmax(&self, scores: &Tensor, owners: &[usize]) -> Result<Tensor> {
        let scores = (scores + self.mask(owners, scores.device())?)?;
        let most = scores.detach().max_keepdim(1)?;
        let powers = scores.broadcast_sub(&most)?.exp()?;
        powers.broadcast_div(&powers.sum_keepdim(1)?)
    }

    fn mask(&self, owners: &[usize], device: &Device) -> Result<Tensor> {
        tabulate((owners.len(), self.longest), device, |row, word| {
            if word < self.of(owners[row]).len() { 0f32 } else { -1e9 }
        })
    }
}

/// The gradient of one source's vectors, gathered over all the decoder's steps.
#[derive(Default)]
pub(super) struct Gathered {
    pub sum: Vec<f32>,
    products: Products,
}

#[derive(Clone)]
pub struct Memory {
    pub spans: Spans,
    pub(super) width: usize,
    /// Fused, the vectors end to end and outside the graph. Plain, a matrix for each source, padded.
    pub(super) vectors: Tensor,
    /// If fused, what stands for the vectors in the graph.
    pub(super) token: Option<Tensor>,
    pub(super) gathered: Arc<[Mutex<Gathered>]>,
}

impl Memory {
    pub fn new(vectors: &Tensor, spans: &Spans, fused: bool) -> Result<Self> {
        let (spans, width) = (spans.clone(), vectors.dim(1)?);
        let gathered: Arc<[Mutex<Gathered>]> = spans.iter().map(|_| Default::default()).collect();
        if !fused {
            let padded =
                |span: Range<usize>| (0..spans.longest).map(move |word| span.clone().nth(word));
            let vectors = select_or_zero(vectors, spans.iter().flat_map(padded))?;
            let vectors = vectors.reshape((spans.count(), spans.longest, width))?;
            return Ok(Self { spans, width, vectors, token: None, gathered });
        }
        let (all, lengths) = (gathered.clone(), spans.clone());
        let [token] = record(&[vectors], [(vec![0.0], 1)], move |_| {
            let sums = all.par_iter().enumerate().map(|(source, gathered)| {
                let Gathered { mut sum, mut products } = std::mem::take(&mut *locked(gathered));
                sum.resize(lengths.of(source).len() * width, 0.0);
                products.settle(&mut sum, width);
                sum
            });
            Ok(vec![sums.collect::<Vec<_>>().concat()])
        })?;
        Ok(Self { spans, width, vectors: vectors.detach(), token: Some(token), gathered })
    }

    /// The plain form's matrix for each row.
    pub(super) fn padded(&self, owners: &[usize]) -> Result<Tensor> {
        select(&self.vectors, owners.iter().copied())
    }

    /// Each query's product with each vector of its source.
    pub fn dot(&self, queries: &Tensor, owners: &[usize]) -> Result<Tensor> {
        let Some(token) = &self.token else {
            return self.padded(owners)?.matmul(&queries.unsqueeze(2)?)?.squeeze(2);
        };
        let scores = (self.dots(&values(queries)?, owners)?, self.spans.longest);
        let (this, kept, owners) = (self.clone(), queries.detach(), owners.to_vec());
        let [scores] = record(&[queries, token], [scores], move |[given]| {
            this.learn(given, &values(&kept)?, &owners);
            Ok(vec![this.sums(given, &owners)?])
        })?;
        Ok(scores)
    }

    /// For each row of weights, the weighted sum of its source's vectors.
    pub fn weigh(&self, weights: &Tensor, owners: &[usize]) -> Result<Tensor> {
        let Some(token) = &self.token else {
            return weights.unsqueeze(1)?.matmul(&self.padded(owners)?)?.squeeze(1);
        };
        let sums = (self.sums(&values(weights)?, owners)?, self.width);
        let (this, kept, owners) = (self.clone(), weights.detach(), owners.to_vec());
        let [sums] = record(&[weights, token], [sums], move |[given]| {
            this.learn(&values(&kept)?, given, &owners);
            Ok(vec![this.dots(given, &owners)?])
        })?;
        Ok(sums)
    }

    /// A matrix with a row for each owner, which `fill` makes from its number and its source's vectors.
    pub(super) fn map(
        &self,
        owners: &[usize],
        width: usize,
        fill: impl Fn(usize, &[f32], &mut [f32]) + Sync,
    ) -> Result<Vec<f32>> {
        let (all, mut out) = (&*values(&self.vectors)?, vec![0.0; owners.len() * width]);
        out.par_chunks_mut(width).enumerate().for_each(|(at, out)| {
            let span = self.spans.of(owners[at]);
            fill(at, &all[span.start * self.width..span.end * self.width], out);
        });
        Ok(out)
    }

    fn dots(&self, queries: &[f32], owners: &[usize]) -> Result<Vec<f32>> {
        self.map(owners, self.spans.longest, |at, vectors, scores| {
            vectorized(
                #[inline(always)]
                || {
                    for (score, vector) in scores.iter_mut().zip(vectors.chunks_exact(self.width)) {
                        *score = dot(row(queries, self.width, at), vector);
                    }
                },
            );
        })
    }

    fn sums(&self, weights: &[f32], owners: &[usize]) -> Result<Vec<f32>> {
        self.map(owners, self.width, |at, vectors, sum| {
            let weights = row(weights, self.spans.longest, at);
            vectorized(
                #[inline(always)]
                || {
                    for (&weight, vector) in weights.iter().zip(vectors.chunks_exact(self.width)) {
                        add_scaled(sum, weight, vector);
                    }
                },
            );
        })
    }

    fn learn(&self, by_word: &[f32], vectors: &[f32], owners: &[usize]) {
        for (at, &owner) in owners.iter().enumerate() {
            let by_word = &row(by_word, self.spans.longest, at)[..self.spans.of(owner).len()];
            locked(&self.gathered[owner]).products.push(by_word, row(vectors, self.width, at));
        }
    }
}
