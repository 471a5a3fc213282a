//! Training the two networks, one after the other, with a step for each topic.

use std::hash::BuildHasher;

use foldhash::{HashMap, HashSet};
use gistmill_core::analysis::Term;
use gistmill_nn::activation::fast_sigmoid;
use gistmill_nn::layers::mlp::Mlp;
use gistmill_nn::optimizer::{Adam, adagrad};

use super::domain::{self, Domains};
use super::{
    DERIVED, DIMENSIONS, Embedding, MlpRanker, Overlaps, Vocabulary, per_length, sentence_parts,
};
use crate::example::LabelledExample;
use crate::features::{Feature, Group, Topic, terms};
use crate::labels::{Reference, WordTargets};

/// What a shared bigram adds to a label, where a word adds 1.
const BIGRAM_WEIGHT: f32 = 2.0;
/// The most words that get embeddings, and how many texts must have each.
const MAX_VOCABULARY: usize = 4000;
const MIN_TEXTS: usize = 10;
/// Sentences with a smaller gradient than this are subsampled.
const MIN_GRADIENT: f32 = 1e-3;

/// Each sentence's overlap with the references, for its length.
pub(crate) fn labels(topic: &Topic, references: &[Reference]) -> Vec<f32> {
    let label = |(i, &length): (usize, &f32)| {
        let hits =
            references.iter().map(|reference| reference.hits(topic.analysis(), i, super::weight));
        let hits: f32 = hits.map(|(words, bigrams)| words + BIGRAM_WEIGHT * bigrams).sum();
        per_length(hits / references.len() as f32, length as usize)
    };
    topic.lengths().iter().enumerate().map(label).collect()
}

/// An example with its terms' ids in the vocabulary.
struct EncodedExample<'a> {
    example: &'a LabelledExample,
    words: &'a WordTargets,
    entries: Vec<u32>,
}

/// The words that most texts have. A text that comes with many queries counts once.
fn vocabulary(examples: &[LabelledExample]) -> Vec<u64> {
    let (mut seen, mut frequency) = (HashSet::default(), HashMap::<u64, usize>::default());
    for WordTargets { words, .. } in examples.iter().flat_map(|example| &example.words) {
        if seen.insert(foldhash::quality::FixedState::default().hash_one(&words.tokens)) {
            words.terms.iter().for_each(|term| *frequency.entry(term.key.0).or_default() += 1);
        }
    }
    let mut common: Vec<_> =
        frequency.into_iter().filter(|&(_, frequency)| frequency >= MIN_TEXTS).collect();
    common.sort_unstable_by_key(|&(key, frequency)| (std::cmp::Reverse(frequency), key));
    common.into_iter().take(MAX_VOCABULARY).map(|(key, _)| key).collect()
}

/// The order of the steps, each with how much of the training is left. A small data set is oversampled,
/// by the square root of its ratio to the largest.
fn schedule(cases: &[EncodedExample], rng: &mut fastrand::Rng) -> Vec<(usize, f32)> {
    let mut sizes = HashMap::<usize, f32>::default();
    cases.iter().for_each(|case| *sizes.entry(case.example.source).or_default() += 1.0);
    let largest = sizes.values().copied().fold(0.0, f32::max);
    let passes = (2000.0 / cases.len() as f32).clamp(3.0, 30.0);
    let mut steps = Vec::new();
    for (at, case) in cases.iter().enumerate() {
        let times = passes * (largest / sizes[&case.example.source]).sqrt();
        steps.extend(std::iter::repeat_n(at, (times + rng.f32()) as usize));
    }
    rng.shuffle(&mut steps);
    let count = steps.len() as f32;
    steps.into_iter().enumerate().map(|(done, case)| (case, 1.0 - done as f32 / count)).collect()
}

