//! ROUGE-W: a common subsequence in which a run of k matches is worth k to the power of a weight.

use super::lcs::credited;
use super::references::{Counts, share};
use crate::vocabulary::Text;

/// The work for texts of these lengths. A cell costs about two steps of the plain subsequence.
pub fn steps(reference: usize, summary: usize) -> usize {
    reference.saturating_mul(summary).saturating_mul(2)
}

struct Table {
    /// The weight of a run of each length.
    run_weights: Vec<f64>,
    /// The last row: each cell's value, and the run that ends there.
    row: Vec<(f64, usize)>,
}

impl Table {
    fn new(longest_run: usize, weight: f64) -> Self {
        let run_weights = (0..=longest_run).map(|run| (run as f64).powf(weight)).collect();
        Self { run_weights, row: Vec::new() }
    }

    /// The last cell's value. `from_above` is given the number of each cell that copies the one above.
    fn fill(
        &mut self,
        reference: &[u32],
        summary: &[u32],
        mut from_above: impl FnMut(usize),
    ) -> f64 {
        self.row.clear();
        self.row.resize(summary.len(), (0.0, 0));
        for (i, theirs) in reference.iter().enumerate() {
            let (mut left, mut diagonal) = (0.0, (0.0, 0));
            for (j, (ours, cell)) in summary.iter().zip(&mut self.row).enumerate() {
                let above = *cell;
                *cell = if ours == theirs {
                    let (value, run) = diagonal;
                    (value + self.run_weights[run + 1] - self.run_weights[run], run + 1)
                } else if above.0 >= left {
                    from_above(i * summary.len() + j);
                    (above.0, 0)
                } else {
                    (left, 0)
                };
                (left, diagonal) = (cell.0, above);
            }
        }
        self.row.last().map_or(0.0, |cell| cell.0)
    }

    /// Marks the reference's tokens on the way back from the last cell.
    fn mark(&mut self, reference: &[u32], summary: &[u32], marks: &mut [bool]) {
        let mut from_above = vec![0u64; (reference.len() * summary.len()).div_ceil(64)];
        self.fill(reference, summary, |cell| from_above[cell / 64] |= 1 << (cell % 64));
        let (mut i, mut j) = (reference.len(), summary.len());
        while i > 0 && j > 0 {
            let cell = (i - 1) * summary.len() + j - 1;
            if reference[i - 1] == summary[j - 1] {
                (i, j) = (i - 1, j - 1);
                marks[i] = true;
            } else if from_above[cell / 64] >> (cell % 64) & 1 == 1 {
                i -= 1;
            } else {
                j -= 1;
            }
        }
    }
}

/// The paper's form, over the whole texts.
pub fn as_paper(reference: &[u32], summary: &[u32], weight: f64) -> Counts {
    let hits =
        Table::new(summary.len().min(reference.len()), weight).fill(reference, summary, |_| ());
    let [summary, reference] = [summary, reference].map(|text| (text.len() as f64).powf(weight));
    Counts { hits, summary, reference, power: 1.0 / weight, rank_key: share(hits, reference) }
}

/// The form of ROUGE-1.5.5, which finds runs in the reference only, and weighs its length twice.
pub fn as_perl(
    reference: &Text,
    summary: &Text,
    length: usize,
    weight: f64,
    remaining: &mut [u32],
) -> Counts {
    let longest = reference.sentences().map(|sentence| sentence.len()).max().unwrap_or(0);
    let (mut table, mut marks) = (Table::new(longest, weight), vec![false; reference.tokens.len()]);
    for theirs in reference.sentences() {
        for ours in summary.sentences() {
            table.mark(
                &reference.tokens[theirs.clone()],
                &summary.tokens[ours],
                &mut marks[theirs.clone()],
            );
        }
    }
    let (mut hits, mut base, mut credits) = (0.0, 0.0, credited(reference, &marks, remaining));
    for sentence in reference.sentences() {
        base += table.run_weights[sentence.len()];
        let mut run = 0;
        // A run whose last token gets no credit is not ended, and so joins the next or is lost.
        for (at, _) in sentence.clone().zip(&mut credits).filter(|&(_, hit)| hit) {
            run += 1;
            if at + 1 == sentence.end || !marks[at + 1] {
                hits += table.run_weights[std::mem::take(&mut run)];
            }
        }
    }
    let [summary, reference] = [length as f64, base].map(|whole| whole.powf(weight));
    Counts {
        hits,
        summary,
        reference,
        power: 1.0 / weight,
        rank_key: share(hits, base).powf(1.0 / weight),
    }
}
