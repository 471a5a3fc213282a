//! The settings of a search, and the constraints that they put on the next token.

use serde::{Deserialize, Serialize};

/// A caller's overrides of a model's own settings, with the meanings that they have in transformers.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct GenerationConfig {
    /// How many hypotheses are kept; 1 is greedy search, which is faster.
    pub beams: Option<usize>,
    /// The fewest tokens. The model's own is lowered for a short input or budget.
    pub min_length: Option<usize>,
    /// The most tokens.
    pub max_length: Option<usize>,
    /// Above 0 it favours long outputs.
    pub length_penalty: Option<f32>,
    /// No run of this many tokens may come twice; 0 for no such rule.
    pub no_repeat_ngram: Option<usize>,
}

/// A search's settings. Lengths count every token, those of the start and the end too.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    /// How many hypotheses are kept; 1 is greedy search.
    pub beams: usize,
    /// The tokens that every output opens with; one at least.
    pub start: Vec<u32>,
    /// The token that ends an output. Without one, every output has the greatest length.
    pub end: Option<u32>,
    /// The end is barred while an output is shorter than this.
    pub min_length: usize,
    /// The greatest length.
    pub max_length: usize,
    /// Whether the last place is kept for the end, which then costs nothing.
    pub force_end: bool,
    /// A score is divided by the length to this power: 0 ranks by the sum and 1 by the mean.
    pub length_penalty: f32,
    /// When beam search stops.
    pub stopping: Stopping,
    /// No run of this many tokens may come twice; 0 for no such rule.
    pub no_repeat_ngram: usize,
    /// Above 1, it makes a token that was used less likely (Keskar et al. 2019).
    pub repetition_penalty: f32,
    /// Runs of tokens that may not come at all; most often single ones.
    pub barred: Vec<Vec<u32>>,
}

/// When beam search stops, once as many outputs have ended as there are beams.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stopping {
    /// At once.
    Early,
    /// When no open hypothesis would be among them if it ended now.
    Unlikely,
    /// When no open hypothesis can be among them at any length.
    Never,
}

impl Settings {
    /// Greedy search from `start` to `end`, with no other rule.
    pub fn new(start: u32, end: Option<u32>, max_length: usize) -> Self {
        Self {
            beams: 1,
            start: vec![start],
            end,
            min_length: 0,
            max_length,
            force_end: false,
            length_penalty: 1.0,
            stopping: Stopping::Early,
            no_repeat_ngram: 0,
            repetition_penalty: 1.0,
            barred: Vec::new(),
        }
    }

    /// Applies the rules to the scores of what may follow `written`.
    pub(crate) fn constrain(&self, written: &[u32], scores: &mut [f32]) {
        if self.repetition_penalty != 1.0 {
            let mut used = written.to_vec();
            used.sort_unstable();
            used.dedup();
            for token in used {
                if let Some(score) = scores.get_mut(token as usize) {
                    let penalty = self.repetition_penalty;
                    *score = if *score < 0.0 { *score * penalty } else { *score / penalty };
                }
            }
        }
        let earlier = written.windows(self.no_repeat_ngram.max(1));
        let earlier = earlier.take(if self.no_repeat_ngram == 0 { 0 } else { usize::MAX });
        let runs = earlier.chain(self.barred.iter().map(Vec::as_slice));
        let completing = runs.filter_map(<[u32]>::split_last);
        let completing = completing.filter(|(_, before)| written.ends_with(before));
        let too_soon = self.end.filter(|_| written.len() < self.min_length);
        for token in completing.map(|(&last, _)| last).chain(too_soon) {
            if let Some(score) = scores.get_mut(token as usize) {
                *score = f32::NEG_INFINITY;
            }
        }
        if let Some(end) = self.end.filter(|_| self.must_end(written)) {
            scores.fill(f32::NEG_INFINITY);
            scores[end as usize] = 0.0;
        }
    }

    pub(crate) fn must_end(&self, written: &[u32]) -> bool {
        self.force_end && written.len() + 1 >= self.max_length
    }

    /// The score of a whole output. Its first token was given, so it does not count.
    pub(crate) fn normalize(&self, sum: f32, length: usize) -> f32 {
        sum / (length.saturating_sub(1).max(1) as f32).powf(self.length_penalty)
    }
}
