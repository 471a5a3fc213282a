//! Prompt lookup: drafts the next tokens from what follows the last ones in the source.

/// A pass over this many drafts costs little more than a pass over none: the weights are read once, and
/// the matrix kernels work on six rows or more at a time.
const DRAFT_LENGTH: usize = 5;
/// The longest n-gram that is matched.
const MAX_NGRAM: usize = 8;

pub struct PromptLookup {
    source: Vec<u32>,
    /// Where the last draft began. Of equal matches, the next one from there is the likeliest.
    position: usize,
}

impl PromptLookup {
    pub fn new(source: &[u32]) -> Self {
        Self { source: source.into(), position: 0 }
    }

    /// What follows the longest match of the end of `prefix`; nothing if there is none.
    pub fn draft(&mut self, prefix: &[u32]) -> &[u32] {
        let matched = |end: usize| {
            let pairs = self.source[..end].iter().rev().zip(prefix.iter().rev());
            pairs.take(MAX_NGRAM).take_while(|(a, b)| a == b).count()
        };
        let ends = (self.position..self.source.len()).chain(0..self.position);
        let best = ends.rev().map(|end| (matched(end), end)).max_by_key(|&(length, _)| length);
        let Some((1.., end)) = best else { return &[] };
        self.position = end;
        &self.source[end..self.source.len().min(end + DRAFT_LENGTH)]
    }
}
