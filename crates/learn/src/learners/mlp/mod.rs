//! The default learner: two multilayer perceptrons, one for terms and one for sentences.
//!
//! The first gives each term the probability that a summary uses it, and uses it again. Those add up
//! to a sentence's expected overlap with the summary, which the second corrects by the sentence's
//! features. The selector discounts a term once it is covered, so a summary covers the likely ones. Common
//! words have small learned embeddings, stored under their hashes. Linear in the text.
//!
//! Both learn a residual over the untrained method's priors for titles and for a sentence's form, so the
//! priors hold where the examples say nothing.

mod domain;
mod train;

use domain::Domains;
use foldhash::HashMap;
use gistmill_core::analysis::{Term, TermKey};
use gistmill_core::rank::TermWeight;
use gistmill_nn::Matrix;
use gistmill_nn::activation::fast_sigmoid;
use gistmill_nn::layers::mlp::{InputSlice, Mlp};
use serde::{Deserialize, Serialize};
pub(crate) use train::labels;

use crate::features::{Feature, TokenizedTopic, Topic, max_normalize, terms};

/// The size of a word's embedding.
const DIMENSIONS: usize = 4;
/// How many features of a sentence are derived from its terms' probabilities.
const DERIVED: usize = 6;

type Embedding = [f32; DIMENSIONS];
/// A word's embeddings: as itself, as one of a sentence's words, and as one of its first two.
type Embeddings = [Embedding; 3];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MlpRanker {
    domains: Domains,
    vocabulary: Vocabulary,
    /// The columns of the sentence features that describe the whole topic; both networks read them.
    shared: Vec<usize>,
    words: Mlp<16, 2>,
    sentences: Mlp<32, 1>,
}

/// The known words. Entry 0 stands for all others.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<(u64, Embeddings)>", into = "Vec<(u64, Embeddings)>")]
struct Vocabulary {
    entries: Vec<(u64, Embeddings)>,
    index: HashMap<TermKey, u32>,
}

impl From<Vec<(u64, Embeddings)>> for Vocabulary {
    fn from(entries: Vec<(u64, Embeddings)>) -> Self {
        Self {
            index: entries.iter().zip(0..).map(|((key, _), at)| (TermKey(*key), at)).collect(),
            entries,
        }
    }
}

impl From<Vocabulary> for Vec<(u64, Embeddings)> {
    fn from(vocabulary: Vocabulary) -> Self {
        vocabulary.entries
    }
}

impl Vocabulary {
    fn find(&self, terms: &[Term]) -> Vec<u32> {
        terms.iter().map(|term| self.index.get(&term.key).copied().unwrap_or(0)).collect()
    }

    fn vectors(&self, entry: u32) -> &Embeddings {
        &self.entries[entry as usize].1
    }
}

/// The inputs of the first network for one term, but for those of the topic, which follow them.
#[inline(always)]
fn word_parts<'a>(features: &'a [f32], vector: &'a Embedding) -> [InputSlice<'a>; 2] {
    [(0, features), (terms::COUNT, vector)]
}

/// The logits that a summary uses a term, and uses it again, from the first network's outputs.
#[inline]
fn logits([first, again]: [f32; 2], features: &[f32]) -> [f32; 2] {
    [first + features[terms::IN_TITLE], again]
}

/// A sentence's overlap with a summary is divided by its length plus a constant, as an F-measure would.
fn per_length(hits: f32, words: usize) -> f32 {
    hits / (words as f32 + 8.0)
}

/// What a shared content word, stop word or filler counts for. ROUGE counts all alike, which would
/// reward talk that says nothing.
fn weight(term: &Term) -> f32 {
    [1.0, 0.6, 0.0][usize::from(term.stop) + usize::from(term.filler)]
}

/// The sentence network's inputs that come from the term network.
struct Overlaps {
    /// Each sentence's expected overlap for its length.
    expected: Vec<f32>,
    derived: Matrix,
}

impl Overlaps {
    fn new(words: &TokenizedTopic, worth: &[TermWeight]) -> Self {
        let n = words.ends.len();
        let mut last_in = vec![usize::MAX; worth.len()];
        let content: Vec<_> = words.terms.iter().map(|term| f32::from(!term.stop)).collect();
        let (mut expected, mut of_content) = (Vec::with_capacity(n), Vec::with_capacity(n));
        for i in 0..n {
            let (mut all, mut content_hits) = (1e-3, 0.0);
            for term in words.sentence(i).iter().map(|&term| term as usize) {
                let TermWeight { first, again } = worth[term];
                let repeated = std::mem::replace(&mut last_in[term], i) == i;
                let hit = first * [1.0, again][usize::from(repeated)];
                (all, content_hits) = (all + hit, content_hits + hit * content[term]);
            }
            expected.push(per_length(all, words.sentence(i).len()));
            of_content.push(per_length(content_hits, words.sentence(i).len()));
        }
        let (relative, of_content) = (max_normalize(expected.clone()), max_normalize(of_content));
        let around = |before: usize, after: usize| {
            let window = |i: usize| &of_content[i.saturating_sub(before)..n.min(i + after + 1)];
            Vec::from_fn(n, |i| {
                (window(i).iter().sum::<f32>() - of_content[i]) / (before + after) as f32
            })
        };
        let columns: [_; DERIVED] = [
            around(1, 0),
            around(0, 1),
            around(8, 8),
            expected.iter().map(|value| 3.0 * value).collect(),
            relative,
            of_content.clone(),
        ];
        Self { expected, derived: Matrix::from_columns(n, columns.into_iter()) }
    }

