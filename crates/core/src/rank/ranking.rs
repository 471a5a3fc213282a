//! A ranker's result: scores, and the priorities that overrule them.

/// A ranker's result.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ranking {
    /// Each sentence's score.
    pub scores: Vec<f64>,
    /// The named parts of those scores, which explain them.
    pub factors: Vec<(&'static str, Vec<f64>)>,
    /// What each term adds to a summary; empty from a ranker that does not judge words.
    pub worth: Vec<TermWeight>,
    /// What the reader should know.
    pub warnings: Vec<String>,
    /// Each sentence's priority, up to the last that is not normal. Set it with [`Self::prioritize`].
    pub priorities: Vec<Priority>,
}

/// What overrules a sentence's score.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Priority {
    /// No selector may choose it, as when the reader knows it already.
    Never,
    /// Its score decides.
    #[default]
    Normal,
    /// It comes before every other sentence.
    First(Reason),
}

/// Why a sentence comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// No other sentence has the query's words. The rest are only its context, and fall far behind.
    OnlyMatch,
    /// It is what a conversation decided. The rest keep their worth.
    Decision,
}

impl Ranking {
    /// A sentence's priority.
    #[inline]
    pub fn priority(&self, sentence: usize) -> Priority {
        self.priorities.get(sentence).copied().unwrap_or_default()
    }

    /// Sets a sentence's priority; `Never` is final. One that comes first also gets the best score, since
    /// selectors weigh scores against each other and a summary reports them.
    pub fn prioritize(&mut self, sentence: usize, priority: Priority) {
        if self.priority(sentence) != Priority::Never {
            self.priorities.resize(self.priorities.len().max(sentence + 1), Priority::Normal);
            self.priorities[sentence] = priority;
        }
        let Priority::First(reason) = priority else { return };
        let best = self.scores.iter().copied().fold(f64::MIN, f64::max);
        self.scores[sentence] = match reason {
            Reason::OnlyMatch if self.scores[sentence] < best => best + 3.0 * best.abs(),
            Reason::OnlyMatch => best,
            Reason::Decision => 1.01 * best.max(0.0),
        };
    }
}

/// What a term adds to a summary.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TermWeight {
    /// The worth of its first use.
    pub first: f32,
    /// The share of one use's worth that the next has.
    pub again: f32,
}

impl From<Vec<f64>> for Ranking {
    fn from(scores: Vec<f64>) -> Self {
        Self { scores, ..Self::default() }
    }
}

impl FromIterator<f64> for Ranking {
    fn from_iter<I: IntoIterator<Item = f64>>(scores: I) -> Self {
        Vec::from_iter(scores).into()
    }
}

/// Scores from 0 to 1, rounded so that rounding error cannot part sentences that tie.
pub(crate) fn normalize(scores: &[f64]) -> Vec<f64> {
    let least = scores.iter().copied().fold(0.0, f64::min);
    let range = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max) - least;
    let scale = |score: &f64| {
        if range > 0.0 { ((score - least) / range * 1e9 + 0.5) as u64 as f64 / 1e9 } else { 1.0 }
    };
    scores.iter().map(scale).collect()
}
