//! Layer normalization, and the residual connection that it belongs to.

use std::borrow::Cow;

use rayon::prelude::*;

use super::CHUNK;
use crate::kernels::{Rows, add, total, vectorized};

pub struct Norm {
    pub weight: Vec<f32>,
    /// T5's norm has none, and leaves the mean in.
    pub bias: Option<Vec<f32>>,
    pub epsilon: f32,
    /// Whether it stands before its sublayer, and not after the residual sum.
    pub first: bool,
}

impl Norm {
    fn normalize(&self, row: &mut [f32]) {
        vectorized(
            #[inline(always)]
            || {
                let count = row.len() as f32;
                let mean = if self.bias.is_some() { total(row, |x| x) / count } else { 0.0 };
                let variance = total(row, |x| (x - mean) * (x - mean)) / count;
                let scale = (variance + self.epsilon).sqrt().recip();
                for (value, weight) in row.iter_mut().zip(&self.weight) {
                    *value = (*value - mean) * scale * weight;
                }
                add(row, 1.0, self.bias.as_deref().unwrap_or_default());
            },
        );
    }

    pub fn apply(&self, mut rows: Rows) -> Rows {
        let each = rows.values.par_chunks_mut(rows.width).with_min_len(CHUNK);
        each.for_each(|row| self.normalize(row));
        rows
    }

    /// What its sublayer reads.
    pub fn before<'a>(&self, rows: &'a Rows) -> Cow<'a, Rows> {
        if self.first { Cow::Owned(self.apply(rows.clone())) } else { Cow::Borrowed(rows) }
    }

    /// Adds what its sublayer gave.
    pub fn after(&self, rows: &mut Rows, change: &Rows) {
        let each =
            rows.values.par_chunks_mut(rows.width).zip(change.values.par_chunks(change.width));
        each.with_min_len(CHUNK).for_each(|(row, change)| {
            vectorized(
                #[inline(always)]
                || add(row, 1.0, change),
            );
            if !self.first {
                self.normalize(row);
            }
        });
    }
}
