//! What reference summaries say about a text's sentences and words.

use foldhash::HashMap;
use gistmill_core::Analysis;
use gistmill_core::analysis::{Term, TermId, TermKey};
use gistmill_core::words::for_each_word;
use serde::{Deserialize, Serialize};

/// How a sentence is labelled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Labels {
    /// 1 if the greedy oracle takes it, else 0.
    Oracle,
    /// The mean over the references of the share of its words that they have (Li et al. 2007).
    Average,
    /// The greatest such share.
    Maximum,
}

/// A reference, in the terms of the text.
pub(crate) struct Reference {
    /// How often it has each term.
    pub counts: Vec<u32>,
    bigrams: HashMap<(TermId, TermId), u32>,
    pub length: usize,
}

impl Reference {
    pub fn new(text: &str, analysis: &Analysis) -> Self {
        let mut terms = Vec::new();
        for_each_word(text, |word| {
            terms.push(analysis.find(TermKey::of(&text[word], analysis.language())))
        });
        let (mut counts, mut bigrams) = (vec![0; analysis.term_count()], HashMap::default());
        terms.iter().flatten().for_each(|term| counts[term.index()] += 1);
        for pair in terms.windows(2).filter_map(|pair| pair[0].zip(pair[1])) {
            *bigrams.entry(pair).or_default() += 1;
        }
        Self { counts, bigrams, length: terms.len() }
    }

    /// The weight of a sentence's words and of its bigrams that it has, none more often than it has them.
    /// A bigram weighs as the heavier of its words.
    pub fn hits(
        &self,
        analysis: &Analysis,
        sentence: usize,
        weight: fn(&Term) -> f32,
    ) -> (f32, f32) {
        let weight = |term: TermId| weight(&analysis.terms()[term.index()]);
        let terms: Vec<_> = analysis
            .tokens(sentence)
            .iter()
            .map(|token| token.term)
            .filter(|&term| weight(term) > 0.0)
            .collect();
        let words = clipped(terms.iter().copied(), |term| self.counts[term.index()]);
        let pairs = terms.windows(2).map(|pair| (pair[0], pair[1]));
        let pairs = clipped(pairs, |pair| self.bigrams.get(&pair).copied().unwrap_or(0));
        (words.map(weight).sum(), pairs.map(|(a, b)| weight(a).max(weight(b))).sum())
    }
}

fn clipped<T: Copy + Eq + std::hash::Hash>(
    items: impl Iterator<Item = T>,
    stock: impl Fn(T) -> u32,
) -> impl Iterator<Item = T> {
    let mut used = HashMap::default();
    items.filter(move |&item| {
        stock(item) > 0
            && *used.entry(item).and_modify(|used| *used += 1).or_insert(1) <= stock(item)
    })
}

impl Labels {
    /// Each sentence's label. `oracle` is asked for its sentences only if they are needed.
    pub(crate) fn of(
        self,
        analysis: &Analysis,
        references: &[Reference],
        oracle: impl FnOnce() -> Vec<usize>,
    ) -> Vec<f32> {
        let shares = |i| {
            references.iter().map(move |reference| {
                reference.hits(analysis, i, |_| 1.0).0 / analysis.tokens(i).len().max(1) as f32
            })
        };
        match self {
            Self::Oracle => {
                let mut labels = vec![0.0; analysis.len()];
                oracle().into_iter().for_each(|i| labels[i] = 1.0);
                labels
            }
            Self::Average => (0..analysis.len())
                .map(|i| shares(i).sum::<f32>() / references.len() as f32)
                .collect(),
            Self::Maximum => (0..analysis.len()).map(|i| shares(i).fold(0.0, f32::max)).collect(),
        }
    }
}
