//! The softmax over the vocabulary.
//!
//! Training needs only each target's probability. The fused form takes the vocabulary in blocks that stay
//! in the cache, with a row for each word and a column for each target. That way round, the three products
//! read the weights and the block as they lie.

use std::sync::{Arc, Mutex};

use candle_core::{Result, Tensor};
use rayon::prelude::*;

use super::fused::{locked, record, values};
use super::kernels::{
    Packed, add, add_transposed_product, dot, exp, gather, matrix, multiply, pack, row, row_mut,
    sum_of, vectorized,
};
use super::{Parameter, Weights, select, tabulate};

/// The words in a block: a multiple of the matrix kernels' six rows that fits their depth of 256.
const BLOCK: usize = 252;
/// The blocks are shared among this many tasks at most, however many threads there are, so that sums are
/// always taken in the same order.
const TASKS: usize = 8;

#[derive(Clone)]
pub struct Output {
    /// A row for each word.
    weight: Arc<Parameter>,
    bias: Arc<Parameter>,
    /// The blocks' memory, kept from batch to batch because the system is slow to give it anew.
    spare: Arc<Mutex<Vec<Vec<f32>>>>,
}

/// For some words and every target, e to the logit less the block's greatest.
struct Block {
    words: Vec<usize>,
    powers: Vec<f32>,
    greatest: Vec<f32>,
    sums: Vec<f32>,
}

impl Output {
    pub fn new(weights: &mut Weights, inputs: usize, words: usize) -> Result<Self> {
        Ok(Self {
            weight: weights.add("output.weight".into(), (words, inputs), 0.02)?,
            bias: weights.add("output.bias".into(), (1, words), 0.0)?,
            spare: Default::default(),
        })
    }

    /// For each row, the log-probability of every word, among those that are not `left_out`.
    pub fn distributions(&self, hidden: &Tensor, left_out: &[usize]) -> Result<Vec<f32>> {
        let (words, width) = self.weight.shape;
        let mut scores = values(&self.bias.tensor)?.repeat(hidden.dim(0)?);
        let weight = self.weight.packed(true)?;
        multiply(&mut scores, 1.0, matrix(&values(hidden)?, width), &weight);
        for row in scores.chunks_mut(words) {
            left_out.iter().for_each(|&word| row[word] = f32::NEG_INFINITY);
            vectorized(
                #[inline(always)]
                || normalize(row),
            );
        }
        Ok(scores)
    }

    /// The log-probability of each row's target among `words`, which are sorted and hold every target.
    pub fn log_probability(
        &self,
        hidden: &Tensor,
        targets: &[usize],
        words: &[usize],
    ) -> Result<Tensor> {
        let places: Vec<_> =
            targets.iter().map(|target| words.partition_point(|word| word < target)).collect();
        if !self.weight.fused {
            let weight = select(&self.weight.tensor, words.iter().copied())?;
            let bias = select(&self.bias.tensor.reshape(((), 1))?, words.iter().copied())?;
            let logits = hidden.matmul(&weight.t()?)?.broadcast_add(&bias.t()?)?;
            let places = tabulate((places.len(), 1), hidden.device(), |row, _| places[row] as u32)?;
            let logits = logits.broadcast_sub(&logits.detach().max_keepdim(1)?)?;
            return logits.gather(&places, 1)? - logits.exp()?.sum_keepdim(1)?.log()?;
        }
        let (x, width) = (&*values(hidden)?, self.weight.shape.1);
        let (weight, bias) = (&*values(&self.weight.tensor)?, &*values(&self.bias.tensor)?);
        let columns = pack(matrix(x, width).transposed());
        let blocks: Vec<_> = (words.par_chunks(BLOCK))
            .map(|words| self.block(words, weight, bias, &columns, targets.len()))
            .collect();
        let normalizer = |at: usize| {
            let greatest = blocks.iter().map(|block| block.greatest[at]).fold(f32::MIN, f32::max);
            let parts = blocks.iter().map(|it| it.sums[at] * (it.greatest[at] - greatest).exp());
            greatest + parts.sum::<f32>().ln()
        };
        let normalizers: Vec<_> = (0..targets.len()).map(normalizer).collect();
        let result = targets.iter().enumerate().map(|(at, &target)| {
            vectorized(
                #[inline(always)]
                || {
                    dot(row(weight, width, target), row(x, width, at)) + bias[target]
                        - normalizers[at]
                },
            )
        });
        let result = (result.collect(), 1);
        let pass =
            Pass { layer: self.clone(), hidden: hidden.detach(), places, blocks, normalizers };
        let inputs = [hidden, &self.weight.tensor];
        let [result] = record(&inputs, [result], move |[given]| Ok(vec![pass.backward(given)?]))?;
        Ok(result)
    }

