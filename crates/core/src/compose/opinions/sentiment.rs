//! Whether English words praise or blame, and what they are said of.

use std::ops::Range;

use crate::analysis::{Analysis, TermKey};
use crate::language::lists::{
    BLAME, CONJUNCTIONS, CONTRASTS, EXCESS, HIGHEST_PRAISE, NEGATIONS, PRAISE,
    PRAISE_DESPITE_NEGATION, WISHES,
};

/// How many words back a negation reaches.
const REACH: usize = 4;

/// Whether the word is a verdict, and so no aspect.
pub fn is_sentiment_word(key: TermKey) -> bool {
    PRAISE.has_english(key) || BLAME.has_english(key)
}

/// The verdicts in one sentence.
pub struct Sentiments {
    /// Each word's: 1, -1 or 0.
    values: Vec<i8>,
    /// For each word, the number of its clause, and of its stretch between contrasts.
    clauses: Vec<(usize, usize)>,
}

impl Sentiments {
    pub fn of(analysis: &Analysis, sentence: usize) -> Self {
        let (keys, tokens): (Vec<_>, _) =
            (analysis.keys(sentence).collect(), analysis.tokens(sentence));
        let (mut clause, mut stretch, mut start) = (0, 0, 0);
        let (mut values, mut clauses) = (Vec::new(), Vec::new());
        for (at, &key) in keys.iter().enumerate() {
            if tokens[at].after_pause || CONTRASTS.has_english(key) || CONJUNCTIONS.has_english(key)
            {
                (clause, start) = (clause + 1, at);
                stretch += usize::from(CONTRASTS.has_english(key));
            }
            let before = &keys[start.max(at.saturating_sub(REACH))..at];
            let around = &keys[at - before.len()..keys.len().min(at + 4)];
            let denied = before.iter().any(|&key| NEGATIONS.has_english(key));
            let excess = before.last().is_some_and(|&key| EXCESS.has_english(key))
                && !analysis.is_stop(tokens[at].term);
            let value = match (PRAISE.has_english(key), BLAME.has_english(key)) {
                (true, _)
                    if denied && around.iter().any(|&key| HIGHEST_PRAISE.has_english(key)) =>
                {
                    1
                }
                (true, _)
                    if denied
                        && around.iter().any(|&key| PRAISE_DESPITE_NEGATION.has_english(key)) =>
                {
                    // `not good enough` is a fault after all.
                    if keys.get(at + 1).is_some_and(|&key| PRAISE_DESPITE_NEGATION.has_english(key))
                    {
                        -1
                    } else {
                        1
                    }
                }
                (true, _)
                    if denied || excess || before.iter().any(|&key| WISHES.has_english(key)) =>
                {
                    -1
                }
                (true, _) => 1,
                (_, blame) if blame || excess => {
                    if denied {
                        1
                    } else {
                        -1
                    }
                }
                _ => 0,
            };
            values.push(value);
            clauses.push((clause, stretch));
        }
        // A question passes no verdict.
        if analysis.text(sentence).ends_with('?') {
            values.fill(0);
        }
        Self { values, clauses }
    }

    /// The verdict on these words, from -1 to 1: that of their clause, with near words counting more, or
    /// else that of the clause after it, as in `the screen and the keys are great`.
    pub fn on(&self, words: &Range<usize>) -> f64 {
        let (clause, stretch) = self.clauses[words.start];
        let sum = |clause: usize| {
            let near = words.start.saturating_sub(12)..self.values.len().min(words.end + 12);
            let within = near.filter(|&at| self.clauses[at] == (clause, stretch));
            let distance =
                |at: usize| words.start.saturating_sub(at).max(at.saturating_sub(words.end));
            within
                .map(|at| f64::from(self.values[at]) / (1.0 + distance(at) as f64 / 4.0))
                .sum::<f64>()
        };
        Some(sum(clause))
            .filter(|&sum| sum != 0.0)
            .unwrap_or_else(|| sum(clause + 1) / 2.0)
            .clamp(-1.0, 1.0)
    }

    /// Whether it both praises and blames.
    pub fn is_mixed(&self) -> bool {
        self.values.contains(&1) && self.values.contains(&-1)
    }
}
