//! Training the two networks, one after the other, with a step for each topic.

use std::hash::BuildHasher;

use foldhash::{HashMap, HashSet};
use gistmill_core::analysis::Term;
use gistmill_nn::Matrix;
use gistmill_nn::activation::fast_sigmoid;
use gistmill_nn::layers::mlp::Mlp;
use gistmill_nn::optimizer::{Adam, adagrad};

use super::experience::{self, Experience};
use super::{
    D, DERIVED, Networks, Overlaps, Vector, Vocabulary, Words, per_length, sentence_parts,
};
use crate::example::LabelledExample;
use crate::features::{Feature, Group, Topic, words};
use crate::labels::Reference;

/// What a shared bigram adds to a label, where a word adds 1.
const BIGRAM: f32 = 2.0;
/// The most words that get vectors, and how many texts must have each.
const VOCABULARY: usize = 4000;
const FEWEST_TEXTS: usize = 10;
/// A slope under this is slight.
const SLIGHT: f32 = 1e-3;

/// What the references say of a topic's words.
pub struct WordTargets {
    words: Words,
    features: Matrix,
    /// For each term, averaged over the references: whether it is used; how often a use is followed by
    /// another; and how often one could be, since the text has more.
    uses: Vec<[f32; 3]>,
    /// The references' mean length.
    length: f32,
}

impl WordTargets {
    pub(crate) fn new(topic: &Topic, references: &[Reference]) -> Self {
        let (words, share) = (Words::new(topic), 1.0 / references.len() as f32);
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
            features: words::measure(topic),
            length: references.iter().map(|reference| reference.length as f32 * share).sum(),
        }
    }
}

/// Each sentence's overlap with the references, for its length.
pub(crate) fn labels(topic: &Topic, references: &[Reference]) -> Vec<f32> {
    let label = |(i, &length): (usize, &f32)| {
        let hits =
            references.iter().map(|reference| reference.hits(topic.analysis(), i, super::weight));
        let hits: f32 = hits.map(|(words, bigrams)| words + BIGRAM * bigrams).sum();
        per_length(hits / references.len() as f32, length as usize)
    };
    topic.lengths().iter().enumerate().map(label).collect()
}

/// A lesson with its words' entries in the vocabulary.
struct Case<'a> {
    example: &'a LabelledExample,
    words: &'a WordTargets,
    entries: Vec<u32>,
}

/// The words that most texts have. A text that comes with many queries counts once.
fn vocabulary(examples: &[LabelledExample]) -> Vec<u64> {
    let (mut seen, mut holders) = (HashSet::default(), HashMap::<u64, usize>::default());
    for WordTargets { words, .. } in examples.iter().flat_map(|example| &example.words) {
        if seen.insert(foldhash::quality::FixedState::default().hash_one(&words.tokens)) {
            words.terms.iter().for_each(|term| *holders.entry(term.key.0).or_default() += 1);
        }
    }
    let mut common: Vec<_> =
        holders.into_iter().filter(|&(_, holders)| holders >= FEWEST_TEXTS).collect();
    common.sort_unstable_by_key(|&(key, holders)| (std::cmp::Reverse(holders), key));
    common.into_iter().take(VOCABULARY).map(|(key, _)| key).collect()
}

