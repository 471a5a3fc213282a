//! The interface between a search and a model.

/// A token for the model to read. Steps are numbered from 0 in the order in which a search asks for them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    /// The number of the previous step on its path. With drafts, or several start tokens, that may be in
    /// the same pass.
    pub parent: Option<usize>,
    /// The token.
    pub token: u32,
}

/// An output.
#[derive(Debug, Clone, PartialEq)]
pub struct Hypothesis {
    /// Its tokens, without the start and the end.
    pub tokens: Vec<u32>,
    /// For each token, the number of the step whose scores chose it.
    pub chosen_at: Vec<usize>,
    /// The sum of its scores, over its length to the power of the length penalty.
    pub score: f32,
    /// Whether the model chose the end token, as opposed to reaching the maximum length.
    pub ended: bool,
}

/// A search in progress.
pub trait Search: Send {
    /// The next inputs of the model; empty once the search is over.
    fn steps(&self) -> &[Step];

    /// Takes a row for each of those steps: every token's log-probability of coming next. Greedy search
    /// also accepts logits. The rows are overwritten.
    fn advance(&mut self, scores: &mut [f32]);

    /// The outputs, best first; none if the constraints ban every token.
    fn finish(&mut self) -> Vec<Hypothesis>;
}

impl dyn Search + '_ {
    /// Runs to the end with this model.
    pub fn run(&mut self, mut model: impl FnMut(&[Step]) -> Vec<f32>) -> Vec<Hypothesis> {
        while !self.steps().is_empty() {
            let mut scores = model(self.steps());
            self.advance(&mut scores);
        }
        self.finish()
    }
}

/// The steps that read these tokens one after another; the first will have the number `first`.
pub(crate) fn chain(parent: Option<usize>, first: usize, tokens: &[u32]) -> Vec<Step> {
    let parents = std::iter::once(parent).chain((first..).map(Some));
    tokens.iter().zip(parents).map(|(&token, parent)| Step { parent, token }).collect()
}

/// Visits each token that scores above the threshold. The visitor returns the new threshold.
pub(crate) fn for_each_above(
    row: &[f32],
    mut threshold: f32,
    mut visit: impl FnMut(u32, f32) -> f32,
) {
    const RUN: usize = 32;
    for (run, scores) in row.chunks(RUN).enumerate() {
        // Few runs hold such a token, and this test has no branch, so it is vectorized.
        if scores.iter().fold(false, |any, &score| any | (score > threshold)) {
            for (at, &score) in scores.iter().enumerate() {
                if score > threshold {
                    threshold = visit((run * RUN + at) as u32, score);
                }
            }
        }
    }
}
