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
    pub kinds: Vec<u8>,
}

/// Where runs of these lengths lie when they are laid end to end.
pub fn runs(lengths: impl IntoIterator<Item = usize>) -> Vec<Range<usize>> {
    let run = |end: &mut usize, length| Some(std::mem::replace(end, *end + length)..*end);
    lengths.into_iter().scan(0, run).collect()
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
        let tokens = sequences.iter().flat_map(|Sequence { tokens, kinds }| {
            tokens
                .iter()
                .enumerate()
                .map(|(at, &token)| (token, at, kinds.get(at).copied().unwrap_or(0)))
        });
        let (mut rows, heads) = (self.embedding.apply(tokens)?, &self.heads);
        let runs = runs(sequences.iter().map(|sequence| sequence.tokens.len()));
        for (depth, layer) in self.layers.iter().enumerate().take(layers) {
            let narrows = first_only && depth + 1 == layers;
            let projected = layer.own.project.apply(&layer.own.norm.before(&rows));
            let recalled = heads.join(runs.len(), |sequence, head| {
                let run = runs[sequence].clone();
                let asking = run.start..if narrows { run.start + 1 } else { run.end };
                let memory = heads.memory(&projected, run, head);
                heads.recall((&projected, asking), head, &memory, heads.bias.as_ref())
            });
            if narrows {
                rows = rows.select_rows(runs.iter().map(|run| run.start));
            }
            layer.own.norm.after(&mut rows, &layer.own.output.apply(&recalled));
            layer.feed_forward.apply(&mut rows);
        }
        Ok(self.finish(rows))
    }

    pub(super) fn finish(&self, rows: Matrix) -> Matrix {
        match &self.last_norm {
            Some(norm) => norm.apply(rows),
            None => rows,
        }
    }
}
