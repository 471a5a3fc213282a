//! The selector of `auto`: the best sentences that say something new and can be read without the rest.
//!
//! A sentence's score is scaled by the share of its words that the summary lacks. A near copy of a
//! chosen sentence is never taken. A fragment, or a sentence that leans on one that was left out, is
//! taken only to meet a number of sentences that the caller asked for. Nearly linear in the text.

use serde::{Deserialize, Serialize};

use super::lazy::Queue;
use super::{Selection, Selector};
use crate::analysis::Analysis;
use crate::cues;

/// Two sentences are near copies if they share this much of either one's words.
const COPY: f64 = 0.75;
/// A word's latest holders are enough to find a copy, which also shares the rarer words.
const HOLDERS: usize = 16;
/// Leftover room is not filled with sentences under this share of the first pick's gain.
const WORTHWHILE: f64 = 0.05;

/// The default selector.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Coherent {
    /// How much words that the summary has already count against a sentence.
    #[serde(deserialize_with = "crate::parameter::fraction")]
    pub novelty: f64,
}

impl Default for Coherent {
    fn default() -> Self {
        Self { novelty: 0.5 }
    }
}

/// What the summary says so far.
struct Said<'a> {
    analysis: &'a Analysis<'a>,
    /// For each term, the chosen sentences that hold it.
    holders: Vec<Vec<usize>>,
    chosen: Vec<bool>,
}

impl Said<'_> {
    fn add(&mut self, sentence: usize) {
        self.chosen[sentence] = true;
        self.analysis.counts().columns(sentence).for_each(|term| self.holders[term].push(sentence));
    }

    /// The share of the sentence's words that is said already, or `None` for a near copy.
    fn repeated(&self, sentence: usize) -> Option<f64> {
        let counts = self.analysis.counts();
        let terms = counts.columns(sentence);
        let said = terms.clone().filter(|&term| !self.holders[term].is_empty()).count();
        let mut others: Vec<_> =
            terms.clone().flat_map(|term| self.holders[term].iter().rev().take(HOLDERS)).collect();
        others.sort_unstable();
        others.dedup();
        let copies = others.into_iter().any(|&other| {
            let holds = |&term: &usize| {
                self.holders[term].len() <= HOLDERS && self.holders[term].contains(&other)
                    || self.holders[term].len() > HOLDERS
                        && counts.columns(other).any(|held| held == term)
            };
            let (shared, size) =
                (terms.clone().filter(holds).count() as f64, counts.columns(other).len());
            // A very short sentence is inside many that say more.
            shared >= COPY * terms.len() as f64 || size >= 5 && shared >= COPY * size as f64
        });
        (!copies).then(|| said as f64 / terms.len().max(1) as f64)
    }

    fn has_context(&self, sentence: usize) -> bool {
        sentence > 0 && self.chosen[sentence - 1]
            || !cues::leans_on_previous(self.analysis, sentence)
    }
}

impl Coherent {
    /// Takes sentences that pass the test, while they are worth `least` of the first.
    fn fill(
        &self,
        selection: &mut Selection,
        said: &mut Said,
        least: f64,
        fit: impl Fn(&Said, usize) -> bool,
    ) {
        let mut queue = Queue::new(selection.scores().iter().copied().enumerate());
        while !selection.is_full() {
            let gain = |i| {
                let repeated =
                    (selection.admits(i) && fit(said, i)).then(|| said.repeated(i))??;
                Some(selection.scores()[i] * (1.0 - self.novelty * repeated))
            };
            let floor = least * selection.picks().first().map_or(0.0, |pick| pick.gain);
            let Some((sentence, gain)) = queue.pop_best(gain).filter(|&(_, gain)| gain >= floor)
            else {
                break;
            };
            selection.take(sentence, gain);
            said.add(sentence);
            // Its successor may have been dropped for leaning on it.
            if let Some(&score) = selection.scores().get(sentence + 1) {
                queue.push(sentence + 1, score);
            }
        }
    }
}

impl Selector for Coherent {
    fn select(&self, selection: &mut Selection) {
        let analysis = selection.analysis();
        let holders = vec![Vec::new(); analysis.term_count()];
        let mut said = Said { analysis, holders, chosen: vec![false; analysis.len()] };
        let punctuated = cues::is_mostly_punctuated(analysis);
        let whole = |i| !cues::is_fragment(analysis, i, punctuated);
        let stands = |said: &Said, i| whole(i) && said.has_context(i);
        self.fill(selection, &mut said, WORTHWHILE, stands);

        let mut by_score = Queue::new(selection.scores().iter().copied().enumerate());
        let best = by_score.pop_best(|i| stands(&said, i).then(|| selection.scores()[i]));
        // The start of a good sentence says more than a fragment that fits.
        let asked_for_count = !selection.limit().by_length && !selection.limit().lenient;
        if asked_for_count || best.is_none() {
            self.fill(selection, &mut said, 0.0, |_, i| whole(i));
            self.fill(selection, &mut said, 0.0, |_, _| true);
        }
        let to_cut = best.map_or_else(|| selection.best(), |(sentence, _)| sentence);
        selection.settle(to_cut);
    }
}
