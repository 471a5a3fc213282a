//! Beam search. It ranks twice as many continuations as there are beams, so that enough remain when
//! some of them end.

use crate::config::{EarlyStopping, SearchConfig};
use crate::search::{Hypothesis, Search, Step, chain, for_each_above};

/// Keeps the best few hypotheses.
pub struct BeamSearch {
    config: SearchConfig,
    running: Vec<Beam>,
    finished: Vec<Hypothesis>,
    steps: Vec<Step>,
    /// The number of the first of `steps`.
    first: usize,
}

#[derive(Clone)]
struct Beam {
    prefix: Vec<u32>,
    chosen_at: Vec<usize>,
    sum: f32,
}

impl BeamSearch {
    /// Beam search, even with one beam.
    pub fn new(config: SearchConfig) -> Self {
        let has_room = config.start.len() < config.max_length;
        Self {
            steps: if has_room { chain(None, 0, &config.start) } else { Vec::new() },
            running: vec![Beam { prefix: config.start.clone(), chosen_at: Vec::new(), sum: 0.0 }],
            finished: Vec::new(),
            first: 0,
            config: SearchConfig { beams: config.beams.max(1), ..config },
        }
    }

    /// The best continuations as sum, hypothesis and token, best first. Ties go to the earlier one.
    fn continuations<'a>(
        &self,
        rows: impl Iterator<Item = &'a mut [f32]>,
    ) -> Vec<(f32, usize, u32)> {
        let candidates = self.config.beams.saturating_mul(2);
        let mut best = Vec::<(f32, usize, u32)>::new();
        let threshold = |best: &[(f32, _, _)]| {
            best.get(candidates - 1).map_or(f32::NEG_INFINITY, |last| last.0)
        };
        for (index, (running, row)) in self.running.iter().zip(rows).enumerate() {
            self.config.constrain(&running.prefix, row);
            row.iter_mut().for_each(|score| *score += running.sum);
            for_each_above(row, threshold(&best), |token, sum| {
                best.insert(best.partition_point(|other| other.0 >= sum), (sum, index, token));
                best.truncate(candidates);
                threshold(&best)
            });
        }
        best
    }

    fn is_done(&self) -> bool {
        let (Some(best), Some(worst)) =
            (self.running.first(), self.finished.get(self.config.beams - 1))
        else {
            return self.running.is_empty();
        };
        let length = match self.config.early_stopping {
            EarlyStopping::Always => return true,
            EarlyStopping::Never if self.config.length_penalty > 0.0 => self.config.max_length,
            _ => best.prefix.len(),
        };
        self.config.normalize(best.sum, length) <= worst.score
    }
}

impl Search for BeamSearch {
    fn steps(&self) -> &[Step] {
        &self.steps
    }

    fn advance(&mut self, scores: &mut [f32]) {
        // Of the start's steps only the last one's scores count.
        let skipped = self.steps.len() - self.running.len();
        let rows = scores.chunks_mut(scores.len() / self.steps.len()).skip(skipped);
        let continuations = self.continuations(rows);
        let (config, first) = (&self.config, self.first + skipped);
        self.first += self.steps.len();
        self.steps.clear();
        let mut running = Vec::new();
        for (rank, (sum, index, token)) in continuations.into_iter().enumerate() {
            let mut next = Beam { sum, ..self.running[index].clone() };
            let (length, is_end) = (next.prefix.len() + 1, Some(token) == config.end);
            let ended = is_end && !config.must_end(&next.prefix);
            if !is_end {
                next.prefix.push(token);
                next.chosen_at.push(first + index);
            }
            if !is_end && length < config.max_length {
                if running.len() < config.beams {
                    self.steps.push(Step { parent: Some(first + index), token });
                    running.push(next);
                }
            } else if rank < config.beams {
                let (tokens, score) =
                    (next.prefix.split_off(config.start.len()), config.normalize(sum, length));
                let position = self.finished.partition_point(|other| other.score >= score);
                self.finished.insert(
                    position,
                    Hypothesis { tokens, chosen_at: next.chosen_at, score, ended },
                );
                self.finished.truncate(config.beams);
            }
        }
        self.running = running;
        if self.is_done() {
            self.steps.clear();
        }
    }

    fn finish(&mut self) -> Vec<Hypothesis> {
        std::mem::take(&mut self.finished)
    }
}
