//! Guessing how an output goes on, from where its last tokens stand in the source.

/// A pass over this many drafts costs little more than a pass over none: the weights are read once, and
/// the matrix kernels work on six rows or more at a time.
const LENGTH: usize = 5;
/// A longer match says no more about the place.
const CONTEXT: usize = 8;

pub struct Drafter {
    source: Vec<u32>,
    /// Where the last draft began. Of equal matches, the next one from there is the likeliest.
    place: usize,
}

impl Drafter {
    pub fn new(source: &[u32]) -> Self {
        Self { source: source.into(), place: 0 }
    }

    /// What follows the longest match of the end of `written`; nothing if there is none.
    pub fn draft(&mut self, written: &[u32]) -> &[u32] {
        let matched = |end: usize| {
            let pairs = self.source[..end].iter().rev().zip(written.iter().rev());
            pairs.take(CONTEXT).take_while(|(a, b)| a == b).count()
        };
        let ends = (self.place..self.source.len()).chain(0..self.place);
        let best = ends.rev().map(|end| (matched(end), end)).max_by_key(|&(length, _)| length);
        let Some((1.., end)) = best else { return &[] };
        self.place = end;
        &self.source[end..self.source.len().min(end + LENGTH)]
    }
}
