//! LexRank (Erkan and Radev 2004): a sentence is central if central sentences resemble it.
//!
//! The continuous form is linear in the text, because the similarity matrix is applied and never
//! built. The other two count edges, and so visit the similar pairs. Unlike the paper we drop
//! self-links, which would reward sentences that resemble nothing.
//!
//! With a query it is biased LexRank (Otterbacher, Erkan and Radev 2005): the walk jumps to a sentence
//! in proportion to its relevance, for which we take BM25.

use serde::{Deserialize, Serialize};

use super::{Context, Ranker, Ranking, tfidf};
use crate::embed::Embeddings;
use crate::error::Error;
use crate::graph::{self, Directed, Direction, Edges, Side, Weights, walks};

/// What becomes of a cosine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LexRankVariant {
    /// It is the edge's weight.
    Continuous,
    /// One above the threshold makes an edge.
    Thresholded,
    /// As thresholded, but a sentence scores its number of edges.
    Degree,
}

/// LexRank.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct LexRank {
    /// The form of the graph.
    pub variant: LexRankVariant,
    /// The probability of following an edge.
    #[serde(deserialize_with = "crate::parameter::damping")]
    pub damping: f64,
    /// The cosine that an edge must exceed, in the forms that count edges.
    #[serde(deserialize_with = "crate::parameter::fraction")]
    pub threshold: f64,
    /// With a query, the probability of a jump, in place of `1 - damping`.
    #[serde(deserialize_with = "crate::parameter::probability")]
    pub bias: f64,
}

impl Default for LexRank {
    fn default() -> Self {
        Self { variant: LexRankVariant::Continuous, damping: 0.85, threshold: 0.1, bias: 0.7 }
    }
}

impl Ranker for LexRank {
    fn rank(&self, context: &Context) -> Result<Ranking, Error> {
        let analysis = context.analysis;
        let against_corpus = context
            .corpus
            .map(|_| analysis.counts().scale_columns(&tfidf::idf(context)).with_unit_rows());
        let vectors = against_corpus.as_ref().unwrap_or_else(|| analysis.vectors());
        let (vectors, threshold) = match context.embeddings {
            Some(embeddings) => (&embeddings.sentences, Embeddings::product(self.threshold)),
            None => (vectors, self.threshold),
        };
        let (damping, jumps) = match context.query.filter(|query| query.is_answered()) {
            Some(query) => (1.0 - self.bias, query.relevance.clone()),
            None => (self.damping, vec![1.0; analysis.len()]),
        };
        let walk = |weights: &dyn Weights| {
            walks::stationary(&Directed(weights, Direction::Undirected), damping, &jumps)
        };
        let scores = match self.variant {
            LexRankVariant::Continuous => walk(&*graph::dot_products(vectors)),
            LexRankVariant::Thresholded => walk(&Edges::above(vectors, threshold)?),
            LexRankVariant::Degree => Edges::above(vectors, threshold)?.degrees(Side::Both),
        };
        Ok(scores.into())
    }

    fn reads_query(&self) -> bool {
        self.variant != LexRankVariant::Degree
    }
}