/// The order of the steps, each with how much of the training is left. A small data set is gone through
/// more often than a large one, by the square root of their ratio.
fn schedule(cases: &[Case], rng: &mut fastrand::Rng) -> Vec<(usize, f32)> {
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

/// Some entries hidden at random, so that the networks also do well on a text of unknown words.
fn hide(case: &Case, rng: &mut fastrand::Rng) -> Vec<u32> {
    let share = if rng.f32() < 0.4 { 1.0 } else { 0.1 };
    let entry =
        |(&entry, term): (&u32, &Term)| if !term.stop && rng.f32() < share { 0 } else { entry };
    case.entries.iter().zip(&case.words.words.terms).map(entry).collect()
}

/// AdaGrad for the vectors, since most words are rare.
struct VectorSteps(Vec<[f32; 3]>);

impl VectorSteps {
    fn take(
        &mut self,
        networks: &mut Networks,
        entry: u32,
        role: usize,
        slopes: Vector,
        rate: f32,
    ) {
        let squares = &mut self.0[entry as usize][role];
        *squares += slopes.iter().map(|slope| slope * slope).sum::<f32>();
        adagrad(&mut networks.vocabulary.entries[entry as usize].1[role], &slopes, *squares, rate);
    }
}

impl Networks {
    pub(crate) fn fit(
        features: &[&Feature],
        examples: &[LabelledExample],
        rng: &mut fastrand::Rng,
        progress: &mut dyn FnMut(f64),
    ) -> Self {
        let entries = [0].into_iter().chain(vocabulary(examples)).map(|key| (key, [[0.0; D]; 3]));
        let vocabulary = Vocabulary::from(entries.collect::<Vec<_>>());
        let cases = examples.iter().filter_map(|example| {
            let words = example.words.as_ref()?;
            Some(Case { example, words, entries: vocabulary.find(&words.words.terms) })
        });
        let cases: Vec<_> = cases.collect();
        let shapes = |cases: &[Case]| {
            cases.iter().map(|case| experience::shape(&case.words.words, &case.entries)).collect()
        };
        let shared: Vec<_> =
            (0..features.len()).filter(|&at| features[at].group == Group::Topic).collect();
        let mut networks = Self {
            experience: Experience::of(
                cases.chunk_by(|a, b| a.example.source == b.example.source).map(shapes),
            ),
            vocabulary,
            words: Mlp::new(words::COUNT + D + shared.len(), rng),
            sentences: Mlp::new(2 * D + DERIVED + features.len(), rng),
            shared,
        };
        // What no example has, such as a title, must move no score by the chance of its first weights.
        let rows = || cases.iter().flat_map(|case| case.words.features.rows());
        (0..words::COUNT)
            .filter(|&at| rows().all(|row| row[at] == 0.0))
            .for_each(|at| networks.words.ignore(at));
        networks.fit_words(&cases, rng, &mut |done| progress(done / 2.0));
        networks.fit_sentences(&cases, rng, &mut |done| progress(0.5 + done / 2.0));
        networks
    }

    /// The loss is the log-likelihood of each term's uses, for each word of the reference.
    fn fit_words(
        &mut self,
        cases: &[Case],
        rng: &mut fastrand::Rng,
        progress: &mut dyn FnMut(f64),
    ) {
        let (mut adam, mut gradient) = (Adam::default(), self.words.zeros_like());
        let mut vectors = VectorSteps(vec![[0.001; 3]; self.vocabulary.entries.len()]);
        for (case, left) in schedule(cases, rng) {
            let Case { example, words: WordTargets { features, uses, length, .. }, .. } =
                &cases[case];
            let topic = self.topic_inputs(&example.sentences);
            let topic = (words::COUNT + D, &topic[..]);
            let (shared, _) = self.words.forward(self.words.biases(), &[topic]);
            for (term, entry) in hide(&cases[case], rng).into_iter().enumerate() {
                let [features, vector] =
                    super::word_parts(features.row(term), &self.vocabulary.vectors(entry)[0]);
                let (sums, outputs) = self.words.forward(&shared, &[features, vector]);
                let ([first, again], [used, followed, could]) =
                    (super::odds(outputs, features.1).map(fast_sigmoid), uses[term]);
                let slopes =
                    [first - used, again * could - followed].map(|slope| slope / (length + 10.0));
                let dsums =
                    self.words.backward(&sums, &[features, vector, topic], slopes, &mut gradient);
                if entry > 0 {
                    let slopes = std::array::from_fn(|at| {
                        self.words.input_gradient(words::COUNT + at, &dsums)
                    });
                    vectors.take(self, entry, 0, slopes, 0.3 * left);
                }
            }
            self.words.step(&mut adam, &mut gradient, 0.01 * left, 0.001);
            progress(f64::from(1.0 - left));
        }
    }

    /// The loss is the cross-entropy between a topic's scores and its labels, each as shares of their sum.
    fn fit_sentences(
        &mut self,
        cases: &[Case],
        rng: &mut fastrand::Rng,
        progress: &mut dyn FnMut(f64),
    ) {
        let (mut adam, mut gradient) = (Adam::default(), self.sentences.zeros_like());
        let mut vectors = VectorSteps(vec![[0.1; 3]; self.vocabulary.entries.len()]);
        let overlaps = |case: &Case| {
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
            let (Case { example, words: WordTargets { words, .. }, .. }, overlaps) =
                (&cases[case], &overlaps[case]);
            let entries = hide(&cases[case], rng);
            let forward = |(i, row): (usize, &[f32])| {
                let wording = self.wording(words.sentence(i), &entries);
                let parts = sentence_parts(&wording, overlaps, i, row);
                let (sums, [correction]) = self.sentences.forward(self.sentences.biases(), &parts);
                let score =
                    overlaps.expected[i] * words.forms[i] * correction.clamp(-8.0, 8.0).exp();
                (wording, sums, correction, score)
            };
            let passes: Vec<_> = example.sentences.rows().enumerate().map(forward).collect();
            let all_scores: f32 = passes.iter().map(|(.., score)| score).sum();
            let all_labels: f32 = example.labels.iter().sum();
            for (i, (wording, sums, correction, score)) in
                passes.iter().enumerate().filter(|_| all_labels > 0.0 && all_scores > 0.0)
            {
                // The loss ignores a shift of all corrections, so a light penalty holds them near 0.
                let share = score / all_scores;
                let penalty = 0.1 * correction * share.midpoint(1.0 / passes.len() as f32);
                let slope = share - example.labels[i] / all_labels + penalty;
                // Most sentences of a long text teach little, so a sample of them stands for the rest.
                if slope.abs() < SLIGHT * rng.f32() {
                    continue;
                }
                let slope = slope.abs().max(SLIGHT).copysign(slope);
                let parts = sentence_parts(wording, overlaps, i, example.sentences.row(i));
                let dsums = self.sentences.backward(sums, &parts, [slope], &mut gradient);
                let terms = words.sentence(i);
                let scale = (terms.len() as f32).sqrt().recip();
                for (role, terms, scale) in
                    [(1, terms, scale), (2, &terms[..terms.len().min(2)], 1.0)]
                {
                    let slopes = std::array::from_fn(|at| {
                        scale * self.sentences.input_gradient((role - 1) * D + at, &dsums)
                    });
                    for entry in
                        terms.iter().map(|&term| entries[term as usize]).filter(|&entry| entry > 0)
                    {
                        vectors.take(self, entry, role, slopes, 0.3 * left);
                    }
                }
            }
            self.sentences.step(&mut adam, &mut gradient, 0.003 * left, 0.01);
            progress(f64::from(1.0 - left));
        }
    }
}
