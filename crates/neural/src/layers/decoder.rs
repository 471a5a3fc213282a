//! Running a stack as a decoder, for several sources in one pass.
//!
//! All beams of a source share one memory of it. They share the keys and values of their common past as
//! well: each step has a slot, and attends to the slots of the steps that led to it.

use gistmill_decode::Step;
use gistmill_nn::Matrix;
use gistmill_nn::reduce::dot;
use gistmill_nn::softmax::exponentiate;
use gistmill_nn::vector::{add_scaled, scale, vectorized};
use rayon::prelude::*;

use super::attention::Memory;
use super::encoder::runs;
use super::{Heads, Stack};
use crate::error::Error;

/// What a decoder keeps about one source.
pub struct Reading {
    /// By layer and head.
    source: Vec<Vec<Memory>>,
    /// By layer and slot: all heads' keys, then their values.
    past: Vec<Vec<Vec<f32>>>,
    /// For each step so far, the one that it follows and its slot.
    steps: Vec<(Option<usize>, usize)>,
}

impl Reading {
    /// Gives each step a slot, and returns the slots that it attends to, in order. Later steps can only
    /// follow these or their forebears, so every other slot is free.
    fn admit(&mut self, steps: &[Step]) -> Vec<Vec<usize>> {
        let first = self.steps.len();
        self.steps.extend(steps.iter().map(|step| (step.after, 0)));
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
    /// Begins to decode from an encoder's states.
    pub fn read(&self, encoded: &Matrix) -> Reading {
        let crosses = self.layers.iter().filter_map(|layer| layer.cross.as_ref());
        let source = crosses.map(|(_, project)| {
            let (projected, heads) =
                (project.apply(encoded), (0..self.heads.count).into_par_iter());
            heads.map(|head| self.heads.memory(&projected, 0..encoded.height(), head)).collect()
        });
        Reading {
            source: source.collect(),
            past: vec![Vec::new(); self.layers.len()],
            steps: Vec::new(),
        }
    }

    /// The state after each step of each reading, end to end.
    pub fn decode(&self, readings: &mut [(&mut Reading, &[Step])]) -> Result<Matrix, Error> {
        let (mut tokens, mut paths, heads) = (Vec::new(), Vec::new(), &self.heads);
        for (index, (reading, steps)) in readings.iter_mut().enumerate() {
            for (step, path) in steps.iter().zip(reading.admit(steps)) {
                tokens.push((step.token, path.len() - 1, 0));
                paths.push((index, path));
            }
        }
        let mut rows = self.embedding.apply(tokens.into_iter())?;
        let runs = runs(readings.iter().map(|(_, steps)| steps.len()));
        for (depth, layer) in self.layers.iter().enumerate() {
            let projected = layer.own.project.apply(&layer.own.norm.before(&rows));
            for (row, (reading, path)) in paths.iter().enumerate() {
                let (past, slot) = (&mut readings[*reading].0.past[depth], path[path.len() - 1]);
                past.resize_with(past.len().max(slot + 1), Vec::new);
                projected.row(row)[heads.width()..].clone_into(&mut past[slot]);
            }
            let mut recalled = Matrix::zeros(rows.height(), heads.width());
            let each = recalled.values.par_chunks_mut(heads.width()).zip(&paths).enumerate();
            each.for_each(|(row, (out, (reading, path)))| {
                heads.look_back(projected.row(row), &readings[*reading].0.past[depth], path, out);
            });
            layer.own.norm.after(&mut rows, &layer.own.output.apply(&recalled));

            if let Some((cross, _)) = &layer.cross {
                let projected = cross.project.apply(&cross.norm.before(&rows));
                let recalled = heads.join(runs.len(), |reading, head| {
                    let memory = &readings[reading].0.source[depth][head];
                    heads.recall((&projected, runs[reading].clone()), head, memory, None)
                });
                cross.norm.after(&mut rows, &cross.output.apply(&recalled));
            }
            layer.feed_forward.apply(&mut rows);
        }
        Ok(self.finish(rows))
    }
}

impl Heads {
    /// One step's attention to itself and the steps before it.
    fn look_back(&self, queries: &[f32], past: &[Vec<f32>], path: &[usize], out: &mut [f32]) {
        let (size, length) = (self.size, path.len());
        let mut scores = vec![0.0; self.count * length];
        vectorized(
            #[inline(always)]
            || {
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
            },
        );
    }
}
