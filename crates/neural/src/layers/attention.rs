//! Unmasked attention: an encoder's self-attention, and a decoder's cross-attention.

use std::ops::Range;

use gistmill_nn::Matrix;
use gistmill_nn::gemm::{Packed, PackedF16, View, view};
use gistmill_nn::layers::transformer::CHUNK;
use gistmill_nn::softmax::exponentiate;
use gistmill_nn::vector::scale;
use rayon::prelude::*;

use super::{Heads, RelativeBias};

enum Operand {
    F32(Packed),
    F16(PackedF16),
}

impl Operand {
    fn new(matrix: View, kv_in_f16: bool) -> Self {
        if kv_in_f16 { Self::F16(PackedF16::new(matrix)) } else { Self::F32(Packed::new(matrix)) }
    }

    fn apply(&self, left: &[f32], width: usize, out: &mut [f32]) {
        match self {
            Self::F32(right) => right.multiply(view(left, width), 0.0, out),
            Self::F16(right) => right.multiply(left, out),
        }
    }
}

/// One head's keys and values for one sequence, laid out for products.
pub struct KeysValues {
    keys: Operand,
    values: Operand,
    length: usize,
}

impl Heads {
    /// A head's keys and values from these rows, which end with all heads' keys and then their values.
    pub(super) fn keys_values(
        &self,
        projected: &Matrix,
        rows: Range<usize>,
        head: usize,
    ) -> KeysValues {
        let part = |from_end: usize| {
            let first = projected.width - from_end * self.width() + head * self.size;
            view(&projected.values, projected.width).slice((rows.clone(), first..first + self.size))
        };
        KeysValues {
            keys: Operand::new(part(2).transposed(), self.kv_in_f16),
            values: Operand::new(part(1), self.kv_in_f16),
            length: rows.len(),
        }
    }

    /// One head's attention for the queries that these rows start with.
    pub(super) fn attend(
        &self,
        (projected, rows): (&Matrix, Range<usize>),
        head: usize,
        keys_values: &KeysValues,
        bias: Option<&RelativeBias>,
    ) -> Vec<f32> {
        let mut queries = Vec::with_capacity(rows.len() * self.size);
        for row in rows.clone() {
            let query = &projected.row(row)[head * self.size..][..self.size];
            queries.extend(query.iter().map(|value| value * self.scale));
        }
        let mut scores = vec![0.0; rows.len().min(CHUNK) * keys_values.length];
        for (chunk, queries) in queries.chunks_mut(CHUNK * self.size).enumerate() {
            let scores = &mut scores[..queries.len() / self.size * keys_values.length];
            keys_values.keys.apply(queries, self.size, scores);
            let mut sums = [0.0; CHUNK];
            for (row, scores) in scores.chunks_mut(keys_values.length).enumerate() {
                bias.inspect(|bias| bias.add(head, chunk * CHUNK + row, scores));
                sums[row] = exponentiate(scores).1;
            }
            keys_values.values.apply(scores, keys_values.length, queries);
            // The softmax's division is cheaper after the product, where rows are short.
            queries.chunks_mut(self.size).zip(sums).for_each(|(row, sum)| scale(row, sum.recip()));
        }
        queries
    }

    /// Runs `attend` for each of so many sequences and each head, and concatenates the heads of each row.
    pub(super) fn concat(
        &self,
        sequences: usize,
        attend: impl Fn(usize, usize) -> Vec<f32> + Sync,
    ) -> Matrix {
        let tasks = (0..sequences * self.count).into_par_iter().with_max_len(2);
        let parts: Vec<_> =
            tasks.map(|task| attend(task / self.count, task % self.count)).collect();
        let mut values = Vec::with_capacity(parts.iter().map(Vec::len).sum());
        for heads in parts.chunks(self.count) {
            for start in (0..heads[0].len()).step_by(self.size) {
                heads.iter().for_each(|head| values.extend_from_slice(&head[start..][..self.size]));
            }
        }
        Matrix { width: self.width(), values }
    }
}
