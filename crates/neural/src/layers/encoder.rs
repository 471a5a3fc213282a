//! Running a stack as an encoder.

use std::ops::Range;

use gistmill_nn::Matrix;

use super::Stack;
use crate::error::Error;

/// A text, or a pair of them, with its special tokens.
#[derive(Debug, Clone, Default)]
pub struct Sequence {
    pub tokens: Vec<u32>,
    /// Which text of a pair each token belongs to; those that it does not cover belong to the first.
    pub token_types: Vec<u8>,
}

/// The ranges of sequences of these lengths, packed end to end.
pub fn ranges(lengths: impl IntoIterator<Item = usize>) -> Vec<Range<usize>> {
    let range = |end: &mut usize, length| Some(std::mem::replace(end, *end + length)..*end);
    lengths.into_iter().scan(0, range).collect()
}

impl Stack {
    /// The last states of one sequence's tokens.
    pub fn encode(&self, sequence: &Sequence) -> Result<Matrix, Error> {
        self.encode_all(std::slice::from_ref(sequence), self.layers.len(), false)
    }

    /// The states of the sequences' tokens after so many layers, end to end. With `first_only` it gives
    /// just each one's first, which spares most of the last layer.
    pub fn encode_all(
        &self,
        sequences: &[Sequence],
        layers: usize,
        first_only: bool,
    ) -> Result<Matrix, Error> {
        let tokens = sequences.iter().flat_map(|Sequence { tokens, token_types }| {
            tokens
                .iter()
                .enumerate()
                .map(|(at, &token)| (token, at, token_types.get(at).copied().unwrap_or(0)))
        });
        let (mut rows, heads) = (self.embedding.apply(tokens)?, &self.heads);
        let ranges = ranges(sequences.iter().map(|sequence| sequence.tokens.len()));
        for (depth, layer) in self.layers.iter().enumerate().take(layers) {
            let is_truncated = first_only && depth + 1 == layers;
            let projected = layer
                .self_attention
                .projection
                .apply(&layer.self_attention.norm.sublayer_input(&rows));
            let context = heads.concat(ranges.len(), |sequence, head| {
                let range = ranges[sequence].clone();
                let queries = range.start..if is_truncated { range.start + 1 } else { range.end };
                let keys_values = heads.keys_values(&projected, range, head);
                heads.attend((&projected, queries), head, &keys_values, heads.bias.as_ref())
            });
            if is_truncated {
                rows = rows.select_rows(ranges.iter().map(|range| range.start));
            }
            layer
                .self_attention
                .norm
                .add_residual(&mut rows, &layer.self_attention.output.apply(&context));
            layer.feed_forward.apply(&mut rows);
        }
        Ok(self.finish(rows))
    }

    pub(super) fn finish(&self, rows: Matrix) -> Matrix {
        match &self.final_norm {
            Some(norm) => norm.apply(rows),
            None => rows,
        }
    }
}
