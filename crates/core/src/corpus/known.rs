//! What the reader knows already, for update summaries.
//!
//! A sentence is known if one known sentence, or two in a row, hold most of its words. A changed
//! number or negation makes it news again. Only the holders of a sentence's rarest words are compared
//! with it, so the time is linear in both texts.

use foldhash::{HashMap, HashSet};

use super::Corpus;
use crate::analysis::{Analysis, TermKey};
use crate::cues::is_negated;

/// A sentence is known if one known sentence holds this share of its words, or two hold `SPREAD`.
const REWORDED: f64 = 0.6;
const SPREAD: f64 = 0.75;
/// How many of a sentence's rarest words, and of each one's holders, lead to a comparison.
const LEADS: usize = 4;
const HOLDERS: usize = 24;

/// What a sentence says, as far as its words tell.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Statement {
    /// Its content words in order of their keys, and the numbers among them.
    keys: Vec<TermKey>,
    numbers: Vec<TermKey>,
    negated: bool,
}

impl Statement {
    fn of(analysis: &Analysis, sentence: usize) -> Self {
        let content = analysis.counts().columns(sentence).map(|term| analysis.terms()[term]);
        let numbers = content.clone().filter(|term| term.numeric).map(|term| term.key).collect();
        let mut keys: Vec<_> = content.map(|term| term.key).collect();
        if keys.is_empty() {
            keys.extend(analysis.keys(sentence));
        }
        keys.sort_unstable();
        Self { keys, numbers, negated: is_negated(analysis, sentence) }
    }

    fn has(&self, key: &TermKey) -> bool {
        self.keys.binary_search(key).is_ok()
    }

    /// The share of its words that these hold, in which a number that they lack counts three times, and
    /// whether it corrects them.
    fn compare(&self, others: &[Self]) -> (f64, bool) {
        let is_held = |key: &&TermKey| others.iter().any(|other| other.has(key));
        let new_numbers = self.numbers.len() - self.numbers.iter().filter(is_held).count();
        let lost_number =
            || others.iter().flat_map(|other| &other.numbers).any(|key| !self.has(key));
        let corrects = new_numbers > 0 && lost_number()
            || others.iter().all(|other| other.negated != self.negated);
        let size = self.keys.len() + if corrects { 0 } else { 2 * new_numbers };
        (self.keys.iter().filter(is_held).count() as f64 / size.max(1) as f64, corrects)
    }
}

/// A text's sentences as sets of words.
#[derive(Debug, Default)]
pub(super) struct Statements {
    sentences: Vec<Statement>,
    holders: HashMap<TermKey, Vec<usize>>,
    /// This finds a copy however common its words are.
    distinct: HashSet<Statement>,
}

impl Statements {
    /// The analysis's sentences.
    pub fn of(analysis: &Analysis) -> Self {
        let sentences: Vec<_> = (0..analysis.len()).map(|i| Statement::of(analysis, i)).collect();
        let mut holders = HashMap::<_, Vec<_>>::default();
        for (i, sentence) in sentences.iter().enumerate() {
            sentence.keys.iter().for_each(|&key| holders.entry(key).or_default().push(i));
        }
        Self { distinct: sentences.iter().cloned().collect(), sentences, holders }
    }

    /// The greatest share of the sentence's words that stand together here, and whether it is known.
    fn overlap(&self, statement: &Statement) -> (f64, bool) {
        if self.distinct.contains(statement) {
            return (1.0, true);
        }
        let mut leads: Vec<_> =
            statement.keys.iter().filter_map(|key| self.holders.get(key)).collect();
        leads.sort_by_key(|holders| holders.len());
        let (mut most, mut known) = (0.0, false);
        for &at in leads.iter().take(LEADS).flat_map(|holders| holders.iter().rev().take(HOLDERS)) {
            let windows =
                [at..at + 1, at.saturating_sub(1)..at + 1, at..self.sentences.len().min(at + 2)];
            for (window, least) in windows.into_iter().zip([REWORDED, SPREAD, SPREAD]) {
                let (share, corrects) = statement.compare(&self.sentences[window]);
                known |= share >= least && !corrects;
                most = share.max(most);
            }
        }
        (most, known)
    }
}

/// For each sentence, a factor that falls as more of it is known, and whether it says nothing new.
/// `None` where nothing is known.
pub fn novelty(analysis: &Analysis, known: &[&Corpus]) -> Option<(Vec<f64>, Vec<bool>)> {
    let texts = known.iter().map(|corpus| corpus.statements(analysis.language()));
    let texts: Vec<_> = texts.filter(|text| !text.sentences.is_empty()).collect();
    let judge = |i| {
        let statement = Statement::of(analysis, i);
        let overlaps = texts.iter().map(|text| text.overlap(&statement));
        let (share, known) = overlaps.fold((0.0, false), |a, b| (b.0.max(a.0), a.1 || b.1));
        // The same words with other facts are a correction, which the reader wants most of all.
        (if !known && share >= SPREAD { 1.0 } else { 1.0 - 0.9 * share * share }, known)
    };
    (!texts.is_empty()).then(|| (0..analysis.len()).map(judge).unzip())
}
