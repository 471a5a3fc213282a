//! Additive attention (Bahdanau et al. 2015): word i scores v · tanh(key_i + query + w coverage_i).
//!
//! The plain form makes several tensors of rows × words × width at every step, and they are most of its
//! time. The fused one makes none. It also takes no tanh: that of k + q is 1 - 2 / (1 + e^2k e^2q), and a
//! key's power is found once for all the steps.

use std::sync::Arc;

use candle_core::{Device, Result, Tensor};
use rayon::prelude::*;

use super::fused::{locked, record, values};
use super::kernels::{add, add_scaled, dot, exp, row, vectorized};
use super::{Linear, Memory, Parameter, Spans, Weights};

pub struct Attention {
    key: Linear,
    query: Linear,
    score: Arc<Parameter>,
    coverage: Arc<Parameter>,
}

impl Attention {
    /// Between states and queries of these widths.
    pub fn new(weights: &mut Weights, name: &str, states: usize, queries: usize) -> Result<Self> {
        Ok(Self {
            key: Linear::unbiased(weights, &format!("{name}.key"), states, states)?,
            query: Linear::new(weights, &format!("{name}.query"), queries, states)?,
            score: weights.add(format!("{name}.score"), (1, states), (states as f32).powf(-0.5))?,
            // Zero, so that turning coverage on changes nothing at first.
            coverage: weights.add(format!("{name}.coverage"), (1, states), 0.0)?,
        })
    }

    /// The keys of an encoder's states, for [`scores`](Self::scores).
    pub fn keys(&self, states: &Tensor, spans: &Spans) -> Result<Memory> {
        let mut keys = Memory::new(&self.key.apply(&[states])?, spans, self.score.fused)?;
        if self.score.fused {
            let powers = powers(&values(&keys.vectors)?);
            keys.vectors = Tensor::from_vec(powers, keys.vectors.shape(), &Device::Cpu)?;
        }
        Ok(keys)
    }

    /// Each word's score, for a query made of these inputs.
    pub fn scores(
        &self,
        keys: &Memory,
        inputs: &[&Tensor],
        coverage: Option<&Tensor>,
        owners: &[usize],
    ) -> Result<Tensor> {
        let queries = self.query.apply(inputs)?;
        let Some(token) = &keys.token else {
            let mut sums = keys.padded(owners)?.broadcast_add(&queries.unsqueeze(1)?)?;
            if let Some(coverage) = coverage {
                sums = (sums + coverage.unsqueeze(2)?.broadcast_mul(&self.coverage.tensor)?)?;
            }
            return sums.tanh()?.broadcast_mul(&self.score.tensor)?.sum(2);
        };
        let step = Step {
            keys: keys.clone(),
            owners: owners.to_vec(),
            queries: powers(&values(&queries)?),
            coverage: coverage
                .map(|coverage| values(coverage).map(|it| it.to_vec()))
                .transpose()?,
            weights: [self.score.clone(), self.coverage.clone()],
        };
        let inputs: Vec<_> = [&queries].into_iter().chain(coverage).chain([token]).collect();
        let scores = (step.forward()?, keys.spans.longest());
        let [scores] = record(&inputs, [scores], move |[given]| step.backward(given))?;
        Ok(scores)
    }
}

/// e^2x of each.
fn powers(x: &[f32]) -> Vec<f32> {
    let mut powers = x.to_vec();
    powers.par_chunks_mut(1 << 16).for_each(|part| {
        vectorized(
            #[inline(always)]
            || {
                for x in part {
                    *x = exp(2.0 * *x);
                }
            },
        );
    });
    powers
}

/// One fused use. Its keys and queries are powers.
struct Step {
    keys: Memory,
    owners: Vec<usize>,
    queries: Vec<f32>,
    coverage: Option<Vec<f32>>,
    /// v and w.
    weights: [Arc<Parameter>; 2],
}

impl Step {
    fn covered(&self, at: usize, word: usize) -> Option<f32> {
        self.coverage.as_ref().map(|coverage| coverage[at * self.keys.spans.longest() + word])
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

    fn forward(&self) -> Result<Vec<f32>> {
        let (v, w) = (&*values(&self.weights[0].tensor)?, &*values(&self.weights[1].tensor)?);
        self.keys.map(&self.owners, self.keys.spans.longest(), |at, keys, scores| {
            let mut active = vec![0.0; v.len()];
            vectorized(
                #[inline(always)]
                || {
                    for (word, key) in keys.chunks_exact(v.len()).enumerate() {
                        self.activate(at, word, key, w, &mut active);
                        scores[word] = dot(v, &active);
                    }
                },
            );
        })
    }

    /// The gradients of the queries and of any coverage.
    fn backward(&self, given: &[f32]) -> Result<Vec<Vec<f32>>> {
        let (v, w) = (&*values(&self.weights[0].tensor)?, &*values(&self.weights[1].tensor)?);
        let (width, words) = (v.len(), self.keys.spans.longest());
        // A row holds the gradients of v, w, its query and its coverage.
        let found = self.keys.map(&self.owners, 3 * width + words, |at, keys, found| {
            let (dv, found) = found.split_at_mut(width);
            let (dw, found) = found.split_at_mut(width);
            let (dquery, dcoverage) = found.split_at_mut(width);
            let dkeys = &mut locked(&self.keys.gathered[self.owners[at]]).sum;
            dkeys.resize(keys.len(), 0.0);
            let mut active = vec![0.0; width];
            vectorized(
                #[inline(always)]
                || {
                    let pairs = keys.chunks_exact(width).zip(dkeys.chunks_exact_mut(width));
                    for (word, (key, dkey)) in pairs.enumerate() {
                        self.activate(at, word, key, w, &mut active);
                        spread(given[at * words + word], v, &mut active, dv, dquery, dkey);
                        if let Some(covered) = self.covered(at, word) {
                            add_scaled(dw, covered, &active);
                            dcoverage[word] = dot(w, &active);
                        }
                    }
                },
            );
        })?;
        let columns = |start: usize, length: usize| {
            found.chunks(3 * width + words).map(move |row| &row[start..start + length])
        };
        for (at, weight) in self.weights.iter().enumerate() {
            weight.with_gradient(|sum| columns(at * width, width).for_each(|row| add(sum, row)));
        }
        let dcoverage = self.coverage.as_ref().map(|_| columns(3 * width, words));
        let parts = [columns(2 * width, width)].into_iter().chain(dcoverage);
        Ok(parts.map(|rows| Vec::from_iter(rows).concat()).collect())
    }
}

/// Passes one score's gradient back, and turns each tanh into the gradient of its argument.
#[inline(always)]
fn spread(
    given: f32,
    v: &[f32],
    active: &mut [f32],
    dv: &mut [f32],
    dquery: &mut [f32],
    dkey: &mut [f32],
) {
    for ((((tanh, v), dv), dquery), dkey) in active.iter_mut().zip(v).zip(dv).zip(dquery).zip(dkey)
    {
        *dv = tanh.mul_add(given, *dv);
        *tanh = given * v * tanh.mul_add(-*tanh, 1.0);
        *dquery += *tanh;
        *dkey += *tanh;
    }
}