    fn block(
        &self,
        words: &[usize],
        weight: &[f32],
        bias: &[f32],
        columns: &Packed,
        targets: usize,
    ) -> Block {
        let width = self.weight.shape.1;
        let mut powers = locked(&self.spare).pop().unwrap_or_default();
        powers.resize(words.len() * targets, 0.0);
        let weight = gather(weight, width, words.iter().copied());
        multiply(&mut powers, 0.0, matrix(&weight, width), columns);
        let (mut greatest, mut sums) = (vec![f32::MIN; targets], vec![0.0; targets]);
        vectorized(
            #[inline(always)]
            || {
                for (logits, &word) in powers.chunks_exact(targets).zip(words) {
                    let bias = bias[word];
                    for (greatest, logit) in greatest.iter_mut().zip(logits) {
                        *greatest = if logit + bias > *greatest { logit + bias } else { *greatest };
                    }
                }
                for (logits, &word) in powers.chunks_exact_mut(targets).zip(words) {
                    let bias = bias[word];
                    for ((logit, greatest), sum) in logits.iter_mut().zip(&greatest).zip(&mut sums)
                    {
                        *logit = exp(*logit + bias - greatest);
                        *sum += *logit;
                    }
                }
            },
        );
        Block { words: words.to_vec(), powers, greatest, sums }
    }
}

/// Turns logits into log-probabilities.
#[inline(always)]
fn normalize(logits: &mut [f32]) {
    let mut greatest = f32::MIN;
    for &logit in &*logits {
        greatest = greatest.max(logit);
    }
    let sum = sum_of(
        logits,
        logits,
        #[inline(always)]
        |logit, _| exp(logit - greatest),
    );
    let normalizer = greatest + sum.ln();
    for logit in logits {
        *logit -= normalizer;
    }
}

/// One fused use.
struct Pass {
    layer: Output,
    hidden: Tensor,
    /// Each target's place among the blocks' words.
    places: Vec<usize>,
    blocks: Vec<Block>,
    normalizers: Vec<f32>,
}

impl Drop for Pass {
    fn drop(&mut self) {
        locked(&self.layer.spare).extend(self.blocks.drain(..).map(|block| block.powers));
    }
}

impl Pass {
    fn backward(mut self, given: &[f32]) -> Result<Vec<f32>> {
        let Self { layer, hidden, places, blocks, normalizers } = &mut self;
        let (width, targets) = (layer.weight.shape.1, given.len());
        let (weight, rows) =
            (&*values(&layer.weight.tensor)?, pack(matrix(&values(hidden)?, width)));
        let share = blocks.len().div_ceil(TASKS);
        let parts: Vec<_> = layer.weight.with_gradient(|dweight| {
            let (dweight, task) = (Mutex::new(dweight), blocks.par_chunks_mut(share).enumerate());
            let task = task.map(|(task, blocks)| {
                let (mut dx, mut found) = (vec![0.0; width * targets], Vec::new());
                for (number, block) in (task * share..).zip(blocks) {
                    let dbias = block.differentiate(number * BLOCK, places, given, normalizers);
                    let dlogits = matrix(&block.powers, targets);
                    let own = gather(weight, width, block.words.iter().copied());
                    add_transposed_product(&mut dx, matrix(&own, width), dlogits);
                    found.resize(own.len(), 0.0);
                    multiply(&mut found, 0.0, dlogits, &rows);
                    let mut dweight = locked(&dweight);
                    for (&word, found) in block.words.iter().zip(found.chunks(width)) {
                        add(row_mut(&mut dweight, width, word), found);
                    }
                    layer.bias.with_gradient(|sum| {
                        block.words.iter().zip(dbias).for_each(|(&word, found)| sum[word] += found);
                    });
                }
                dx
            });
            task.collect()
        });
        let sum = parts.into_iter().reduce(|mut sum, part| {
            add(&mut sum, &part);
            sum
        });
        let (sum, mut dx) = (sum.unwrap_or_default(), vec![0.0; targets * width]);
        for (target, dx) in dx.chunks_mut(width).enumerate() {
            dx.iter_mut().zip(sum[target..].iter().step_by(targets)).for_each(|(dx, &x)| *dx = x);
        }
        Ok(dx)
    }
}

impl Block {
    /// Turns the powers into the logits' gradients, and gives each word's sum of them. `first` is the
    /// place of its first word.
    fn differentiate(
        &mut self,
        first: usize,
        places: &[usize],
        given: &[f32],
        normalizers: &[f32],
    ) -> Vec<f32> {
        let (targets, mut sums) = (given.len(), vec![0.0; self.words.len()]);
        let scale = |at: usize| -given[at] * (self.greatest[at] - normalizers[at]).exp();
        let scales: Vec<_> = (0..targets).map(scale).collect();
        vectorized(
            #[inline(always)]
            || {
                for (powers, sum) in self.powers.chunks_exact_mut(targets).zip(&mut sums) {
                    *sum = dot(powers, &scales);
                    for (power, scale) in powers.iter_mut().zip(&scales) {
                        *power *= scale;
                    }
                }
            },
        );
        for (at, place) in places.iter().enumerate() {
            if let Some(word) = place.checked_sub(first).filter(|&word| word < sums.len()) {
                self.powers[word * targets + at] += given[at];
                sums[word] += given[at];
            }
        }
        sums
    }
}
