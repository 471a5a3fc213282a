//! The selector of `auto`: the best sentences that say something new and can be read without the rest.
//!
//! A sentence's score is scaled by the share of its words' worth that is left to add and, of several
//! documents, by the word pairs that they share, as in concept coverage. A near copy of a
//! chosen sentence is never taken. A sentence that refers back to the one before it lends that one its score,
//! and follows it in. Otherwise it is taken, as a fragment is, only to meet a number of sentences that
//! the caller asked for. Nearly linear in the text.

use std::borrow::Cow;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::bigrams::Bigrams;
use super::lazy::Queue;
use super::{Selection, Selector};
use crate::analysis::{Analysis, Term};
use crate::cues;
use crate::rank::TermWeight;

/// Two sentences are near copies if they share this much of either one's words.
const COPY: f64 = 0.75;
/// A word's latest holders are enough to find a copy, which also shares the rarer words.
const HOLDERS: usize = 16;
/// Leftover room is not filled with sentences under this share of the first pick's score.
const WORTHWHILE: f64 = 0.05;
/// The same share with a query, to which anything else is noise.
const RELEVANT: f64 = 0.2;
/// Shared word pairs are sought in this many of the best sentences.
const COMPARED: usize = 3000;
/// What is left of a sentence's score without its context. Even so it may answer a query best.
const LEANING: f64 = 0.4;

/// The default selector.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Coherent {
    /// How much words that the summary has already count against a sentence, from 0 for not at all.
    #[serde(deserialize_with = "crate::parameter::fraction")]
    pub novelty: f64,
    /// How much a sentence gains by word pairs that several documents share and the summary lacks.
    #[serde(deserialize_with = "crate::parameter::weight")]
    pub consensus: f64,
}

impl Default for Coherent {
    fn default() -> Self {
        Self { novelty: 1.0, consensus: 3.0 }
    }
}

/// What the summary says so far.
struct Covered<'a> {
    analysis: &'a Analysis<'a>,
    /// For each term, the chosen sentences that hold it.
    holders: HashMap<usize, Vec<usize>>,
    chosen: Vec<bool>,
    worth: Cow<'a, [TermWeight]>,
    /// What each term's next use is worth.
    left: Vec<f32>,
    /// Where there are several documents, the pairs that they share and the summary lacks.
    shared: Option<Bigrams>,
}

/// The weight of a sentence's pairs, for its length.
fn density(pairs: &Bigrams, analysis: &Analysis, i: usize) -> f64 {
    pairs.held.columns(i).map(|pair| pairs.weights[pair]).sum::<f64>()
        / (analysis.tokens(i).len() + 5) as f64
}

/// The pairs that documents share in their best sentences, scaled so that the greatest density is 1.
fn shared_pairs(selection: &Selection) -> Bigrams {
    let (analysis, mut scores) = (selection.analysis(), selection.scores().to_vec());
    let last = COMPARED.min(scores.len()) - 1;
    let least = *scores.select_nth_unstable_by(last, |a, b| b.total_cmp(a)).1;
    let mut pairs = Bigrams::of(selection, 2, |i| selection.scores()[i] >= least);
    let most =
        (0..analysis.len()).map(|i| density(&pairs, analysis, i)).fold(f64::MIN_POSITIVE, f64::max);
    pairs.weights.iter_mut().for_each(|weight| *weight /= most);
    pairs
}

impl<'a> Covered<'a> {
    fn new(selection: &Selection<'a>) -> Self {
        let analysis = selection.analysis();
        let plain = |term: &Term| TermWeight { first: f32::from(!term.stop), again: 0.5 };
        let worth: Cow<[_]> = match selection.worth() {
            [] => analysis.terms().iter().map(plain).collect(),
            worth => worth.into(),
        };
        Self {
            analysis,
            holders: HashMap::with_capacity_and_hasher(64, Default::default()),
            chosen: vec![false; analysis.len()],
            left: worth.iter().map(|worth| worth.first).collect(),
            worth,
            shared: (analysis.documents().len() > 1).then(|| shared_pairs(selection)),
        }
    }

    fn add(&mut self, sentence: usize) {
        self.chosen[sentence] = true;
        if let Some(Bigrams { held, weights }) = &mut self.shared {
            held.columns(sentence).for_each(|pair| weights[pair] = 0.0);
        }
        for term in self.analysis.counts().columns(sentence) {
            self.holders.entry(term).or_default().push(sentence);
        }
        for term in self.analysis.tokens(sentence).iter().map(|token| token.term.index()) {
            self.left[term] *= self.worth[term].again;
        }
    }

    /// The share of the worth of the sentence's words that the summary has used up.
    fn repeated(&self, sentence: usize) -> f64 {
        let terms = self.analysis.tokens(sentence).iter().map(|token| token.term.index());
        let add = |(left, all), term: usize| (left + self.left[term], all + self.worth[term].first);
        let (left, all) = terms.fold((0.0, 0.0), add);
        if all > 0.0 { 1.0 - f64::from(left / all) } else { 0.0 }
    }

