//! Luhn (1958): a sentence is as good as its densest cluster of the text's frequent words.
//!
//! Linear in the text.

use serde::{Deserialize, Serialize};

use super::{Context, Ranker, Ranking};
use crate::error::Error;

/// Luhn's cluster rule.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Luhn {
    /// How often a word must occur to be significant. 0 lets it grow with the text, from 2.
    pub cutoff: usize,
    /// The most other words between two significant words of one cluster.
    pub gap: usize,
}

impl Default for Luhn {
    fn default() -> Self {
        Self { cutoff: 0, gap: 4 }
    }
}

impl Luhn {
    /// The best (significant words)² / span among the clusters, given where those words stand.
    fn best_cluster(&self, places: &[usize]) -> f64 {
        let clusters = places.chunk_by(|a, b| b - a - 1 <= self.gap);
        let score = |cluster: &[usize]| {
            cluster.len().pow(2) as f64 / (cluster[cluster.len() - 1] - cluster[0] + 1) as f64
        };
        clusters.map(score).fold(0.0, f64::max)
    }
}

impl Ranker for Luhn {
    fn rank(&self, &Context { analysis, .. }: &Context) -> Result<Ranking, Error> {
        // In a long text nearly every word occurs twice.
        let growing = ((analysis.token_count() as f64).sqrt() / 8.0).max(2.0).round();
        let cutoff = if self.cutoff == 0 { growing } else { self.cutoff as f64 };
        let totals = analysis.term_totals();
        let mut places = Vec::new();
        let score = |i| {
            let tokens = analysis.tokens(i);
            places.clear();
            places
                .extend((0..tokens.len()).filter(|&at| totals[tokens[at].term.index()] >= cutoff));
            self.best_cluster(&places)
        };
        Ok((0..analysis.len()).map(score).collect())
    }
}
