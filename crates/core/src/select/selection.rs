//! A selection in progress: what is taken, what still fits, and the rules that all selectors share.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;

use crate::analysis::Analysis;
use crate::budget::{Ledger, Limit};
use crate::cancel::Cancel;
use crate::rank::{Context, Priority, Ranking, TermWeight, normalize};
use crate::revise::{Reviser, Revision};

/// A chosen sentence.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pick {
    /// Its index in the analysis.
    pub sentence: usize,
    /// What the selector gained by it.
    pub gain: f64,
}

/// What a selector chose.
pub struct Selected {
    /// The sentences, in the order in which they were taken.
    pub picks: Vec<Pick>,
    /// The sentence to truncate if there are none.
    pub best: Option<usize>,
    /// What the reader should know about the choice.
    pub warnings: Vec<String>,
}

/// The state that a selector works on. It admits no sentence beyond the budget, and none twice.
pub struct Selection<'a> {
    context: Context<'a>,
    scores: Vec<f64>,
    ranking: &'a Ranking,
    reviser: Option<&'a dyn Reviser>,
    ledger: Ledger,
    /// Each sentence's length with its separator, once it is asked for.
    lengths: Vec<Cell<Option<usize>>>,
    picks: Vec<Pick>,
    /// The picks by a hash of their words.
    revisions: HashMap<u64, usize>,
    /// Whether the selector saw only a part of the sentences.
    shortlisted: bool,
    /// The sentence to cut if none is taken; it also stops the search for one that fits.
    to_cut: Option<usize>,
    warnings: Vec<String>,
}

impl<'a> Selection<'a> {
    /// An empty selection from a ranking, which was made in this context.
    pub fn new(context: Context<'a>, ranking: &'a Ranking, limit: Limit) -> Self {
        let mut scores = normalize(&ranking.scores);
        // Some selectors weigh the input's words by these scores, so a barred sentence must add none.
        let barred =
            scores.iter_mut().zip(&ranking.priorities).filter(|(_, it)| **it == Priority::Never);
        barred.for_each(|(score, _)| *score = 0.0);
        Self {
            context,
            lengths: vec![Cell::new(None); scores.len()],
            scores,
            ranking,
            reviser: None,
            ledger: Ledger::new(limit),
            picks: Vec::new(),
            revisions: HashMap::default(),
            shortlisted: false,
            to_cut: None,
            warnings: Vec::new(),
        }
    }

    /// The same, with each sentence as long as it is after revision.
    pub(crate) fn revised_by(self, reviser: Option<&'a dyn Reviser>) -> Self {
        Self { reviser, ..self }
    }

