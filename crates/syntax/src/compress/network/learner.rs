//! Training the network: Adam for its layers, and AdaGrad with one rate for each embedding.

use std::array::from_fn;

use foldhash::HashMap;
use gistmill_nn::layers::dense::{Dense, DenseTrainer};
use gistmill_nn::optimizer::adagrad;
use gistmill_nn::vector::add;

use super::{Index, JOINED, Layers, Network, SCALE, Vector, WIDTH, lstm};
use crate::compress::features::Features;
use crate::model::Key;
use crate::tree::Tree;

/// The most embeddings, and how often a feature must occur to have one.
const ROWS: usize = 48_000;
const RAREST: u32 = 8;
const EMBEDDING_RATE: f32 = 0.1;
const LAYER_RATE: f32 = 0.004;
/// The sentences in a step of Adam.
const BATCH: usize = 16;
/// The features that each word goes without, in 256ths.
const DROPOUT: u8 = 25;

pub struct Learner {
    index: Index,
    /// Each embedding, with the sum of its squared slopes.
    embeddings: Vec<(Vector, f32)>,
    layers: Layers,
    optimizers: ([DenseTrainer<{ 4 * WIDTH }>; 2], DenseTrainer<WIDTH>, DenseTrainer<3>),
    sentences: usize,
    random: fastrand::Rng,
}

impl Learner {
    /// A learner with embeddings for the commonest of these features.
    pub fn new(keys: impl Iterator<Item = Key>, seed: u64) -> Self {
        let mut counts = HashMap::<Key, u32>::default();
        keys.for_each(|key| *counts.entry(key).or_default() += 1);
        let mut counts: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= RAREST).collect();
        counts.sort_unstable_by_key(|&(key, count)| (std::cmp::Reverse(count), key));
        let groups = ROWS.min(2 * counts.len()) / 4 + 1;
        let mut index = Index(vec![0; 8 * groups].into());
        for (key, _) in counts {
            let (group, check) = index.place(key);
            let checks = index.0.to_mut().as_chunks_mut::<8>().0[group].as_chunks_mut().0;
            checks
                .iter_mut()
                .find(|own| **own == [0; 2])
                .into_iter()
                .for_each(|free| *free = check);
        }
        let mut random = fastrand::Rng::with_seed(seed);
        let embeddings =
            (0..4 * groups).map(|_| (from_fn(|_| 0.04 * (random.f32() - 0.5)), 0.1)).collect();
        let layers = Layers {
            lstms: from_fn(|_| Dense::random(2 * WIDTH, &mut random)),
            hidden: Dense::random(JOINED, &mut random),
            output: Dense::random(WIDTH, &mut random),
        };
        let optimizers = (
            layers.lstms.each_ref().map(DenseTrainer::new),
            DenseTrainer::new(&layers.hidden),
            DenseTrainer::new(&layers.output),
        );
        Self { index, embeddings, layers, optimizers, sentences: 0, random }
    }

    /// Learns which words of a sentence stay, with `left` of the training still to come.
    pub fn learn(&mut self, tree: &Tree, features: &[Features], stays: &[bool], left: f32) {
        let rows = |keys: &Features| {
            let used = keys.iter().filter(|_| self.random.u8(..) >= DROPOUT);
            used.filter_map(|&key| self.index.row(key)).collect::<Vec<_>>()
        };
        let rows: Vec<_> = features.iter().map(rows).collect();
        let embed = |rows: &Vec<usize>| {
            let mut sums = [0.0; WIDTH];
            rows.iter().for_each(|&row| add(&mut sums, &self.embeddings[row].0));
            sums.map(|sum| sum.max(0.0))
        };
        let words: Vec<_> = rows.iter().map(embed).collect();
        for (rows, gradient) in rows.iter().zip(self.gradients(tree, &words, stays)) {
            let square =
                gradient.iter().map(|gradient| gradient * gradient).sum::<f32>() / WIDTH as f32;
            for &row in rows {
                let (embedding, squares) = &mut self.embeddings[row];
                *squares += square;
                adagrad(embedding, &gradient, *squares, EMBEDDING_RATE * left);
            }
        }
        self.sentences += 1;
        if self.sentences.is_multiple_of(BATCH) {
            let ((lstms, hidden, output), rate) = (&mut self.optimizers, LAYER_RATE * left);
            lstms
                .iter_mut()
                .zip(&mut self.layers.lstms)
                .for_each(|(adam, lstm)| adam.step(lstm, rate));
            hidden.step(&mut self.layers.hidden, rate);
            output.step(&mut self.layers.output, rate);
        }
    }

    /// Gathers the layers' gradients of the cross-entropy, and returns its slope at each word.
    fn gradients(&mut self, tree: &Tree, words: &[Vector], stays: &[bool]) -> Vec<Vector> {
        let (layers, (lstms, hidden_layer, output)) = (&self.layers, &mut self.optimizers);
        let (reading, last) = (layers.read(words), words.len() - 1);
        let [mut own, mut forward, mut backward] = from_fn(|_| vec![[0.0; WIDTH]; words.len()]);
        for (i, word) in tree.iter().enumerate().filter(|(_, word)| !word.is_mark()) {
            let (joined, hidden, chances) = layers.judge(&reading, i, word.head);
            let mut errors = chances.map(|chance| chance - f32::from(stays[i]));
            errors[usize::from(word.head.is_some_and(|head| !stays[head]))] = 0.0;
            let gradient = hidden_layer.backward(
                &layers.hidden,
                &joined,
                &output.backward(&layers.output, &hidden, &errors),
            );
            for (i, parts) in [i].into_iter().chain(word.head).zip(gradient.as_chunks().0.chunks(3))
            {
                let sums = [&mut own[i], &mut forward[i], &mut backward[last - i]];
                sums.into_iter().zip(parts).for_each(|(sum, part): (_, &Vector)| add(sum, part));
            }
        }
        for (way, gradients) in [&mut forward, &mut backward].into_iter().enumerate() {
            lstm::backward(&layers.lstms[way], &mut lstms[way], &reading.steps[way], gradients);
        }
        (0..=last)
            .map(|i| from_fn(|unit| own[i][unit] + forward[i][unit] + backward[last - i][unit]))
            .collect()
    }

    pub fn finish(self) -> Network {
        let weights = self.embeddings.iter().flat_map(|(embedding, _)| embedding);
        let embeddings = weights.map(|weight| (weight * SCALE).round() as i8 as u8).collect();
        Network { index: self.index, embeddings, layers: self.layers }
    }
}
