//! Running a stack as a decoder, for several sources in one pass.
//!
//! All beams of a source share its cross-attention keys and values, and those of their common prefix: each
//! step has a slot in the cache, and attends to the slots of its ancestors.

use gistmill_decode::Step;
use gistmill_nn::Matrix;
use gistmill_nn::reduce::dot;
use gistmill_nn::softmax::exponentiate;
use gistmill_nn::vector::{add_scaled, scale};
use gistmill_nn::vectorized;
use rayon::prelude::*;

use super::attention::KeysValues;
use super::encoder::ranges;
use super::{Heads, Stack};
use crate::error::Error;

/// A decoder's key-value cache for one source.
pub struct KvCache {
    /// By layer and head.
    source: Vec<Vec<KeysValues>>,
    /// By layer and slot: all heads' keys, then their values.
    past: Vec<Vec<Vec<f32>>>,
    /// For each step so far, its parent and its slot.
    steps: Vec<(Option<usize>, usize)>,
}

impl KvCache {
    /// Gives each step a slot, and returns the slots that it attends to, in order. Later steps can only
    /// follow these or their ancestors, so every other slot is free.
    fn allocate_slots(&mut self, steps: &[Step]) -> Vec<Vec<usize>> {
        let first = self.steps.len();
        self.steps.extend(steps.iter().map(|step| (step.parent, 0)));
        let path = |step| {
            Vec::from_iter(std::iter::successors(Some(step), |&step: &usize| self.steps[step].0))
        };
        let paths: Vec<_> = (first..self.steps.len()).map(path).collect();
        let mut taken = vec![false; self.steps.len()];
        for &step in paths.iter().flatten().filter(|&&step| step < first) {
            taken[self.steps[step].1] = true;
        }
        let free = (0..taken.len()).filter(|&slot| !taken[slot]);
        self.steps[first..].iter_mut().zip(free).for_each(|(step, slot)| step.1 = slot);
        paths
            .iter()
            .map(|path| path.iter().rev().map(|&step| self.steps[step].1).collect())
            .collect()
    }
}

impl Stack {
    /// The cache for decoding from an encoder's states.
    pub fn kv_cache(&self, encoded: &Matrix) -> KvCache {
        let crosses = self.layers.iter().filter_map(|layer| layer.cross_attention.as_ref());
        let source = crosses.map(|(_, projection)| {
            let (projected, heads) =
                (projection.apply(encoded), (0..self.heads.count).into_par_iter());
            heads
                .map(|head| self.heads.keys_values(&projected, 0..encoded.height(), head))
                .collect()
        });
        KvCache {
            source: source.collect(),
            past: vec![Vec::new(); self.layers.len()],
            steps: Vec::new(),
        }
    }

    /// The state after each step of each cache, end to end.
    pub fn decode(&self, caches: &mut [(&mut KvCache, &[Step])]) -> Result<Matrix, Error> {
        let (mut tokens, mut paths, heads) = (Vec::new(), Vec::new(), &self.heads);
        for (index, (cache, steps)) in caches.iter_mut().enumerate() {
            for (step, path) in steps.iter().zip(cache.allocate_slots(steps)) {
                tokens.push((step.token, path.len() - 1, 0));
                paths.push((index, path));
            }
        }
        let mut rows = self.embedding.apply(tokens.into_iter())?;
        let ranges = ranges(caches.iter().map(|(_, steps)| steps.len()));
        for (depth, layer) in self.layers.iter().enumerate() {
            let projected = layer
                .self_attention
                .projection
                .apply(&layer.self_attention.norm.sublayer_input(&rows));
            for (row, (cache, path)) in paths.iter().enumerate() {
                let (past, slot) = (&mut caches[*cache].0.past[depth], path[path.len() - 1]);
                past.resize_with(past.len().max(slot + 1), Vec::new);
                projected.row(row)[heads.width()..].clone_into(&mut past[slot]);
            }
            let mut context = Matrix::zeros(rows.height(), heads.width());
            let each = context.values.par_chunks_mut(heads.width()).zip(&paths).enumerate();
            each.for_each(|(row, (out, (cache, path)))| {
                heads.attend_to_past(projected.row(row), &caches[*cache].0.past[depth], path, out);
            });
            layer
                .self_attention
                .norm
                .add_residual(&mut rows, &layer.self_attention.output.apply(&context));

            if let Some((cross_attention, _)) = &layer.cross_attention {
                let projected =
                    cross_attention.projection.apply(&cross_attention.norm.sublayer_input(&rows));
                let context = heads.concat(ranges.len(), |cache, head| {
                    let keys_values = &caches[cache].0.source[depth][head];
                    heads.attend((&projected, ranges[cache].clone()), head, keys_values, None)
                });
                cross_attention
                    .norm
                    .add_residual(&mut rows, &cross_attention.output.apply(&context));
            }
            layer.feed_forward.apply(&mut rows);
        }
        Ok(self.finish(rows))
    }
}

impl Heads {
    /// One step's causal self-attention.
    fn attend_to_past(&self, queries: &[f32], past: &[Vec<f32>], path: &[usize], out: &mut [f32]) {
        let (size, length) = (self.size, path.len());
        let mut scores = vec![0.0; self.count * length];
        vectorized!({
            for (at, &slot) in path.iter().enumerate() {
                let pairs = queries.chunks_exact(size).zip(past[slot].chunks_exact(size));
                for (head, (query, key)) in pairs.take(self.count).enumerate() {
                    scores[head * length + at] = dot(query, key) * self.scale;
                }
            }
            for (head, scores) in scores.chunks_mut(length).enumerate() {
                self.bias.as_ref().inspect(|bias| bias.add(head, length - 1, scores));
                let (_, sum) = exponentiate(scores);
                scale(scores, sum.recip());
            }
            for (at, &slot) in path.iter().enumerate() {
                let values = past[slot][self.width()..].chunks_exact(size);
                for (head, (out, value)) in out.chunks_exact_mut(size).zip(values).enumerate() {
                    add_scaled(out, scores[head * length + at], value);
                }
            }
        });
    }
}
