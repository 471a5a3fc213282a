//! Maximal marginal relevance (Carbonell and Goldstein 1998): take the sentence with the greatest
//! `score - λ · similarity to the summary`.
//!
//! The paper's `λ' score - (1 - λ') similarity` makes the same choices when λ = (1 - λ') / λ'. Each
//! pick costs the sentences that share a word with it.

use serde::{Deserialize, Serialize};

use super::lazy::{Objective, Queue, maximize};
use super::vector_sum::VectorSum;
use super::{Selection, Selector};
use crate::embed::Embeddings;
use crate::sparse::{Matrix, Neighbours};

/// How a sentence is compared with the summary so far.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Redundancy {
    /// Its greatest cosine to a chosen sentence.
    Nearest,
    /// Its cosine to the sum of the chosen sentences.
    Whole,
}

/// MMR.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Mmr {
    /// The weight of the penalty, against scores from 0 to 1.
    #[serde(deserialize_with = "crate::parameter::weight")]
    pub lambda: f64,
    /// How likeness to the summary is measured.
    pub redundancy: Redundancy,
}

impl Default for Mmr {
    fn default() -> Self {
        Self { lambda: 3.0 / 7.0, redundancy: Redundancy::Nearest }
    }
}

struct Nearest<F> {
    lambda: f64,
    nearest: Vec<f64>,
    /// Raises each sentence's entry to its similarity with the given one.
    raise: F,
}

impl<F: FnMut(usize, &mut [f64])> Objective for Nearest<F> {
    fn gain(&mut self, selection: &Selection, sentence: usize) -> Option<f64> {
        Some(selection.scores()[sentence] - self.lambda * self.nearest[sentence])
    }

    fn take(&mut self, sentence: usize) {
        (self.raise)(sentence, &mut self.nearest);
    }
}

impl Mmr {
    /// Selects under any similarity: `raise(i, nearest)` lifts `nearest[j]` to that of `i` and `j`.
    pub fn select_with(&self, selection: &mut Selection, raise: impl FnMut(usize, &mut [f64])) {
        let queue = Queue::new(selection.scores().iter().copied().enumerate());
        let nearest = vec![0.0; selection.scores().len()];
        maximize(selection, &mut Nearest { lambda: self.lambda, nearest, raise }, queue);
    }

    /// The cosine to the whole summary can fall as it grows, so no old gain is a bound.
    fn select_against_whole(&self, selection: &mut Selection, vectors: &Matrix) {
        let scores = selection.scores().to_vec();
        let mut summary = VectorSum::new(selection, vectors, |i| scores[i]);
        let gain = |i: usize, product: f64, square: f64| {
            scores[i] - if square > 0.0 { self.lambda * product / square.sqrt() } else { 0.0 }
        };
        while let Some((sentence, gain)) = summary.best(selection, gain) {
            summary.take(selection, sentence, gain);
        }
    }
}

impl Selector for Mmr {
    fn select(&self, selection: &mut Selection) {
        let embeddings = selection.context().embeddings;
        let vectors = embeddings
            .map_or_else(|| selection.analysis().vectors(), |embeddings| &embeddings.sentences);
        let cosine =
            |product| if embeddings.is_some() { Embeddings::cosine(product) } else { product };
        if self.redundancy == Redundancy::Whole {
            return self.select_against_whole(selection, vectors);
        }
        let mut neighbours = Neighbours::new(vectors);
        self.select_with(selection, |sentence, nearest| {
            neighbours.for_each(sentence, |other, product| {
                nearest[other] = nearest[other].max(cosine(product))
            });
        });
    }
}
