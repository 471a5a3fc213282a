//! The softmax over the vocabulary.
//!
//! Training needs only each target's probability. The fused form takes the vocabulary in blocks that stay
//! in the cache, with a row for each word and a column for each target. In that layout none of the
//! three matrix products needs a transposed copy.

use std::sync::{Arc, Mutex};

use gistmill_nn::Matrix;
use gistmill_nn::activation::exp;
use gistmill_nn::gemm::{Packed, add_transposed_product, view};
use gistmill_nn::reduce::dot_serial;
use gistmill_nn::softmax::log_softmax_serial;
use gistmill_nn::vector::add;
use gistmill_nn::vectorized;
use rayon::prelude::*;

use super::{Parameter, ParameterStore};
use crate::tensor::{Tensor, add_to_rows, locked, on_gpu, record};

/// The words in a block: a multiple of the matrix kernels' six rows that fits their depth of 256.
const BLOCK: usize = 252;
/// The blocks are shared among this many tasks at most, however many threads there are, so that sums are
/// always taken in the same order.
const TASKS: usize = 8;

#[derive(Clone)]
pub struct OutputLayer {
    /// A row for each word.
    weight: Arc<Parameter>,
    bias: Arc<Parameter>,
    /// The blocks' memory, kept from batch to batch because the system is slow to allocate it anew.
    buffers: Arc<Mutex<Vec<Vec<f32>>>>,
}

/// For some words and every target, the exponential of the logit minus the block's maximum.
struct Block {
    words: Vec<usize>,
    exps: Vec<f32>,
    max: Vec<f32>,
    sums: Vec<f32>,
}

impl OutputLayer {
    pub fn new(weights: &mut ParameterStore, inputs: usize, words: usize) -> Self {
        Self {
            weight: weights.add("output.weight".into(), (words, inputs), 0.02),
            bias: weights.add("output.bias".into(), (1, words), 0.0),
            buffers: Default::default(),
        }
    }

    /// For each row, the log-probability of every word, among those that are not `excluded`.
    pub fn distributions(&self, hidden: &Tensor, excluded: &[usize]) -> Vec<f32> {
        let (words, width) = self.weight.shape;
        let mut scores = self.bias.tensor().values().repeat(hidden.height);
        self.weight.packed(true).multiply(view(hidden.values(), width), 1.0, &mut scores);
        for row in scores.chunks_mut(words) {
            excluded.iter().for_each(|&word| row[word] = f32::NEG_INFINITY);
            log_softmax_serial(row);
        }
        scores
    }

    /// The log-probability of each row's target among `words`, which are sorted and hold every target.
    pub fn log_probability(&self, hidden: &Tensor, targets: &[usize], words: &[usize]) -> Tensor {
        let places: Vec<_> =
            targets.iter().map(|target| words.partition_point(|word| word < target)).collect();
        let (matrix, bias) = (self.weight.tensor(), self.bias.tensor());
        on_gpu!((targets.len(), 1), &[hidden, &matrix, &bias], |x| {
            use crate::tensor::gpu::{gather, select};
            let (weight, bias) = (select(&x[1], words)?, select(&x[2].reshape(((), 1))?, words)?);
            let logits = x[0].matmul(&weight.t()?)?.broadcast_add(&bias.t()?)?;
            let logits = logits.broadcast_sub(&logits.detach().max_keepdim(1)?)?;
            gather(&logits, &places)? - logits.exp()?.sum_keepdim(1)?.log()?
        });
        let (x, weight, bias) = (hidden.matrix(), matrix.matrix(), bias.values());
        let columns = Packed::new(view(&x.values, x.width).transposed());
        let blocks: Vec<_> = (words.par_chunks(BLOCK))
            .map(|words| self.block(words, weight, bias, &columns, targets.len()))
            .collect();
        let normalizer = |at: usize| {
            let max = blocks.iter().map(|block| block.max[at]).fold(f32::MIN, f32::max);
            let parts = blocks.iter().map(|it| it.sums[at] * (it.max[at] - max).exp());
            max + parts.sum::<f32>().ln()
        };
        let normalizers: Vec<_> = (0..targets.len()).map(normalizer).collect();
        let result = targets.iter().enumerate().map(|(at, &target)| {
            vectorized!(dot_serial(weight.row(target), x.row(at)) + bias[target] - normalizers[at])
        });
        let result = Tensor::new(result.collect(), 1);
        let saved = Saved { layer: self.clone(), hidden: x.clone(), places, blocks, normalizers };
        let [result] =
            record(&[hidden, &matrix], [result], move |[grad]| vec![saved.backward(grad)]);
        result
    }

