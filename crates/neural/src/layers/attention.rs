//! Attention to a whole sequence: an encoder's to itself, and a decoder's to its source.

use std::ops::Range;

use rayon::prelude::*;
use rten_tensor::Matrix;

use super::{CHUNK, Heads, RelativeBias};
use crate::kernels::{Full, Half, Rows, exponentiate, multiply, view};

enum Operand {
    Full(Full),
    Half(Half),
}

impl Operand {
    fn new(matrix: Matrix, halved: bool) -> Self {
        if halved { Self::Half(Half::new(matrix)) } else { Self::Full(Full::new(matrix)) }
    }

    fn apply(&self, left: &[f32], width: usize, out: &mut [f32]) {
        match self {
            Self::Full(right) => right.apply(view(left, width), out),
            Self::Half(right) => right.apply(left, out),
        }
    }
}

/// One head's keys and values for one sequence, laid out for products.
pub struct Memory {
    keys: Operand,
    values: Operand,
    length: usize,
}

impl Heads {
    /// A head's memory of these rows, which end with all heads' keys and then their values.
    pub(super) fn memory(&self, projected: &Rows, rows: Range<usize>, head: usize) -> Memory {
        let part = |from_end: usize| {
            let first = projected.width - from_end * self.width() + head * self.size;
            projected.part(rows.clone(), first..first + self.size)
        };
        Memory {
            keys: Operand::new(part(2).transposed(), self.halved),
            values: Operand::new(part(1), self.halved),
            length: rows.len(),
        }
    }

    /// What one head makes of the queries that these rows start with.
    pub(super) fn recall(
        &self,
        (projected, rows): (&Rows, Range<usize>),
        head: usize,
        memory: &Memory,
        bias: Option<&RelativeBias>,
    ) -> Vec<f32> {
        let mut queries = Vec::with_capacity(rows.len() * self.size);
        for row in rows.clone() {
            let query = &projected.row(row)[head * self.size..][..self.size];
            queries.extend(query.iter().map(|value| value * self.scale));
        }
        let mut scores = vec![0.0; rows.len().min(CHUNK) * memory.length];
        for (chunk, queries) in queries.chunks_mut(CHUNK * self.size).enumerate() {
            let scores = &mut scores[..queries.len() / self.size * memory.length];
            memory.keys.apply(queries, self.size, scores);
            let mut sums = [0.0; CHUNK];
            for (row, scores) in scores.chunks_mut(memory.length).enumerate() {
                bias.inspect(|bias| bias.add(head, chunk * CHUNK + row, scores));
                sums[row] = exponentiate(scores).1;
            }
            memory.values.apply(scores, memory.length, queries);
            // The softmax's division is cheaper after the product, where rows are short.
            queries
                .chunks_mut(self.size)
                .zip(sums)
                .for_each(|(row, sum)| multiply(row, sum.recip()));
        }
        queries
    }

    /// Runs `recall` for each of so many sequences and each head, and joins the heads of each row.
    pub(super) fn join(
        &self,
        sequences: usize,
        recall: impl Fn(usize, usize) -> Vec<f32> + Sync,
    ) -> Rows {
        let tasks = (0..sequences * self.count).into_par_iter().with_max_len(2);
        let parts: Vec<_> =
            tasks.map(|task| recall(task / self.count, task % self.count)).collect();
        let mut values = Vec::with_capacity(parts.iter().map(Vec::len).sum());
        for heads in parts.chunks(self.count) {
            for start in (0..heads[0].len()).step_by(self.size) {
                heads.iter().for_each(|head| values.extend_from_slice(&head[start..][..self.size]));
            }
        }
        Rows { width: self.width(), values }
    }
}