/// Replaces some ids by the unknown one, so that the networks also do well on a text of unknown words.
fn word_dropout(case: &EncodedExample, rng: &mut fastrand::Rng) -> Vec<u32> {
    let share = if rng.f32() < 0.4 { 1.0 } else { 0.1 };
    let entry =
        |(&entry, term): (&u32, &Term)| if !term.stop && rng.f32() < share { 0 } else { entry };
    case.entries.iter().zip(&case.words.words.terms).map(entry).collect()
}

/// AdaGrad for the embeddings, since most words are rare.
struct EmbeddingOptimizer(Vec<[f32; 3]>);

impl EmbeddingOptimizer {
    fn step(
        &mut self,
        ranker: &mut MlpRanker,
        entry: u32,
        role: usize,
        derivatives: Embedding,
        rate: f32,
    ) {
        let squares = &mut self.0[entry as usize][role];
        *squares += derivatives.iter().map(|derivative| derivative * derivative).sum::<f32>();
        adagrad(
            &mut ranker.vocabulary.entries[entry as usize].1[role],
            &derivatives,
            *squares,
            rate,
        );
    }
}

impl MlpRanker {
    pub(crate) fn fit(
        features: &[&Feature],
        examples: &[LabelledExample],
        rng: &mut fastrand::Rng,
        progress: &mut dyn FnMut(f64),
    ) -> Self {
        let entries =
            [0].into_iter().chain(vocabulary(examples)).map(|key| (key, [[0.0; DIMENSIONS]; 3]));
        let vocabulary = Vocabulary::from(entries.collect::<Vec<_>>());
        let cases = examples.iter().filter_map(|example| {
            let words = example.words.as_ref()?;
            Some(EncodedExample { example, words, entries: vocabulary.find(&words.words.terms) })
        });
        let cases: Vec<_> = cases.collect();
        let features_of = |cases: &[EncodedExample]| {
            cases
                .iter()
                .map(|case| domain::domain_features(&case.words.words, &case.entries))
                .collect()
        };
        let shared: Vec<_> =
            (0..features.len()).filter(|&at| features[at].group == Group::Topic).collect();
        let mut ranker = Self {
            domains: Domains::of(
                cases.chunk_by(|a, b| a.example.source == b.example.source).map(features_of),
            ),
            vocabulary,
            words: Mlp::new(terms::COUNT + DIMENSIONS + shared.len(), rng),
            sentences: Mlp::new(2 * DIMENSIONS + DERIVED + features.len(), rng),
            shared,
        };
        // An input that is 0 in every example, such as a title, must not keep its random initial weights.
        let rows = || cases.iter().flat_map(|case| case.words.features.rows());
        (0..terms::COUNT)
            .filter(|&at| rows().all(|row| row[at] == 0.0))
            .for_each(|at| ranker.words.zero_input(at));
        ranker.fit_words(&cases, rng, &mut |done| progress(done / 2.0));
        ranker.fit_sentences(&cases, rng, &mut |done| progress(0.5 + done / 2.0));
        ranker
    }

    /// The loss is the log-likelihood of each term's uses, for each word of the reference.
    fn fit_words(
        &mut self,
        cases: &[EncodedExample],
        rng: &mut fastrand::Rng,
        progress: &mut dyn FnMut(f64),
    ) {
        let (mut adam, mut gradient) = (Adam::default(), self.words.zeros_like());
        let mut vectors = EmbeddingOptimizer(vec![[0.001; 3]; self.vocabulary.entries.len()]);
        for (case, left) in schedule(cases, rng) {
            let EncodedExample {
                example, words: WordTargets { features, uses, length, .. }, ..
            } = &cases[case];
            let topic = self.topic_inputs(&example.sentences);
            let topic = (terms::COUNT + DIMENSIONS, &topic[..]);
            let (shared, _) = self.words.forward(self.words.biases(), &[topic]);
            for (term, entry) in word_dropout(&cases[case], rng).into_iter().enumerate() {
                let [features, vector] =
                    super::word_parts(features.row(term), &self.vocabulary.vectors(entry)[0]);
                let (sums, outputs) = self.words.forward(&shared, &[features, vector]);
                let ([first, again], [used, followed, could]) =
                    (super::logits(outputs, features.1).map(fast_sigmoid), uses[term]);
                let derivatives = [first - used, again * could - followed]
                    .map(|derivative| derivative / (length + 10.0));
                let dsums = self.words.backward(
                    &sums,
                    &[features, vector, topic],
                    derivatives,
                    &mut gradient,
                );
                if entry > 0 {
                    let derivatives = std::array::from_fn(|at| {
                        self.words.input_gradient(terms::COUNT + at, &dsums)
                    });
                    vectors.step(self, entry, 0, derivatives, 0.3 * left);
                }
            }
            self.words.step(&mut adam, &mut gradient, 0.01 * left, 0.001);
            progress(f64::from(1.0 - left));
        }
    }

