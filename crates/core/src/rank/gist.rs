//! An untrained general ranker: a sentence scores the worth of its words for its length, times how
//! early it stands, how near it is to the query, and how well it reads alone.
//!
//! Linear in the text. A word's worth grows with the square root of its uses in each document, where
//! uses that are early or near the query count for more, so what many documents share comes first.

use serde::{Deserialize, Serialize};

use super::{Context, Ranker, Ranking, TermWeight};
use crate::analysis::{Analysis, Sentence, Term};
use crate::document::BlockKind;
use crate::error::Error;
use crate::query::Query;

/// A sentence is taken to be this many words longer, so that a short one does not win by one word.
const OVERHEAD: f64 = 12.0;

/// The untrained general ranker.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Gist {
    /// How much an early place counts; 0 ignores position.
    #[serde(deserialize_with = "crate::parameter::weight")]
    pub position: f64,
}

impl Default for Gist {
    fn default() -> Self {
        Self { position: 1.0 }
    }
}

impl Gist {
    /// Writers put the point first, but talk does not, and a query says where else to look.
    fn earliness(&self, &Context { analysis, query, .. }: &Context) -> Vec<f64> {
        let lift = match query {
            _ if analysis.is_spoken() => 0.0,
            Some(_) => 0.3 * self.position,
            None => 2.5 * self.position,
        };
        // A book's opening is longer than an article's.
        let reach = (analysis.len() as f64 / analysis.documents().len() as f64 / 40.0).max(8.0);
        let early = |(i, sentence): (usize, &Sentence)| {
            let place = if analysis.kind(i) == BlockKind::Abstract { 0 } else { sentence.depth };
            let opening = if sentence.position == 0 { 0.5 } else { 0.0 };
            (1.0 + lift * (opening + 1.0 / (1.0 + place as f64 / reach))) / (1.0 + 1.5 * lift)
        };
        analysis.sentences().iter().enumerate().map(early).collect()
    }
}

fn proximity(analysis: &Analysis, query: &Query) -> Vec<f64> {
    let [near, far] = query.proximity(analysis, [50.0, 300.0]);
    let proximity = |i: usize| {
        let words = 0.015 + 0.2 * query.relevance[i] + 0.4 * (near[i].powi(2) + far[i].powi(4));
        if query.by_speaker.get(i) == Some(&false) { 0.3 * words } else { words }
    };
    (0..analysis.len()).map(proximity).collect()
}

fn worth(analysis: &Analysis, weights: &[f64]) -> Vec<TermWeight> {
    // For each term: the document at hand, its uses there, and the sum over the earlier documents.
    let mut sums = vec![(0, 0.0_f32, 0.0_f32); analysis.term_count()];
    for (i, sentence) in analysis.sentences().iter().enumerate() {
        for token in analysis.tokens(i) {
            let (document, uses, earlier) = &mut sums[token.term.index()];
            if *document != sentence.document {
                (*document, *earlier) = (sentence.document, *earlier + std::mem::take(uses).sqrt());
            }
            *uses += weights[i] as f32;
        }
    }
    // A word of one sentence alone says little about the whole.
    let share = |&holders: &u32| if holders == 1 { 0.45 } else { 1.0 };
    let mut shares: Vec<_> = analysis.frequencies().iter().map(share).collect();
    analysis.title_terms().iter().for_each(|term| shares[term.index()] = 2.0);
    let worth = |((term, share), (_, uses, earlier)): ((&Term, f32), (usize, f32, f32))| match term
    {
        Term { filler: true, .. } => TermWeight { first: 0.0, again: 0.0 },
        Term { stop: true, .. } => {
            TermWeight { first: 0.45 * (earlier + uses.sqrt()), again: 0.75 }
        }
        _ => TermWeight { first: share * (earlier + uses.sqrt()), again: 0.4 },
    };
    analysis.terms().iter().zip(shares).zip(sums).map(worth).collect()
}

/// Each sentence's worth for its length, as a share of the best.
fn topicality(analysis: &Analysis, worth: &[TermWeight]) -> Vec<f64> {
    let mut last_in = vec![usize::MAX; worth.len()];
    let held = |i| {
        let (mut sum, mut words) = (0.0, 0);
        for term in analysis.tokens(i).iter().map(|token| token.term.index()) {
            let TermWeight { first, again } = worth[term];
            sum += first * if std::mem::replace(&mut last_in[term], i) == i { again } else { 1.0 };
            words += usize::from(first > 0.0);
        }
        f64::from(sum) / (words as f64 + OVERHEAD)
    };
    let held: Vec<f64> = (0..analysis.len()).map(held).collect();
    let most = held.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    held.into_iter().map(|held| (held / most).max(1e-3)).collect()
}

fn form(analysis: &Analysis, i: usize) -> f64 {
    let tone = analysis.sentence_types()[i];
    let factor = |holds: bool, factor: f64| if holds { factor } else { 1.0 };
    let tokens = analysis.tokens(i);
    let figures =
        tokens.iter().filter(|token| analysis.terms()[token.term.index()].numeric).count();
    factor(tone.is_quotation, 0.7)
        * (1.05 - figures as f64 / tokens.len().max(1) as f64).min(1.0)
        * factor(tone.is_question, 0.6)
        * factor(tone.states_purpose, 1.8)
        * (50.0 / tokens.len() as f64).min(1.0)
}

impl Ranker for Gist {
    fn rank(&self, context: &Context) -> Result<Ranking, Error> {
        let analysis = context.analysis;
        let mut factors = vec![("position", self.earliness(context))];
        factors.extend(context.query.map(|query| ("query", proximity(analysis, query))));
        let product = |factors: &[(&str, Vec<f64>)]| -> Vec<f64> {
            (0..analysis.len())
                .map(|i| factors.iter().map(|(_, values)| values[i]).product())
                .collect()
        };
        let worth = worth(analysis, &product(&factors));
        // The words' worth has counted these once already, so they are damped to the power 5/8.
        factors
            .iter_mut()
            .flat_map(|(_, values)| values)
            .for_each(|value| *value = (*value * value.sqrt().sqrt()).sqrt());
        factors.insert(0, ("topic", topicality(analysis, &worth)));
        factors.push(("form", (0..analysis.len()).map(|i| form(analysis, i)).collect()));
        Ok(Ranking { scores: product(&factors), factors, worth, ..Ranking::default() })
    }

    fn reads_query(&self) -> bool {
        true
    }
}
