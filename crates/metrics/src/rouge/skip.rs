//! ROUGE-S and -SU: ordered pairs of words, with a limit on the gap between them.
//!
//! The pairs are counted for one first word at a time, so memory is linear even with no limit.

use super::references::Counts;
use super::variant::Unigrams;

/// The number of pairs in a text of this length.
pub fn pairs(length: usize, gap: usize) -> usize {
    let reach = gap.saturating_add(1).min(length);
    reach.saturating_mul(length) - reach * (reach + 1) / 2
}

/// The counts for two texts of ids under `types`.
pub fn counts(
    summary: &[u32],
    reference: &[u32],
    types: usize,
    gap: usize,
    unigrams: Unigrams,
) -> Counts {
    let (ours, theirs) = (Side::new(summary, gap, unigrams), Side::new(reference, gap, unigrams));
    // A single word is counted as a pair with one more kind of id.
    let (mut remaining, mut hits) = (vec![0u32; types + 1], 0);
    for here in ours.starts.chunk_by(|a, b| a.0 == b.0) {
        let from = theirs.starts.partition_point(|start| start.0 < here[0].0);
        let there =
            &theirs.starts[from..theirs.starts.partition_point(|start| start.0 <= here[0].0)];
        if !there.is_empty() {
            ours.for_each_second(here, types, |second| remaining[second] += 1);
            theirs.for_each_second(there, types, |second| {
                hits += usize::from(remaining[second] > 0);
                remaining[second] = remaining[second].saturating_sub(1);
            });
            ours.for_each_second(here, types, |second| remaining[second] = 0);
        }
    }
    Counts::new(hits, ours.total(), theirs.total())
}

struct Side<'a> {
    tokens: &'a [u32],
    /// Each token with its position, sorted.
    starts: Vec<(u32, usize)>,
    gap: usize,
    /// How many of the first tokens count alone.
    singles: usize,
}

impl<'a> Side<'a> {
    fn new(tokens: &'a [u32], gap: usize, unigrams: Unigrams) -> Self {
        let mut starts: Vec<_> = tokens.iter().copied().zip(0..).collect();
        starts.sort_unstable();
        let singles = match unigrams {
            Unigrams::None => 0,
            Unigrams::AllButLast => tokens.len().saturating_sub(1),
            Unigrams::All => tokens.len(),
        };
        Self { tokens, starts, gap, singles }
    }

    fn total(&self) -> usize {
        pairs(self.tokens.len(), self.gap) + self.singles
    }

    fn for_each_second(&self, starts: &[(u32, usize)], alone: usize, mut visit: impl FnMut(usize)) {
        for &(_, at) in starts {
            let seconds = self.tokens[at + 1..].iter().take(self.gap.saturating_add(1));
            seconds.for_each(|&second| visit(second as usize));
            if at < self.singles {
                visit(alone);
            }
        }
    }
}
