//! What the reader knows already, for update summaries.
//!
//! A sentence is known if one known sentence, or two in a row, hold most of its words. A changed
//! number or negation makes it news again. Only the holders of a sentence's rarest words are compared
//! with it, so the time is linear in both texts.

use foldhash::HashMap;

use crate::analysis::{Analysis, TermKey};
use crate::corpus::Corpus;
use crate::cues::is_negated;

/// A sentence is known if one known sentence holds this share of its words, or two hold `SPREAD`.
const REWORDED: f64 = 0.6;
const SPREAD: f64 = 0.75;
/// How many of a sentence's rarest words, and of each one's holders, lead to a comparison.
const LEADS: usize = 4;
const HOLDERS: usize = 24;

/// A text's sentences as sets of words.
#[derive(Debug, Default)]
pub struct Statements {
    /// Each sentence's content words in order of their keys, and whether it is negated.
    sentences: Vec<(Vec<TermKey>, bool)>,
    holders: HashMap<TermKey, Vec<usize>>,
    /// Each set of words, which finds a copy however common they are.
    exact: HashMap<(Vec<TermKey>, bool), usize>,
}

fn statement(analysis: &Analysis, sentence: usize) -> (Vec<TermKey>, bool) {
    let content = analysis.counts().columns(sentence).map(|term| analysis.terms()[term].key);
    let mut keys: Vec<_> = content.collect();
    if keys.is_empty() {
        keys.extend(analysis.keys(sentence));
    }
    keys.sort_unstable();
    (keys, is_negated(analysis, sentence))
}

impl Statements {
    /// The analysis's sentences.
    pub fn of(analysis: &Analysis) -> Self {
        let mut statements = Self::default();
        for i in 0..analysis.len() {
            let statement = statement(analysis, i);
            statement.0.iter().for_each(|&key| statements.holders.entry(key).or_default().push(i));
            statements.exact.insert(statement.clone(), i);
            statements.sentences.push(statement);
        }
        statements
    }

    /// The greatest share of the sentence's words that stand together here, and whether it is known.
    fn overlap(&self, statement: &(Vec<TermKey>, bool), numbers: &[TermKey]) -> (f64, bool) {
        let (keys, negated) = statement;
        if self.exact.contains_key(statement) {
            return (1.0, true);
        }
        let mut leads: Vec<_> = keys.iter().filter_map(|key| self.holders.get(key)).collect();
        leads.sort_by_key(|holders| holders.len());
        let (mut most, mut known) = (0.0, false);
        for &at in leads.iter().take(LEADS).flat_map(|holders| holders.iter().rev().take(HOLDERS)) {
            let end = self.sentences.len();
            let windows = [at..at + 1, at.saturating_sub(1)..at + 1, at..end.min(at + 2)];
            for (window, least) in windows.into_iter().zip([REWORDED, SPREAD, SPREAD]) {
                let window = &self.sentences[window];
                let holds =
                    |key: &TermKey| window.iter().any(|(keys, _)| keys.binary_search(key).is_ok());
                let share = keys.iter().filter(|key| holds(key)).count() as f64 / keys.len() as f64;
                let same_facts = || {
                    numbers.iter().all(holds) && window.iter().any(|(_, other)| other == negated)
                };
                known |= share >= least && same_facts();
                most = share.max(most);
            }
        }
        (most, known)
    }
}

/// For each sentence, a factor that falls as more of it is known, and whether it says nothing new.
/// `None` where nothing is known.
pub(super) fn compare(analysis: &Analysis, known: &[&Corpus]) -> Option<(Vec<f64>, Vec<bool>)> {
    let texts = known.iter().map(|corpus| corpus.statements(analysis.language()));
    let texts: Vec<_> = texts.filter(|text| !text.sentences.is_empty()).collect();
    let judge = |i| {
        let terms = analysis.counts().columns(i).map(|term| analysis.terms()[term]);
        let numbers: Vec<_> = terms.filter(|term| term.numeric).map(|term| term.key).collect();
        let statement = statement(analysis, i);
        let overlaps = texts.iter().map(|text| text.overlap(&statement, &numbers));
        let (share, known) = overlaps.fold((0.0, false), |a, b| (b.0.max(a.0), a.1 || b.1));
        // The same words with other facts are a correction, which the reader wants most of all.
        (if !known && share >= SPREAD { 1.0 } else { 1.0 - 0.9 * share * share }, known)
    };
    (!texts.is_empty()).then(|| (0..analysis.len()).map(judge).unzip())
}
