//! Additive attention (Bahdanau et al. 2015): word i scores v · tanh(key_i + query + w coverage_i).
//!
//! Unfused, it makes several tensors of rows × words × width at every step, which take most of its time.
//! The fused form makes none. It also computes no tanh: tanh(k + q) = 1 - 2 / (1 + e^2k e^2q), and a key's
//! exponential serves all the steps.

use std::sync::Arc;

use gistmill_nn::activation::exp;
use gistmill_nn::matrix::row;
use gistmill_nn::reduce::dot_serial;
use gistmill_nn::vector::{add, add_scaled_fma};
use gistmill_nn::vectorized;
use rayon::prelude::*;

use super::{Linear, Memory, Parameter, ParameterStore, Segments};
use crate::tensor::{Tensor, columns, locked, on_gpu, record};

pub struct Attention {
    key: Linear,
    query: Linear,
    score: Arc<Parameter>,
    coverage: Arc<Parameter>,
}

impl Attention {
    /// Between states and queries of these widths.
    pub fn new(weights: &mut ParameterStore, name: &str, states: usize, queries: usize) -> Self {
        Self {
            key: Linear::unbiased(weights, &format!("{name}.key"), states, states),
            query: Linear::new(weights, &format!("{name}.query"), queries, states),
            score: weights.add(format!("{name}.score"), (1, states), (states as f32).powf(-0.5)),
            // Zero, so that turning coverage on changes nothing at first.
            coverage: weights.add(format!("{name}.coverage"), (1, states), 0.0),
        }
    }

    /// The keys of an encoder's states, for [`scores`](Self::scores).
    pub fn keys(&self, states: &Tensor, segments: &Segments) -> Memory {
        let keys = self.key.apply(&[states]);
        Memory::new(
            &if keys.is_on_gpu() { keys } else { keys.with_values(exps(keys.values())) },
            segments,
        )
    }

    /// Each word's score, for a query made of these inputs.
    pub fn scores(
        &self,
        keys: &Memory,
        inputs: &[&Tensor],
        coverage: Option<&Tensor>,
        source_ids: &[usize],
    ) -> Tensor {
        let queries = self.query.apply(inputs);
        let inputs: Vec<_> =
            [&queries].into_iter().chain(coverage).chain([&keys.vectors]).collect();
        on_gpu!(
            (source_ids.len(), keys.segments.longest()),
            &[&[&self.score.tensor(), &self.coverage.tensor()], &inputs[..]].concat(),
            |x| {
                let (v, w, queries, vectors) = (&x[0], &x[1], &x[2], &x[x.len() - 1]);
                let mut sums =
                    keys.padded(vectors, source_ids)?.broadcast_add(&queries.unsqueeze(1)?)?;
                if coverage.is_some() {
                    sums = (sums + x[3].unsqueeze(2)?.broadcast_mul(w)?)?;
                }
                sums.tanh()?.broadcast_mul(v)?.sum(2)
            }
        );
        let step = FusedAttention {
            keys: keys.clone(),
            source_ids: source_ids.to_vec(),
            queries: exps(queries.values()),
            coverage: coverage.map(|coverage| coverage.values().to_vec()),
            weights: [self.score.clone(), self.coverage.clone()],
        };
        let scores = Tensor::new(step.forward(), keys.segments.longest());
        let [scores] = record(&inputs, [scores], move |[grad]| step.backward(grad));
        scores
    }
}

/// e^2x of each.
fn exps(x: &[f32]) -> Vec<f32> {
    let mut exps = x.to_vec();
    exps.par_chunks_mut(1 << 16).for_each(|part| {
        vectorized!({
            for x in part {
                *x = exp(2.0 * *x);
            }
        });
    });
    exps
}

/// One fused call. Its keys and queries are exponentiated.
struct FusedAttention {
    keys: Memory,
    source_ids: Vec<usize>,
    queries: Vec<f32>,
    coverage: Option<Vec<f32>>,
    /// v and w.
    weights: [Arc<Parameter>; 2],
}