    fn has_copy(&self, sentence: usize) -> bool {
        let counts = self.analysis.counts();
        let terms = counts.columns(sentence);
        let holders = terms.clone().filter_map(|term| self.holders.get(&term));
        let mut others: Vec<_> = holders.flat_map(|list| list.iter().rev().take(HOLDERS)).collect();
        others.sort_unstable();
        others.dedup();
        others.into_iter().any(|&other| {
            let holds = |&term: &usize| match self.holders.get(&term) {
                Some(list) if list.len() > HOLDERS => {
                    counts.columns(other).any(|held| held == term)
                }
                list => list.is_some_and(|list| list.contains(&other)),
            };
            let (shared, size) =
                (terms.clone().filter(holds).count() as f64, counts.columns(other).len());
            // A very short sentence is inside many that say more.
            shared >= COPY * terms.len() as f64 || size >= 5 && shared >= COPY * size as f64
        })
    }

    fn has_context(&self, sentence: usize) -> bool {
        sentence > 0 && self.chosen[sentence - 1] || !cues::needs_context(self.analysis, sentence)
    }
}

impl Coherent {
    /// Takes sentences that pass the test. If `careful`, they must be worthwhile and have their context.
    fn fill(
        &self,
        selection: &mut Selection,
        said: &mut Covered,
        careful: bool,
        whole: impl Fn(usize) -> bool,
    ) {
        let worthwhile = if selection.context().query.is_some() { RELEVANT } else { WORTHWHILE };
        let consensus = if said.shared.is_some() { self.consensus } else { 0.0 };
        let mut scores = selection.scores().to_vec();
        let mut queue = Queue::new(scores.iter().copied().enumerate());
        while !selection.is_full() {
            let first = selection.picks().first().filter(|_| careful);
            let floor = first.map_or(0.0, |pick| worthwhile * selection.scores()[pick.sentence]);
            // The cheap tests come first: most sentences need never be measured or compared.
            let gain = |i: usize| {
                let agreed =
                    said.shared.as_ref().map_or(1.0, |pairs| density(pairs, said.analysis, i));
                let gain = scores[i] * (1.0 - self.novelty * said.repeated(i) + consensus * agreed)
                    / (1.0 + consensus);
                (scores[i] >= floor && !said.chosen[i]).then_some(gain)
            };
            let Some((i, gain)) = queue.pop_best(gain) else { break };
            if !whole(i) || !selection.admits(i) || said.has_copy(i) {
                continue;
            }
            if careful && scores[i] >= selection.scores()[i] && !said.has_context(i) {
                if selection.has_room_for(&[i - 1, i]) && scores[i - 1] < scores[i] {
                    scores[i - 1] = scores[i - 1].midpoint(scores[i]);
                    queue.push(i - 1, scores[i - 1]);
                }
                if selection.context().query.is_some() {
                    scores[i] = selection.scores()[i] * LEANING;
                    queue.push(i, scores[i]);
                }
                continue;
            }
            selection.take(i, gain);
            if selection.is_full() {
                break;
            }
            said.add(i);
            // Its successor may have been dropped for leaning on it.
            if let Some(&score) = selection.scores().get(i + 1) {
                scores[i + 1] = scores[i + 1].max(score);
                queue.push(i + 1, scores[i + 1]);
            }
        }
    }
}

impl Selector for Coherent {
    fn select(&self, selection: &mut Selection) {
        let analysis = selection.analysis();
        let mut said = Covered::new(selection);
        let punctuated = cues::is_mostly_punctuated(analysis);
        let query = selection.context().query.filter(|_| !analysis.is_spoken());
        let whole = |i: usize| {
            !cues::is_fragment(
                analysis,
                i,
                punctuated,
                query.is_some_and(|query| query.relevance[i] > 0.5),
            )
        };
        let stands = |said: &Covered, i| whole(i) && said.has_context(i);
        self.fill(selection, &mut said, true, whole);

        if selection.is_full() {
            return;
        }
        let mut by_score = Queue::new(selection.scores().iter().copied().enumerate());
        let best = by_score.pop_best(|i| {
            (!selection.is_excluded(i) && stands(&said, i)).then(|| selection.scores()[i])
        });
        // The start of a good sentence says more than a fragment that fits.
        let asked_for_count = !selection.limit().is_length() && !selection.limit().is_automatic();
        if asked_for_count || best.is_none() {
            self.fill(selection, &mut said, false, whole);
            self.fill(selection, &mut said, false, |_| true);
        }
        if let Some(to_cut) = best.map(|(sentence, _)| sentence).or(selection.best()) {
            selection.settle(to_cut);
        }
    }
}
