//! A selection in progress: what is taken, what still fits, and the rules that all selectors share.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;

use crate::analysis::Analysis;
use crate::budget::Limit;

/// A chosen sentence.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pick {
    /// Its index in the analysis.
    pub sentence: usize,
    /// What the selector gained by it.
    pub gain: f64,
}

/// The state that a selector works on. It admits no sentence beyond the budget, and none twice.
pub struct Selection<'a> {
    analysis: &'a Analysis<'a>,
    scores: Vec<f64>,
    limit: Limit,
    /// Each sentence's length with its separator, and what is left for them.
    lengths: Vec<usize>,
    room: usize,
    picks: Vec<Pick>,
    /// The picks by a hash of their words.
    wordings: HashMap<u64, usize>,
    /// Whether the selector saw only a part of the sentences.
    shortlisted: bool,
    /// The sentence to cut if none is taken; it also stops the search for one that fits.
    to_cut: Option<usize>,
    warnings: Vec<String>,
}

impl<'a> Selection<'a> {
    /// An empty selection from sentences with these scores.
    pub fn new(analysis: &'a Analysis, scores: &[f64], limit: Limit) -> Self {
        let length = |i| limit.measure_source(analysis.text(i)) + limit.separator;
        Self {
            analysis,
            scores: normalize(scores),
            limit,
            lengths: (0..analysis.len()).map(length).collect(),
            room: limit.length.saturating_add(limit.separator),
            picks: Vec::new(),
            wordings: HashMap::default(),
            shortlisted: false,
            to_cut: None,
            warnings: Vec::new(),
        }
    }

    /// The input.
    pub fn analysis(&self) -> &'a Analysis<'a> {
        self.analysis
    }

    /// The ranker's scores, from 0 to 1.
    pub fn scores(&self) -> &[f64] {
        &self.scores
    }

    /// The budget.
    pub fn limit(&self) -> &Limit {
        &self.limit
    }

    /// What has been taken, in that order.
    pub fn picks(&self) -> &[Pick] {
        &self.picks
    }

    /// The length that a sentence would use.
    pub fn length(&self, sentence: usize) -> usize {
        self.lengths[sentence]
    }

    /// The length that is left.
    pub fn room(&self) -> usize {
        self.room
    }

    /// What a sentence's gain is weighed against: its length if the budget is one, and otherwise 1.
    pub fn cost(&self, sentence: usize) -> f64 {
        if self.limit.by_length { self.lengths[sentence].max(1) as f64 } else { 1.0 }
    }

    /// Whether nothing more can be taken.
    pub fn is_full(&self) -> bool {
        self.picks.len() >= self.limit.sentences || self.room == 0 && !self.picks.is_empty()
    }

    /// Whether the sentence fits, and no pick has the same words. Once false, it stays so.
    pub fn admits(&self, sentence: usize) -> bool {
        let fits =
            self.lengths[sentence] <= self.room || self.limit.lenient && self.picks.is_empty();
        let terms = |sentence| self.analysis.tokens(sentence).iter().map(|token| token.term);
        let repeats = || {
            self.wordings
                .get(&self.wording(sentence))
                .is_some_and(|&pick| terms(pick).eq(terms(sentence)))
        };
        fits && !self.is_full() && (self.picks.is_empty() || !repeats())
    }

    /// Takes the sentence if it is admitted, and says whether it was.
    pub fn take(&mut self, sentence: usize, gain: f64) -> bool {
        let admitted = self.admits(sentence);
        if admitted {
            self.room = self.room.saturating_sub(self.lengths[sentence]);
            self.wordings.insert(self.wording(sentence), sentence);
            self.picks.push(Pick { sentence, gain });
        }
        admitted
    }

    /// Gives back everything that was taken.
    pub fn clear(&mut self) {
        self.room = self.limit.length.saturating_add(self.limit.separator);
        self.picks.clear();
        self.wordings.clear();
    }

    /// Takes whatever is admitted, by falling score.
    pub fn take_by_score(&mut self) {
        let mut queue = super::lazy::Queue::new(self.scores.iter().copied().enumerate());
        while let Some((sentence, score)) = queue.pop().filter(|_| !self.is_full()) {
            self.take(sentence, score);
        }
    }

    /// The admitted sentences in source order, or the best `most` of them by `merit`, for a selector
    /// whose cost grows faster than its input. What they leave of the budget is filled by score.
    pub fn shortlist(&mut self, most: usize, merit: impl Fn(usize) -> f64) -> Vec<usize> {
        let mut sentences: Vec<_> = (0..self.analysis.len()).filter(|&i| self.admits(i)).collect();
        if sentences.len() > most {
            self.warn(format!(
                "the selector weighed only the best {most} of {} sentences",
                sentences.len()
            ));
            self.shortlisted = true;
            let merits: Vec<_> = (0..self.analysis.len()).map(merit).collect();
            sentences.sort_by(|&a, &b| merits[b].total_cmp(&merits[a]));
            sentences.truncate(most);
            sentences.sort_unstable();
        }
        sentences
    }

    /// Declares the selector's choice final: nothing is added to it, and if it is empty this sentence
    /// is cut to fit.
    pub fn settle(&mut self, to_cut: usize) {
        self.to_cut = Some(to_cut);
    }

    /// Tells the reader something about the result.
    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    /// The sentence to cut when none fits.
    pub(crate) fn best(&self) -> usize {
        self.to_cut.or_else(|| self.scores.iter().position(|&score| score == 1.0)).unwrap_or(0)
    }

    /// The picks and warnings. A selector may stop when nothing gains, but a caller who asked for
    /// three sentences expects three, and everyone expects one.
    pub(crate) fn finish(mut self) -> (Vec<Pick>, Vec<String>) {
        let short = self.picks.is_empty() || !self.limit.by_length || self.shortlisted;
        if short && self.to_cut.is_none() && !self.is_full() {
            self.take_by_score();
        }
        (self.picks, self.warnings)
    }

    fn wording(&self, sentence: usize) -> u64 {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        self.analysis.tokens(sentence).iter().for_each(|token| token.term.hash(&mut hasher));
        hasher.finish()
    }
}

/// Scores from 0 to 1, rounded so that rounding error cannot part sentences that tie.
fn normalize(scores: &[f64]) -> Vec<f64> {
    let least = scores.iter().copied().fold(0.0, f64::min);
    let range = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max) - least;
    let scale = |score: &f64| {
        if range > 0.0 { ((score - least) / range * 1e11 + 0.5) as u64 as f64 / 1e11 } else { 1.0 }
    };
    scores.iter().map(scale).collect()
}