impl FusedAttention {
    fn covered(&self, at: usize, word: usize) -> Option<f32> {
        self.coverage.as_ref().map(|coverage| coverage[at * self.keys.segments.longest() + word])
    }

    /// Sets `out` to the tanh for one word of one row.
    #[inline(always)]
    fn activate(&self, at: usize, word: usize, key: &[f32], w: &[f32], out: &mut [f32]) {
        let terms = out.iter_mut().zip(key).zip(row(&self.queries, key.len(), at));
        if let Some(covered) = self.covered(at, word) {
            for (((out, key), query), w) in terms.zip(w) {
                *out = 1.0 - 2.0 / (key * query).mul_add(exp(2.0 * covered * w), 1.0);
            }
        } else {
            for ((out, key), query) in terms {
                *out = 1.0 - 2.0 / key.mul_add(*query, 1.0);
            }
        }
    }

    fn forward(&self) -> Vec<f32> {
        let weights = self.weights.each_ref().map(|weight| weight.tensor());
        let [v, w] = weights.each_ref().map(Tensor::values);
        self.keys.map(&self.source_ids, self.keys.segments.longest(), |at, keys, scores| {
            let mut activations = vec![0.0; v.len()];
            vectorized!({
                for (word, key) in keys.chunks_exact(v.len()).enumerate() {
                    self.activate(at, word, key, w, &mut activations);
                    scores[word] = dot_serial(v, &activations);
                }
            });
        })
    }

    /// The gradients of the queries and of any coverage.
    fn backward(&self, grad: &[f32]) -> Vec<Vec<f32>> {
        let weights = self.weights.each_ref().map(|weight| weight.tensor());
        let [v, w] = weights.each_ref().map(Tensor::values);
        let (width, words) = (v.len(), self.keys.segments.longest());
        // A row holds the gradients of v, w, its query and its coverage.
        let gradients =
            self.keys.map(&self.source_ids, 3 * width + words, |at, keys, gradients| {
                let (dv, gradients) = gradients.split_at_mut(width);
                let (dw, gradients) = gradients.split_at_mut(width);
                let (dquery, dcoverage) = gradients.split_at_mut(width);
                let dkeys = &mut locked(&self.keys.gradients[self.source_ids[at]]).sum;
                dkeys.resize(keys.len(), 0.0);
                let mut activations = vec![0.0; width];
                vectorized!({
                    let pairs = keys.chunks_exact(width).zip(dkeys.chunks_exact_mut(width));
                    for (word, (key, dkey)) in pairs.enumerate() {
                        self.activate(at, word, key, w, &mut activations);
                        backward_word(
                            grad[at * words + word],
                            v,
                            &mut activations,
                            dv,
                            dquery,
                            dkey,
                        );
                        if let Some(covered) = self.covered(at, word) {
                            add_scaled_fma(dw, covered, &activations);
                            dcoverage[word] = dot_serial(w, &activations);
                        }
                    }
                });
            });
        let part = |at: usize, length| {
            columns(&gradients, 3 * width + words, at * width..at * width + length)
        };
        for (at, weight) in self.weights.iter().enumerate() {
            weight.with_gradient(|sum| part(at, width).chunks(width).for_each(|row| add(sum, row)));
        }
        [part(2, width)].into_iter().chain(self.coverage.as_ref().map(|_| part(3, words))).collect()
    }
}

/// Backpropagates one score's gradient, and turns each tanh into the gradient of its argument.
#[inline(always)]
fn backward_word(
    grad: f32,
    v: &[f32],
    activations: &mut [f32],
    dv: &mut [f32],
    dquery: &mut [f32],
    dkey: &mut [f32],
) {
    for ((((tanh, v), dv), dquery), dkey) in
        activations.iter_mut().zip(v).zip(dv).zip(dquery).zip(dkey)
    {
        *dv = tanh.mul_add(grad, *dv);
        *tanh = grad * v * tanh.mul_add(-*tanh, 1.0);
        *dquery += *tanh;
        *dkey += *tanh;
    }
}
