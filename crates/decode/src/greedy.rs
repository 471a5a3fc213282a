//! Greedy search, with drafts that are checked in the same pass (Yang et al. 2023, "Inference with
//! Reference"). A summary copies much, so a pass often yields several tokens, and always the same ones
//! as plain greedy search.

use crate::draft::Drafter;
use crate::{Hypothesis, Search, Settings, Step, chain};

/// Takes the best token each time.
pub struct Greedy {
    settings: Settings,
    drafter: Drafter,
    written: Vec<u32>,
    chosen_at: Vec<usize>,
    sum: f32,
    steps: Vec<Step>,
    /// How many of `steps` are drafts.
    drafted: usize,
    /// The number of the first of `steps`.
    first: usize,
    ended: bool,
}

impl Greedy {
    /// It drafts from `source`, unless that is empty.
    pub fn new(settings: Settings, source: &[u32]) -> Self {
        let mut search = Self {
            written: settings.start.clone(),
            settings,
            drafter: Drafter::new(source),
            chosen_at: Vec::new(),
            sum: 0.0,
            steps: Vec::new(),
            drafted: 0,
            first: 0,
            ended: false,
        };
        search.ask(None, search.written.len());
        search
    }

    /// Asks for the last `unread` tokens and a draft, if there is room for more.
    fn ask(&mut self, after: Option<usize>, unread: usize) {
        let Some(room) = self.settings.max_length.checked_sub(self.written.len() + 1) else {
            return;
        };
        let draft = self.drafter.draft(&self.written);
        self.drafted = draft.len().min(room);
        let tokens = [&self.written[self.written.len() - unread..], &draft[..self.drafted]];
        self.steps = chain(after, self.first, &tokens.concat());
    }
}

impl Search for Greedy {
    fn steps(&self) -> &[Step] {
        &self.steps
    }

    fn advance(&mut self, scores: &mut [f32]) {
        let (steps, first) = (std::mem::take(&mut self.steps), self.first);
        self.first += steps.len();
        let rows = scores.chunks_mut(scores.len() / steps.len()).enumerate();
        for (at, row) in rows.skip(steps.len() - self.drafted - 1) {
            self.settings.constrain(&self.written, row);
            let mut best = (f32::NEG_INFINITY, None);
            crate::beam::for_each_above(row, best.0, |token, score| {
                best = (score, Some(token));
                score
            });
            let (score, Some(token)) = best else { return };
            self.sum += score;
            if Some(token) == self.settings.end {
                self.ended = !self.settings.must_end(&self.written);
                return;
            }
            self.written.push(token);
            self.chosen_at.push(first + at);
            if steps.get(at + 1).is_none_or(|drafted| drafted.token != token) {
                return self.ask(Some(first + at), 1);
            }
        }
    }

    fn finish(&mut self) -> Vec<Hypothesis> {
        let has_end = self.ended || self.settings.force_end;
        vec![Hypothesis {
            score: self.settings.normalize(self.sum, self.written.len() + usize::from(has_end)),
            tokens: self.written[self.settings.start.len()..].to_vec(),
            chosen_at: self.chosen_at.clone(),
            ended: self.ended,
        }]
    }
}
