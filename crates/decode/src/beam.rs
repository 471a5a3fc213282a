//! Beam search. Twice as many continuations are looked at as are kept, so that those which end leave
//! enough to go on with.

use crate::{Hypothesis, Search, Settings, Step, Stopping, chain};

/// Keeps the best few hypotheses.
pub struct Beam {
    settings: Settings,
    open: Vec<Open>,
    closed: Vec<Hypothesis>,
    steps: Vec<Step>,
    /// The number of the first of `steps`.
    first: usize,
}

#[derive(Clone)]
struct Open {
    written: Vec<u32>,
    chosen_at: Vec<usize>,
    sum: f32,
}

impl Beam {
    /// Beam search, even with one beam.
    pub fn new(settings: Settings) -> Self {
        let has_room = settings.start.len() < settings.max_length;
        Self {
            steps: if has_room { chain(None, 0, &settings.start) } else { Vec::new() },
            open: vec![Open { written: settings.start.clone(), chosen_at: Vec::new(), sum: 0.0 }],
            closed: Vec::new(),
            first: 0,
            settings: Settings { beams: settings.beams.max(1), ..settings },
        }
    }

    /// The best continuations as sum, hypothesis and token, best first. Ties go to the earlier one.
    fn continuations<'a>(
        &self,
        rows: impl Iterator<Item = &'a mut [f32]>,
    ) -> Vec<(f32, usize, u32)> {
        let most = self.settings.beams.saturating_mul(2);
        let mut best = Vec::<(f32, usize, u32)>::new();
        let least =
            |best: &[(f32, _, _)]| best.get(most - 1).map_or(f32::NEG_INFINITY, |last| last.0);
        for (index, (open, row)) in self.open.iter().zip(rows).enumerate() {
            self.settings.constrain(&open.written, row);
            row.iter_mut().for_each(|score| *score += open.sum);
            for_each_above(row, least(&best), |token, sum| {
                best.insert(best.partition_point(|other| other.0 >= sum), (sum, index, token));
                best.truncate(most);
                least(&best)
            });
        }
        best
    }

    fn is_settled(&self) -> bool {
        let (Some(best), Some(worst)) =
            (self.open.first(), self.closed.get(self.settings.beams - 1))
        else {
            return self.open.is_empty();
        };
        let length = match self.settings.stopping {
            Stopping::Early => return true,
            Stopping::Never if self.settings.length_penalty > 0.0 => self.settings.max_length,
            _ => best.written.len(),
        };
        self.settings.normalize(best.sum, length) <= worst.score
    }
}

impl Search for Beam {
    fn steps(&self) -> &[Step] {
        &self.steps
    }

    fn advance(&mut self, scores: &mut [f32]) {
        // Of the start's steps only the last one's scores count.
        let skipped = self.steps.len() - self.open.len();
        let rows = scores.chunks_mut(scores.len() / self.steps.len()).skip(skipped);
        let continuations = self.continuations(rows);
        let (settings, first) = (&self.settings, self.first + skipped);
        self.first += self.steps.len();
        self.steps.clear();
        let mut open = Vec::new();
        for (rank, (sum, index, token)) in continuations.into_iter().enumerate() {
            let mut next = Open { sum, ..self.open[index].clone() };
            let (length, is_end) = (next.written.len() + 1, Some(token) == settings.end);
            let ended = is_end && !settings.must_end(&next.written);
            if !is_end {
                next.written.push(token);
                next.chosen_at.push(first + index);
            }
            if !is_end && length < settings.max_length {
                if open.len() < settings.beams {
                    self.steps.push(Step { after: Some(first + index), token });
                    open.push(next);
                }
            } else if rank < settings.beams {
                let (tokens, score) =
                    (next.written.split_off(settings.start.len()), settings.normalize(sum, length));
                let place = self.closed.partition_point(|other| other.score >= score);
                self.closed
                    .insert(place, Hypothesis { tokens, chosen_at: next.chosen_at, score, ended });
                self.closed.truncate(settings.beams);
            }
        }
        self.open = open;
        if self.is_settled() {
            self.steps.clear();
        }
    }

    fn finish(&mut self) -> Vec<Hypothesis> {
        std::mem::take(&mut self.closed)
    }
}

/// Visits each token that scores above the bar, which the visitor then sets anew.
pub(crate) fn for_each_above(row: &[f32], mut bar: f32, mut visit: impl FnMut(u32, f32) -> f32) {
    const RUN: usize = 32;
    for (run, scores) in row.chunks(RUN).enumerate() {
        // Few runs hold such a token, and this test has no branch, so it is vectorized.
        if scores.iter().fold(false, |any, &score| any | (score > bar)) {
            for (at, &score) in scores.iter().enumerate() {
                if score > bar {
                    bar = visit((run * RUN + at) as u32, score);
                }
            }
        }
    }
}