    /// The loss is the cross-entropy between a topic's scores and its labels, each as shares of their sum.
    fn fit_sentences(
        &mut self,
        cases: &[EncodedExample],
        rng: &mut fastrand::Rng,
        progress: &mut dyn FnMut(f64),
    ) {
        let (mut adam, mut gradient) = (Adam::default(), self.sentences.zeros_like());
        let mut vectors = EmbeddingOptimizer(vec![[0.1; 3]; self.vocabulary.entries.len()]);
        let overlaps = |case: &EncodedExample| {
            Overlaps::new(
                &case.words.words,
                &self.worth(
                    &case.words.words,
                    &case.words.features,
                    &case.entries,
                    &case.example.sentences,
                ),
            )
        };
        let overlaps: Vec<_> = cases.iter().map(overlaps).collect();
        for (case, left) in schedule(cases, rng) {
            let (EncodedExample { example, words: WordTargets { words, .. }, .. }, overlaps) =
                (&cases[case], &overlaps[case]);
            let entries = word_dropout(&cases[case], rng);
            let forward = |(i, row): (usize, &[f32])| {
                let pooled = self.pool_embeddings(words.sentence(i), &entries);
                let parts = sentence_parts(&pooled, overlaps, i, row);
                let (sums, [correction]) = self.sentences.forward(self.sentences.biases(), &parts);
                (pooled, sums, correction, overlaps.score(words, i, correction))
            };
            let passes: Vec<_> = example.sentences.rows().enumerate().map(forward).collect();
            let all_scores: f32 = passes.iter().map(|(.., score)| score).sum();
            let all_labels: f32 = example.labels.iter().sum();
            for (i, (pooled, sums, correction, score)) in
                passes.iter().enumerate().filter(|_| all_labels > 0.0 && all_scores > 0.0)
            {
                // The loss ignores a shift of all corrections, so a light penalty holds them near 0.
                let share = score / all_scores;
                let penalty = 0.1 * correction * share.midpoint(1.0 / passes.len() as f32);
                let derivative = share - example.labels[i] / all_labels + penalty;
                // Most sentences of a long text have tiny gradients, so they are sampled and scaled up.
                if derivative.abs() < MIN_GRADIENT * rng.f32() {
                    continue;
                }
                let derivative = derivative.abs().max(MIN_GRADIENT).copysign(derivative);
                let parts = sentence_parts(pooled, overlaps, i, example.sentences.row(i));
                let dsums = self.sentences.backward(sums, &parts, [derivative], &mut gradient);
                let terms = words.sentence(i);
                let scale = (terms.len() as f32).sqrt().recip();
                for (role, terms, scale) in
                    [(1, terms, scale), (2, &terms[..terms.len().min(2)], 1.0)]
                {
                    let derivatives = std::array::from_fn(|at| {
                        scale * self.sentences.input_gradient((role - 1) * DIMENSIONS + at, &dsums)
                    });
                    for entry in
                        terms.iter().map(|&term| entries[term as usize]).filter(|&entry| entry > 0)
                    {
                        vectors.step(self, entry, role, derivatives, 0.3 * left);
                    }
                }
            }
            self.sentences.step(&mut adam, &mut gradient, 0.003 * left, 0.01);
            progress(f64::from(1.0 - left));
        }
    }
}
