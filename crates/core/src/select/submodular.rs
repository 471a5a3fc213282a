//! Submodular selection (Lin and Bilmes 2011): resemble every sentence up to a point, and draw on every
//! cluster of sentences.
//!
//! `F(S) = Σ_i min(Σ_{j∈S} w_ij, α Σ_j w_ij) + λ Σ_k sqrt(Σ_{j∈S∩P_k} r_j)`, with cosines `w`. It is
//! quadratic, so it works on the best 2,000 sentences. The paper's clusters come from CLUTO; ours from
//! spherical k-means with evenly spaced seeds.

use serde::{Deserialize, Serialize};

use super::lazy::{Objective, maximize, unbounded};
use super::{Selection, Selector};
use crate::graph::{self, Dense, Side, Weights};

const CANDIDATES: usize = 2000;
const CLUSTERING_ROUNDS: usize = 10;

/// Lin and Bilmes's coverage and diversity.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Submodular {
    /// α times the number of sentences: how soon a sentence counts as covered.
    #[serde(deserialize_with = "crate::parameter::positive")]
    pub saturation: f64,
    /// The weight of diversity.
    #[serde(deserialize_with = "crate::parameter::weight")]
    pub lambda: f64,
    /// The power of a sentence's length that its gain is divided by.
    #[serde(deserialize_with = "crate::parameter::weight")]
    pub exponent: f64,
    /// The number of clusters, as a share of the sentences.
    #[serde(deserialize_with = "crate::parameter::fraction")]
    pub clusters: f64,
}

impl Default for Submodular {
    fn default() -> Self {
        Self { saturation: 5.0, lambda: 6.0, exponent: 0.3, clusters: 0.2 }
    }
}

/// F over the candidates, which are numbered by their place in `sentences`.
struct State<'a> {
    parameters: &'a Submodular,
    sentences: &'a [usize],
    cosines: Dense,
    scores: Vec<f64>,
    /// How much more likeness each candidate can use.
    uncovered: Vec<f64>,
    rewards: Vec<f64>,
    clusters: Vec<usize>,
    drawn: Vec<f64>,
    value: f64,
}

impl State<'_> {
    fn place(&self, sentence: usize) -> usize {
        self.sentences.partition_point(|&other| other < sentence)
    }

    fn added(&self, sentence: usize) -> f64 {
        let j = self.place(sentence);
        let likeness =
            self.cosines.row(j).iter().zip(&self.uncovered).map(|(cosine, room)| cosine.min(*room));
        let coverage: f64 =
            likeness.zip(&self.scores).map(|(likeness, score)| likeness * score).sum();
        let drawn = self.drawn[self.clusters[j]];
        coverage + self.parameters.lambda * ((drawn + self.rewards[j]).sqrt() - drawn.sqrt())
    }
}

impl Objective for State<'_> {
    fn gain(&mut self, selection: &Selection, sentence: usize) -> Option<f64> {
        Some(self.added(sentence) / selection.cost(sentence).powf(self.parameters.exponent))
            .filter(|&gain| gain > 0.0)
    }

    fn take(&mut self, sentence: usize) {
        let j = self.place(sentence);
        self.value += self.added(sentence);
        self.uncovered
            .iter_mut()
            .zip(self.cosines.row(j))
            .for_each(|(room, cosine)| *room = (*room - cosine).max(0.0));
        self.drawn[self.clusters[j]] += self.rewards[j];
    }
}

/// Each sentence's cluster, by the cosine to the clusters' sums.
fn cluster(cosines: &Dense, count: usize) -> Vec<usize> {
    let n = cosines.size();
    let mut clusters = vec![None; n];
    (0..count).for_each(|k| clusters[k * n / count] = Some(k));
    for _ in 0..CLUSTERING_ROUNDS {
        let products = |i: usize| {
            let mut sums = vec![0.0; count];
            for (j, cluster) in clusters.iter().enumerate() {
                if let &Some(k) = cluster {
                    sums[k] += if i == j { 1.0 } else { cosines.row(i)[j] };
                }
            }
            sums
        };
        let products: Vec<Vec<f64>> = (0..n).map(products).collect();
        let mut squares = vec![f64::MIN_POSITIVE; count];
        (0..n).for_each(|i| clusters[i].into_iter().for_each(|k| squares[k] += products[i][k]));
        let scales: Vec<_> = squares.iter().map(|square| square.sqrt().recip()).collect();
        let nearest = |sums: &Vec<f64>| {
            let cosines = sums.iter().zip(&scales).map(|(sum, scale)| sum * scale).enumerate();
            cosines.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(k, _)| k)
        };
        let next: Vec<_> = products.iter().map(nearest).collect();
        if std::mem::replace(&mut clusters, next) == clusters {
            break;
        }
    }
    clusters.into_iter().flatten().collect()
}

impl Selector for Submodular {
    fn select(&self, selection: &mut Selection) {
        let vectors = selection.analysis().vectors();
        let (centrality, scores) =
            (graph::dot_products(vectors).degrees(Side::Both), selection.scores().to_vec());
        let sentences = selection.shortlist(CANDIDATES, |i| centrality[i] * scores[i]);
        if sentences.is_empty() {
            return;
        }
        let n = sentences.len() as f64;
        let cosines = Dense::of_products(&vectors.select_rows(&sentences));
        let (totals, count) =
            (cosines.degrees(Side::Both), ((self.clusters * n).round() as usize).max(1));
        let scores: Vec<_> = sentences.iter().map(|&i| scores[i]).collect();
        let mut state = State {
            parameters: self,
            sentences: &sentences,
            uncovered: totals.iter().map(|total| total * self.saturation / n).collect(),
            rewards: totals.iter().zip(&scores).map(|(total, score)| score * total / n).collect(),
            clusters: cluster(&cosines, count),
            drawn: vec![0.0; count],
            value: 0.0,
            cosines,
            scores,
        };
        let alone = sentences.iter().map(|&i| (i, state.added(i)));
        let single = alone.reduce(|best, next| if next.1 > best.1 { next } else { best });
        maximize(selection, &mut state, unbounded(sentences.iter().copied()));
        // The paper's guarantee needs this comparison: a long sentence can beat many cheap ones.
        if let Some((sentence, value)) = single.filter(|&(_, value)| value > state.value) {
            selection.clear();
            selection.take(sentence, value);
        }
    }
}
