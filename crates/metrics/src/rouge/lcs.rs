//! Longest common subsequences, 64 cells of the table at a time (Crochemore et al. 2001).
//!
//! A column of the table is a word with a bit for each of 64 reference tokens: 0 where the length
//! grows, 1 where it does not. A longer reference is swept in blocks, and all that passes from one
//! block to the next is a bit for each column. Those bits are enough to make a block again when the
//! backtrace reaches it, so the table itself is never stored.

use std::ops::Range;

use crate::vocabulary::Text;

const BLOCK: usize = 64;

/// The work for sequences of these lengths.
pub fn steps(reference: usize, summary: usize) -> usize {
    reference.div_ceil(BLOCK).saturating_mul(summary)
}

/// Buffers, kept from one call to the next.
#[derive(Default)]
pub struct Lcs {
    /// For each id, its positions in the block at hand; all 0 between blocks.
    masks: Vec<u64>,
    /// A bit for each of the summary's tokens, in a row for each block.
    carries: Vec<u64>,
    columns: Vec<u64>,
    /// For each of the summary's sentences, the tokens that the backtrace has not yet passed.
    remaining: Vec<Range<usize>>,
}

/// Runs `then` with the masks of a block.
fn with_masks<T>(masks: &mut [u64], block: &[u32], then: impl FnOnce(&[u64]) -> T) -> T {
    block.iter().enumerate().for_each(|(at, &id)| masks[id as usize] |= 1 << at);
    let result = then(masks);
    block.iter().for_each(|&id| masks[id as usize] = 0);
    result
}

/// The column after `column`, for a token that stands at the positions of `mask`, and its carry.
#[inline]
fn advance(column: u64, mask: u64, carry: u64) -> (u64, u64) {
    let sum = u128::from(column) + u128::from(column & mask) + u128::from(carry);
    (sum as u64 | column & !mask, (sum >> 64) as u64)
}

/// Sweeps a block over some of the summary, turning the carries into it into the carries out of it.
fn sweep(masks: &[u64], summary: &[u32], range: Range<usize>, carries: &mut [u64]) -> u64 {
    let mut column = !0;
    let words = range.start / 64..range.end.div_ceil(64);
    for (word, carries) in words.clone().zip(&mut carries[words]) {
        // In a register, the carries do not make each step wait for the last one's store.
        let (before, mut changed) = (*carries, 0);
        for at in range.start.max(64 * word)..range.end.min(64 * word + 64) {
            let carry = before >> (at % 64) & 1;
            let (next, out) = advance(column, masks[summary[at] as usize], carry);
            column = next;
            changed |= (carry ^ out) << (at % 64);
        }
        *carries ^= changed;
    }
    column
}

impl Lcs {
    /// The length of the longest common subsequence of two sequences of ids under `types`.
    pub fn length(&mut self, reference: &[u32], summary: &[u32], types: usize) -> usize {
        self.restart(types, summary.len());
        let growth = reference.chunks(BLOCK).map(|block| {
            let sweep = |masks: &[u64]| sweep(masks, summary, 0..summary.len(), &mut self.carries);
            with_masks(&mut self.masks, block, sweep).count_zeros() as usize
        });
        growth.sum()
    }

    /// Marks each token of the reference that is in the subsequence of its sentence and any of the
    /// summary's. Of equally long ones it finds the one that the reference tools find.
    pub fn mark_union(
        &mut self,
        reference: &Text,
        summary: &Text,
        types: usize,
        marks: &mut Vec<bool>,
    ) {
        marks.clear();
        marks.resize(reference.tokens.len(), false);
        for sentence in reference.sentences() {
            self.restart(types, summary.tokens.len());
            self.mark(&reference.tokens[sentence.clone()], summary, &mut marks[sentence]);
        }
    }

    fn restart(&mut self, types: usize, columns: usize) {
        self.masks.resize(types, 0);
        self.carries.clear();
        self.carries.resize(columns.div_ceil(64), 0);
    }

    fn mark(&mut self, sentence: &[u32], summary: &Text, marks: &mut [bool]) {
        let Self { masks, carries, columns, remaining } = self;
        let (tokens, width) = (&summary.tokens[..], carries.len());
        remaining.clear();
        remaining.extend(summary.sentences());
        for (index, block) in
            sentence.chunks(BLOCK).enumerate().take(sentence.len().div_ceil(BLOCK) - 1)
        {
            carries.extend_from_within(index * width..);
            let row = &mut carries[(index + 1) * width..];
            with_masks(masks, block, |masks| {
                remaining.iter().for_each(|range| _ = sweep(masks, tokens, range.clone(), row));
            });
        }
        for (index, (block, marks)) in
            sentence.chunks(BLOCK).zip(marks.chunks_mut(BLOCK)).enumerate().rev()
        {
            let (row, mut marked) = (&carries[index * width..], 0);
            with_masks(masks, block, |masks| {
                for range in remaining.iter_mut() {
                    let mut column = !0;
                    columns.clear();
                    columns.extend(range.clone().map(|at| {
                        let carry = row[at / 64] >> (at % 64) & 1;
                        column = advance(column, masks[tokens[at] as usize], carry).0;
                        column
                    }));
                    marked |= walk_back(masks, &tokens[range.clone()], columns);
                    range.end = range.start + columns.len();
                }
            });
            marks.iter_mut().enumerate().for_each(|(at, mark)| *mark = marked >> at & 1 == 1);
        }
    }
}

/// Goes back through a block, popping the columns that it passes, and returns the matches on the way.
/// The rule is: diagonal on a match, else back in the reference unless that shortens the subsequence.
fn walk_back(masks: &[u64], tokens: &[u32], columns: &mut Vec<u64>) -> u64 {
    let (mut open, mut marked) = (!0u64, 0);
    while let Some(column) = columns.last() {
        let mask = masks[tokens[columns.len() - 1] as usize];
        let Some(stop) = ((mask | !column) & open).checked_ilog2() else { break };
        let hit = mask & 1 << stop;
        marked |= hit;
        open = !0 >> (63 - stop) ^ hit;
        columns.pop();
    }
    marked
}

/// Whether each token of the reference is a hit: marked, while both texts have an unmatched copy of it.
pub fn credited(
    reference: &Text,
    marks: &[bool],
    remaining: &mut [u32],
) -> impl Iterator<Item = bool> {
    reference.tokens.iter().zip(marks).map(|(&token, &marked)| {
        let hit = marked & (remaining[token as usize] > 0);
        remaining[token as usize] -= u32::from(hit);
        hit
    })
}
