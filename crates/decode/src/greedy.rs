//! Greedy search with speculative decoding, which drafts from the source (Yang et al. 2023, "Inference with
//! Reference"). A summary copies much, so a pass often yields several tokens, and always the same ones
//! as plain greedy search.

use crate::config::SearchConfig;
use crate::prompt_lookup::PromptLookup;
use crate::search::{Hypothesis, Search, Step, chain, for_each_above};

/// Takes the best token each time.
pub struct GreedySearch {
    config: SearchConfig,
    lookup: PromptLookup,
    prefix: Vec<u32>,
    chosen_at: Vec<usize>,
    sum: f32,
    steps: Vec<Step>,
    /// How many of `steps` are drafts.
    drafted: usize,
    /// The number of the first of `steps`.
    first: usize,
    ended: bool,
}

impl GreedySearch {
    /// It drafts from `source`, unless that is empty.
    pub fn new(config: SearchConfig, source: &[u32]) -> Self {
        let mut search = Self {
            prefix: config.start.clone(),
            config,
            lookup: PromptLookup::new(source),
            chosen_at: Vec::new(),
            sum: 0.0,
            steps: Vec::new(),
            drafted: 0,
            first: 0,
            ended: false,
        };
        search.request(None, search.prefix.len());
        search
    }

    /// Requests the last `unread` tokens and a draft, unless the output has its maximum length.
    fn request(&mut self, parent: Option<usize>, unread: usize) {
        let Some(room) = self.config.max_length.checked_sub(self.prefix.len() + 1) else {
            return;
        };
        let draft = self.lookup.draft(&self.prefix);
        self.drafted = draft.len().min(room);
        let tokens = [&self.prefix[self.prefix.len() - unread..], &draft[..self.drafted]];
        self.steps = chain(parent, self.first, &tokens.concat());
    }
}

impl Search for GreedySearch {
    fn steps(&self) -> &[Step] {
        &self.steps
    }

    fn advance(&mut self, scores: &mut [f32]) {
        let (steps, first) = (std::mem::take(&mut self.steps), self.first);
        self.first += steps.len();
        let rows = scores.chunks_mut(scores.len() / steps.len()).enumerate();
        for (at, row) in rows.skip(steps.len() - self.drafted - 1) {
            self.config.constrain(&self.prefix, row);
            let mut best = (f32::NEG_INFINITY, None);
            for_each_above(row, best.0, |token, score| {
                best = (score, Some(token));
                score
            });
            let (score, Some(token)) = best else { return };
            self.sum += score;
            if Some(token) == self.config.end {
                self.ended = !self.config.must_end(&self.prefix);
                return;
            }
            self.prefix.push(token);
            self.chosen_at.push(first + at);
            if steps.get(at + 1).is_none_or(|drafted| drafted.token != token) {
                return self.request(Some(first + at), 1);
            }
        }
    }

    fn finish(&mut self) -> Vec<Hypothesis> {
        let has_end = self.ended || self.config.force_end;
        vec![Hypothesis {
            score: self.config.normalize(self.sum, self.prefix.len() + usize::from(has_end)),
            tokens: self.prefix[self.config.start.len()..].to_vec(),
            chosen_at: self.chosen_at.clone(),
            ended: self.ended,
        }]
    }
}
