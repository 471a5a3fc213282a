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
    /// No n-gram of this size may occur twice; 0 turns this off.
    pub no_repeat_ngram: Option<usize>,
}

/// A search's settings. Lengths count every token, those of the start and the end too.
#[derive(Debug, Clone, PartialEq)]
pub struct SearchConfig {
    /// How many hypotheses are kept; 1 is greedy search.
    pub beams: usize,
    /// The tokens that every output opens with; one at least.
    pub start: Vec<u32>,
    /// The token that ends an output. Without one, every output has the greatest length.
    pub end: Option<u32>,
    /// The end token is banned while an output is shorter than this.
    pub min_length: usize,
    /// The greatest length.
    pub max_length: usize,
    /// Whether the end token is forced at the maximum length.
    pub force_end: bool,
    /// A score is divided by the length to this power: 0 ranks by the sum and 1 by the mean.
    pub length_penalty: f32,
    /// When beam search stops.
    pub early_stopping: EarlyStopping,
    /// No n-gram of this size may occur twice; 0 turns this off.
    pub no_repeat_ngram: usize,
    /// Above 1, it makes a token that was used less likely (Keskar et al. 2019).
    pub repetition_penalty: f32,
    /// Token sequences that are never generated; most often single tokens.
    pub bad_words: Vec<Vec<u32>>,
}

/// When beam search stops, once as many outputs have ended as there are beams.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EarlyStopping {
    /// At once.
    Always,
    /// When no running hypothesis would be among them if it ended now.
    Heuristic,
    /// When no running hypothesis can be among them at any length.
    Never,
}

impl SearchConfig {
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
            early_stopping: EarlyStopping::Always,
            no_repeat_ngram: 0,
            repetition_penalty: 1.0,
            bad_words: Vec::new(),
        }
    }

    /// Applies the rules to the scores of what may follow `prefix`.
    pub(crate) fn constrain(&self, prefix: &[u32], scores: &mut [f32]) {
        if self.repetition_penalty != 1.0 {
            let mut used = prefix.to_vec();
            used.sort_unstable();
            used.dedup();
            for token in used {
                if let Some(score) = scores.get_mut(token as usize) {
                    let penalty = self.repetition_penalty;
                    *score = if *score < 0.0 { *score * penalty } else { *score / penalty };
                }
            }
        }
        let earlier = prefix.windows(self.no_repeat_ngram.max(1));
        let earlier = earlier.take(if self.no_repeat_ngram == 0 { 0 } else { usize::MAX });
        let runs = earlier.chain(self.bad_words.iter().map(Vec::as_slice));
        let completing = runs.filter_map(<[u32]>::split_last);
        let completing = completing.filter(|(_, before)| prefix.ends_with(before));
        let too_soon = self.end.filter(|_| prefix.len() < self.min_length);
        for token in completing.map(|(&last, _)| last).chain(too_soon) {
            if let Some(score) = scores.get_mut(token as usize) {
                *score = f32::NEG_INFINITY;
            }
        }
        if let Some(end) = self.end.filter(|_| self.must_end(prefix)) {
            scores.fill(f32::NEG_INFINITY);
            scores[end as usize] = 0.0;
        }
    }

    pub(crate) fn must_end(&self, prefix: &[u32]) -> bool {
        self.force_end && prefix.len() + 1 >= self.max_length
    }

    /// The score of a whole output. Its first token was given, so it does not count.
    pub(crate) fn normalize(&self, sum: f32, length: usize) -> f32 {
        sum / (length.saturating_sub(1).max(1) as f32).powf(self.length_penalty)
    }
}
