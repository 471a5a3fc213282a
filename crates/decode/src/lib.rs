//! Greedy and beam search, for any model that scores the next token.
//!
//! A search asks for [`Step`]s and is given their scores, so one pass of a model can serve several
//! searches. Steps form a tree: each names the earlier one that it follows. A model therefore keeps one
//! state for each step, and never copies or reorders any. The rules are those of Hugging Face's
//! `generate`, so that a pretrained model writes the same tokens here.

mod beam;
mod draft;
mod greedy;
mod settings;

pub use beam::Beam;
pub use greedy::Greedy;
pub use settings::{GenerationConfig, Settings, Stopping};

/// A token for the model to read. Steps are numbered from 0 in the order in which a search asks for them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    /// The number of the step that it follows. With drafts, or several start tokens, that may be in
    /// the same pass.
    pub after: Option<usize>,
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
    /// Whether it ended by its own choice, and not for want of room.
    pub ended: bool,
}

/// A search in progress.
pub trait Search: Send {
    /// What the model is to read next; nothing once the search is over.
    fn steps(&self) -> &[Step];

    /// Takes a row for each of those steps: every token's log-probability of coming next. Greedy search
    /// is content with logits. The rows are left spoilt.
    fn advance(&mut self, scores: &mut [f32]);

    /// The outputs, best first; none if the settings bar every token.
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

/// The search that the settings ask for. A greedy one drafts from `source`, unless that is empty.
pub fn search(settings: Settings, source: &[u32]) -> Box<dyn Search> {
    match settings.beams {
        0 | 1 => Box::new(Greedy::new(settings, source)),
        _ => Box::new(Beam::new(settings)),
    }
}

/// The steps that read these tokens one after another; the first will have the number `first`.
fn chain(after: Option<usize>, first: usize, tokens: &[u32]) -> Vec<Step> {
    let afters = std::iter::once(after).chain((first..).map(Some));
    tokens.iter().zip(afters).map(|(&token, after)| Step { after, token }).collect()
}
