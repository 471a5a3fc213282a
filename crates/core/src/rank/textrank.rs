//! TextRank (Mihalcea 2004): graph centrality over the words that sentences share.
//!
//! An edge weighs (distinct stems shared, without stop words) / (ln |s_i| + ln |s_j|). Weighted
//! PageRank and HITS are linear in the text. Positional power and the unweighted forms count edges,
//! and so visit every pair that shares a word.

use serde::{Deserialize, Serialize};

use super::{Context, Ranker, Ranking};
use crate::embed::Embeddings;
use crate::error::Error;
use crate::graph::{self, Directed, Direction, Edges, Reversed, Weights, walks};

/// The measure of centrality.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TextRankVariant {
    /// PageRank.
    Pagerank,
    /// HITS authority.
    Authority,
    /// HITS hub.
    Hub,
    /// Positional power.
    Power,
    /// Positional weakness.
    Weakness,
}

/// TextRank.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TextRank {
    /// The measure of centrality.
    pub variant: TextRankVariant,
    /// Which way the edges point.
    pub direction: Direction,
    /// Whether edges have weights, or all count 1.
    pub weighted: bool,
    /// PageRank's probability of following an edge.
    #[serde(deserialize_with = "crate::parameter::damping")]
    pub damping: f64,
}

impl Default for TextRank {
    fn default() -> Self {
        Self {
            variant: TextRankVariant::Pagerank,
            direction: Direction::Undirected,
            weighted: true,
            damping: 0.85,
        }
    }
}

impl TextRank {
    /// The scores on a graph. `edges` is that graph with weights of 1; only power and weakness read it.
    pub fn scores(&self, weights: &dyn Weights, edges: &dyn Weights) -> Vec<f64> {
        let (graph, edges) = (Directed(weights, self.direction), Directed(edges, self.direction));
        match self.variant {
            TextRankVariant::Pagerank => walks::pagerank(&graph, self.damping),
            TextRankVariant::Authority => walks::authority(&graph),
            TextRankVariant::Hub => walks::authority(&Reversed(&graph)),
            TextRankVariant::Power => walks::power(&graph, &edges),
            TextRankVariant::Weakness => walks::power(&Reversed(&graph), &Reversed(&edges)),
        }
    }
}

impl Ranker for TextRank {
    fn rank(&self, &Context { analysis, embeddings, .. }: &Context) -> Result<Ranking, Error> {
        let words = analysis.counts().map(|_, _| 1.0);
        let lengths: Vec<_> = (0..analysis.len()).map(|i| analysis.tokens(i).len()).collect();
        let edges = || match embeddings {
            Some(embeddings) => Edges::above(&embeddings.sentences, Embeddings::product(0.0)),
            // Two one-word sentences have weight 0, and so no edge.
            None => Edges::linking(&words, 0.0, |i, j| lengths[i] > 1 || lengths[j] > 1),
        };
        let scores = if self.weighted {
            let weights = &*match embeddings {
                Some(embeddings) => graph::dot_products(&embeddings.sentences),
                None => graph::overlaps(&words, &lengths),
            };
            match self.variant {
                TextRankVariant::Power | TextRankVariant::Weakness => {
                    self.scores(weights, &edges()?)
                }
                _ => self.scores(weights, weights),
            }
        } else {
            let edges = edges()?;
            self.scores(&edges, &edges)
        };
        Ok(scores.into())
    }
}