    /// What the ranker saw.
    pub fn context(&self) -> &Context<'a> {
        &self.context
    }

    /// The input.
    pub fn analysis(&self) -> &'a Analysis<'a> {
        self.context.analysis
    }

    /// What each term adds, if the ranker says.
    pub fn worth(&self) -> &'a [TermWeight] {
        &self.ranking.worth
    }

    /// Whether the sentence may not be taken whatever the budget.
    pub fn is_excluded(&self, sentence: usize) -> bool {
        self.ranking.priority(sentence) == Priority::Never
    }

    /// The ranker's scores, from 0 to 1.
    pub fn scores(&self) -> &[f64] {
        &self.scores
    }

    /// The budget.
    pub fn limit(&self) -> &Limit {
        self.ledger.limit()
    }

    /// What has been taken, in that order.
    pub fn picks(&self) -> &[Pick] {
        &self.picks
    }

    /// The length that a sentence would use.
    pub fn length(&self, sentence: usize) -> usize {
        let analysis = self.analysis();
        let measure = || match self.reviser.is_some() || Revision::may_add(analysis, sentence) {
            true => self.limit().cost(|| Revision::by(self.reviser, analysis, sentence).line()),
            false => self.limit().cost_of_source(analysis.text(sentence)),
        };
        let length = self.lengths[sentence].get().unwrap_or_else(measure);
        self.lengths[sentence].set(Some(length));
        length
    }

    /// The length that is left.
    pub fn room(&self) -> usize {
        self.ledger.room()
    }

    /// What a sentence's gain is weighed against: its length if the budget is one, and otherwise 1.
    pub fn cost(&self, sentence: usize) -> f64 {
        if self.limit().is_length() { self.length(sentence).max(1) as f64 } else { 1.0 }
    }

    /// Whether nothing more can be taken.
    pub fn is_full(&self) -> bool {
        self.ledger.is_spent() || self.context.cancel.is_some_and(Cancel::is_raised)
    }

    /// Whether the sentence fits, and no pick has the same words. Once false, it stays so.
    pub fn admits(&self, sentence: usize) -> bool {
        let terms = |sentence| self.analysis().tokens(sentence).iter().map(|token| token.term);
        let repeats = || {
            self.revisions
                .get(&self.revision(sentence))
                .is_some_and(|&pick| terms(pick).eq(terms(sentence)))
        };
        !self.is_full()
            && !self.is_excluded(sentence)
            && self.ledger.admits(|| self.length(sentence))
            && (self.picks.is_empty() || !repeats())
    }

    /// Whether what is left of the budget would hold all of these.
    pub fn has_room_for(&self, sentences: &[usize]) -> bool {
        self.ledger.admits_all(sentences.iter().map(|&i| self.length(i)))
    }

    /// Takes the sentence if it is admitted, and says whether it was.
    pub fn take(&mut self, sentence: usize, gain: f64) -> bool {
        let admitted = self.admits(sentence);
        if admitted {
            self.ledger.spend(self.length(sentence));
            self.revisions.insert(self.revision(sentence), sentence);
            self.picks.push(Pick { sentence, gain });
        }
        admitted
    }

    /// Gives back everything that was taken.
    pub fn clear(&mut self) {
        self.ledger = Ledger::new(*self.limit());
        self.picks.clear();
        self.revisions.clear();
    }

    /// Takes whatever is admitted, by falling score.
    pub fn take_by_score(&mut self) {
        let mut queue = super::queue::Queue::new(self.scores.iter().copied().enumerate());
        while let Some((sentence, score)) = queue.pop().filter(|_| !self.is_full()) {
            self.take(sentence, score);
        }
    }

    /// The admitted sentences in source order, or the best `most` of them by `merit`, for a selector
    /// whose cost grows faster than its input. What they leave of the budget is filled by score.
    pub fn shortlist(&mut self, most: usize, merit: impl Fn(usize) -> f64) -> Vec<usize> {
        let mut sentences: Vec<_> =
            (0..self.analysis().len()).filter(|&i| self.admits(i)).collect();
        if sentences.len() > most {
            self.warn(format!(
                "the selector weighed only the best {most} of {} sentences",
                sentences.len()
            ));
            self.shortlisted = true;
            let merits: Vec<_> = (0..self.analysis().len()).map(merit).collect();
            sentences.sort_by(|&a, &b| merits[b].total_cmp(&merits[a]));
            sentences.truncate(most);
            sentences.sort_unstable();
        }
        sentences
    }

    /// Declares the selector's choice final: nothing is added to it, and if it is empty this sentence
    /// is cut to fit.
    pub(crate) fn settle(&mut self, to_cut: usize) {
        self.to_cut = Some(to_cut);
    }

    /// Tells the reader something about the result.
    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    /// The sentence to cut when none fits, unless all are barred.
    pub(crate) fn best(&self) -> Option<usize> {
        let allowed = (0..self.scores.len()).rev().filter(|&i| !self.is_excluded(i));
        self.to_cut.or_else(|| allowed.max_by(|&a, &b| self.scores[a].total_cmp(&self.scores[b])))
    }

    /// The selector's result. A selector may stop when nothing gains, but a caller who asked for three
    /// sentences expects three, and everyone expects one.
    pub(crate) fn finish(mut self) -> Selected {
        let best = self.best();
        let short = self.picks.is_empty() || !self.limit().is_length() || self.shortlisted;
        if short && self.to_cut.is_none() && !self.is_full() {
            self.take_by_score();
        }
        Selected { picks: self.picks, best, warnings: self.warnings }
    }

    fn revision(&self, sentence: usize) -> u64 {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        self.analysis().tokens(sentence).iter().for_each(|token| token.term.hash(&mut hasher));
        hasher.finish()
    }
}
