//! Training labels for sentences and terms, from reference summaries.

use foldhash::HashMap;
use gistmill_core::Analysis;
use gistmill_core::analysis::{Term, TermId, TermKey};
use gistmill_core::words::for_each_word;
use gistmill_nn::Matrix;
use serde::{Deserialize, Serialize};

use crate::features::{TokenizedTopic, Topic, terms};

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

/// A reference summary, counted by the source's term ids.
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
        for pair in terms.array_windows().filter_map(|&[a, b]| a.zip(b)) {
            *bigrams.entry(pair).or_default() += 1;
        }
        Self { counts, bigrams, length: terms.len() }
    }

    /// The weighted counts of a sentence's unigrams and bigrams that it has, clipped as in ROUGE.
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
        let pairs = terms.array_windows().map(|&[a, b]| (a, b));
        let pairs = clipped(pairs, |pair| self.bigrams.get(&pair).copied().unwrap_or(0));
        (words.map(weight).sum(), pairs.map(|(a, b)| weight(a).max(weight(b))).sum())
    }
}

fn clipped<T: Copy + Eq + std::hash::Hash>(
    items: impl Iterator<Item = T>,
    limit: impl Fn(T) -> u32,
) -> impl Iterator<Item = T> {
    let mut used = HashMap::default();
    items.filter(move |&item| {
        limit(item) > 0
            && *used.entry(item).and_modify(|used| *used += 1).or_insert(1) <= limit(item)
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
            Self::Average => {
                Vec::from_fn(analysis.len(), |i| shares(i).sum::<f32>() / references.len() as f32)
            }
            Self::Maximum => Vec::from_fn(analysis.len(), |i| shares(i).fold(0.0, f32::max)),
        }
    }
}

/// The training targets of the default learner's term network.
pub(crate) struct WordTargets {
    pub words: TokenizedTopic,
    pub features: Matrix,
    /// For each term, averaged over the references: whether it is used; how often a use is followed by
    /// another; and how often one could be, since the text has more.
    pub uses: Vec<[f32; 3]>,
    /// The references' mean length.
    pub length: f32,
}

impl WordTargets {
    pub fn new(topic: &Topic, references: &[Reference]) -> Self {
        let (words, share) = (TokenizedTopic::new(topic), 1.0 / references.len() as f32);
        let mut totals = vec![0_u32; words.terms.len()];
        words.tokens.iter().for_each(|&term| totals[term as usize] += 1);
        let mut uses = vec![[0.0; 3]; totals.len()];
        for reference in references {
            for ((uses, &count), &total) in uses.iter_mut().zip(&reference.counts).zip(&totals) {
                let count = count.min(total);
                let own =
                    [count.min(1), count.saturating_sub(1), count.min(total.saturating_sub(1))];
                *uses = std::array::from_fn(|at| uses[at] + share * own[at] as f32);
            }
        }
        Self {
            words,
            uses,
            features: terms::extract(topic),
            length: references.iter().map(|reference| reference.length as f32 * share).sum(),
        }
    }
}