    /// A sentence's score, given the sentence network's output for it.
    fn score(&self, words: &TokenizedTopic, i: usize, correction: f32) -> f32 {
        self.expected[i] * words.forms[i] * correction.clamp(-8.0, 8.0).exp()
    }
}

/// The term network's output for one topic, from which sentences are scored.
pub struct Prediction<'a> {
    ranker: &'a MlpRanker,
    words: TokenizedTopic,
    entries: Vec<u32>,
    overlaps: Overlaps,
    pub sentences: Matrix,
    pub worth: Vec<TermWeight>,
    pub confidence: f32,
}

impl MlpRanker {
    fn topic_inputs(&self, sentences: &Matrix) -> Vec<f32> {
        self.shared.iter().map(|&at| sentences.row(0)[at]).collect()
    }

    fn worth(
        &self,
        words: &TokenizedTopic,
        features: &Matrix,
        entries: &[u32],
        sentences: &Matrix,
    ) -> Vec<TermWeight> {
        let topic = [(terms::COUNT + DIMENSIONS, &self.topic_inputs(sentences)[..])];
        let (shared, _) = self.words.forward(self.words.biases(), &topic);
        let used = if words.has_query { terms::COUNT } else { terms::GENERAL };
        // In a loop of their own, the cache misses of these lookups overlap.
        let vectors: Vec<_> =
            entries.iter().map(|&entry| self.vocabulary.vectors(entry)[0]).collect();
        let inputs =
            features.rows().zip(&vectors).map(|(row, vector)| word_parts(&row[..used], vector));
        let mut probabilities = self.words.outputs(&shared, inputs);
        probabilities
            .iter_mut()
            .zip(features.rows())
            .for_each(|(outputs, row)| *outputs = logits(*outputs, row));
        // A separate loop, so that it is vectorized.
        probabilities
            .as_flattened_mut()
            .iter_mut()
            .for_each(|logits| *logits = fast_sigmoid(*logits));
        let worth = |([first, again], term): ([f32; 2], &Term)| TermWeight {
            first: first * weight(term),
            again,
        };
        probabilities.into_iter().zip(&words.terms).map(worth).collect()
    }

    /// The sum of a sentence's embeddings over the root of its length, and the sum for its first two words.
    fn pool_embeddings(&self, terms: &[u32], entries: &[u32]) -> [Embedding; 2] {
        let sum = |terms: &[u32], role: usize| {
            let vectors =
                terms.iter().map(|&term| &self.vocabulary.vectors(entries[term as usize])[role]);
            vectors.fold([0.0; DIMENSIONS], |sum, vector| {
                std::array::from_fn(|at| sum[at] + vector[at])
            })
        };
        let scale = (terms.len().max(1) as f32).sqrt().recip();
        [sum(terms, 1).map(|sum| sum * scale), sum(&terms[..terms.len().min(2)], 2)]
    }

    /// `None` for a topic that is out of domain.
    pub fn predict(&self, topic: &Topic, features: &[&Feature]) -> Option<Prediction<'_>> {
        let words = TokenizedTopic::new(topic);
        let entries = self.vocabulary.find(&words.terms);
        let confidence = Some(self.domains.confidence(domain::domain_features(&words, &entries)))
            .filter(|&confidence| confidence > 0.0)?;
        let (sentences, of_words) = (topic.extract(features), terms::extract(topic));
        let worth = self.worth(&words, &of_words, &entries, &sentences);
        let overlaps = Overlaps::new(&words, &worth);
        Some(Prediction { ranker: self, words, entries, overlaps, sentences, worth, confidence })
    }

    pub fn has_inputs(&self, features: usize) -> bool {
        !self.vocabulary.entries.is_empty()
            && self.shared.iter().all(|&at| at < features)
            && self.words.has_inputs(terms::COUNT + DIMENSIONS + self.shared.len())
            && self.sentences.has_inputs(2 * DIMENSIONS + DERIVED + features)
    }
}

fn sentence_parts<'a>(
    pooled: &'a [Embedding; 2],
    overlaps: &'a Overlaps,
    i: usize,
    row: &'a [f32],
) -> [InputSlice<'a>; 3] {
    [
        (0, pooled.as_flattened()),
        (2 * DIMENSIONS, overlaps.derived.row(i)),
        (2 * DIMENSIONS + DERIVED, row),
    ]
}

impl Prediction<'_> {
    /// The score of a sentence with these features.
    pub fn score(&self, i: usize, row: &[f32]) -> f32 {
        let (network, pooled) = (
            &self.ranker.sentences,
            self.ranker.pool_embeddings(self.words.sentence(i), &self.entries),
        );
        let parts = sentence_parts(&pooled, &self.overlaps, i, row);
        let (_, [correction]) = network.forward(network.biases(), &parts);
        self.overlaps.score(&self.words, i, correction)
    }

    /// Each sentence's expected overlap with a summary, for its length.
    pub fn overlaps(&self) -> &[f32] {
        &self.overlaps.expected
    }
}