    fn block(
        &self,
        words: &[usize],
        weight: &Matrix,
        bias: &[f32],
        columns: &Packed,
        targets: usize,
    ) -> Block {
        let mut exps = locked(&self.buffers).pop().unwrap_or_default();
        exps.resize(words.len() * targets, 0.0);
        let rows = weight.select_rows(words.iter().copied());
        columns.multiply(view(&rows.values, rows.width), 0.0, &mut exps);
        let (mut max, mut sums) = (vec![f32::MIN; targets], vec![0.0; targets]);
        vectorized!({
            for (logits, &word) in exps.chunks_exact(targets).zip(words) {
                let bias = bias[word];
                for (max, logit) in max.iter_mut().zip(logits) {
                    *max = if logit + bias > *max { logit + bias } else { *max };
                }
            }
            for (logits, &word) in exps.chunks_exact_mut(targets).zip(words) {
                let bias = bias[word];
                for ((logit, max), sum) in logits.iter_mut().zip(&max).zip(&mut sums) {
                    *logit = exp(*logit + bias - max);
                    *sum += *logit;
                }
            }
        });
        Block { words: words.to_vec(), exps, max, sums }
    }
}

/// What one fused call keeps for its backward pass.
struct Saved {
    layer: OutputLayer,
    hidden: Arc<Matrix>,
    /// Each target's place among the blocks' words.
    places: Vec<usize>,
    blocks: Vec<Block>,
    normalizers: Vec<f32>,
}

impl Drop for Saved {
    fn drop(&mut self) {
        locked(&self.layer.buffers).extend(self.blocks.drain(..).map(|block| block.exps));
    }
}

impl Saved {
    fn backward(mut self, grad: &[f32]) -> Vec<f32> {
        let Self { layer, hidden, places, blocks, normalizers } = &mut self;
        let (width, targets) = (layer.weight.shape.1, grad.len());
        let (weight, rows) = (layer.weight.tensor(), Packed::new(view(&hidden.values, width)));
        let share = blocks.len().div_ceil(TASKS);
        let parts: Vec<_> = layer.weight.with_gradient(|dweight| {
            let (dweight, task) = (Mutex::new(dweight), blocks.par_chunks_mut(share).enumerate());
            let task = task.map(|(task, blocks)| {
                let (mut dx, mut gradient) = (vec![0.0; width * targets], Vec::new());
                for (number, block) in (task * share..).zip(blocks) {
                    let dbias = block.backward(number * BLOCK, places, grad, normalizers);
                    let dlogits = view(&block.exps, targets);
                    let own = weight.matrix().select_rows(block.words.iter().copied()).values;
                    add_transposed_product(&mut dx, view(&own, width), dlogits);
                    gradient.resize(own.len(), 0.0);
                    rows.multiply(dlogits, 0.0, &mut gradient);
                    add_to_rows(&mut locked(&dweight), &block.words, &gradient);
                    layer.bias.with_gradient(|sum| {
                        block
                            .words
                            .iter()
                            .zip(dbias)
                            .for_each(|(&word, gradient)| sum[word] += gradient);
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
        dx
    }
}

impl Block {
    /// Turns the exponentials into the logits' gradients, and gives each word's sum of them. `first` is the
    /// place of its first word.
    fn backward(
        &mut self,
        first: usize,
        places: &[usize],
        grad: &[f32],
        normalizers: &[f32],
    ) -> Vec<f32> {
        let (targets, mut sums) = (grad.len(), vec![0.0; self.words.len()]);
        let scale = |at: usize| -grad[at] * (self.max[at] - normalizers[at]).exp();
        let scales: Vec<_> = (0..targets).map(scale).collect();
        vectorized!({
            for (exps, sum) in self.exps.chunks_exact_mut(targets).zip(&mut sums) {
                *sum = dot_serial(exps, &scales);
                for (power, scale) in exps.iter_mut().zip(&scales) {
                    *power *= scale;
                }
            }
        });
        for (at, place) in places.iter().enumerate() {
            if let Some(word) = place.checked_sub(first).filter(|&word| word < sums.len()) {
                self.exps[word * targets + at] += grad[at];
                sums[word] += grad[at];
            }
        }
        sums
    }
}
