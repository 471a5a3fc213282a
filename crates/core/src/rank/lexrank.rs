//! LexRank (Erkan and Radev 2004): a sentence is central if central sentences resemble it.
//!
//! The continuous form is linear in the text, because the similarity matrix is applied and never
//! built. The other two count edges, and so visit the similar pairs. Unlike the paper we drop
//! self-links, which would reward sentences that resemble nothing.

use serde::{Deserialize, Serialize};

use super::{Context, Ranker, Ranking, tfidf};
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
}

impl Default for LexRank {
    fn default() -> Self {
        Self { variant: LexRankVariant::Continuous, damping: 0.85, threshold: 0.1 }
    }
}

impl Ranker for LexRank {
    fn rank(&self, context: &Context) -> Result<Ranking, Error> {
        let analysis = context.analysis;
        let against_corpus = context
            .corpus
            .map(|_| analysis.counts().scale_columns(&tfidf::idf(context)).with_unit_rows());
        let vectors = against_corpus.as_ref().unwrap_or_else(|| analysis.vectors());
        let walk = |weights: &dyn Weights| {
            walks::stationary(&Directed(weights, Direction::Undirected), self.damping)
        };
        let scores = match self.variant {
            LexRankVariant::Continuous => walk(&*graph::dot_products(vectors)),
            LexRankVariant::Thresholded => walk(&Edges::above(vectors, self.threshold)?),
            LexRankVariant::Degree => Edges::above(vectors, self.threshold)?.degrees(Side::Both),
        };
        Ok(scores.into())
    }
}
