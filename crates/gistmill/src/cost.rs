//! What makes a job slow, counted before it runs.

use std::ops::AddAssign;

/// How many times as long a byte takes when it is parsed, or searched by integer programming.
const SLOW: usize = 32;

/// The work of a summary or a score, beyond reading its text once.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// Bytes that are parsed.
    pub parsed: usize,
    /// Bytes whose sentences are searched for the exact optimum.
    pub searched: usize,
    /// Bytes of text times the bytes that it is compared with. Greedy selectors score each sentence anew
    /// after each pick, and some metrics compare each word of a summary with each of a reference.
    pub compared: f64,
    /// Bytes that a generator reads section by section.
    pub generator_input: usize,
    /// Bytes that are embedded.
    pub embedded: usize,
    /// Bytes that are translated.
    pub translated: usize,
    /// Words that the metrics' models encode or judge.
    pub judged: usize,
    /// Resamples times metrics.
    pub draws: usize,
    /// Whether a pretrained model or an endpoint is used at all.
    pub uses_model: bool,
}

impl Cost {
    /// How many bytes of plain text take as long as its parsing and searching.
    pub fn equivalent_bytes(&self) -> usize {
        (self.parsed + self.searched) * SLOW
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.parsed += other.parsed;
        self.searched += other.searched;
        self.compared += other.compared;
        self.generator_input += other.generator_input;
        self.embedded += other.embedded;
        self.translated += other.translated;
        self.judged += other.judged;
        self.draws += other.draws;
        self.uses_model |= other.uses_model;
    }
}
