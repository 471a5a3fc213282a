//! Centroid (Radev, Jing and Budzikowska 2000): a sentence scores the sum of its words' weights in the
//! input's tf-idf centroid, from which the small entries are dropped.
//!
//! Linear in the text. This is the centroid feature alone, without MEAD's position and overlap. With
//! embeddings it is the cosine to their mean (Rossiello, Basile and Semeraro 2017).

use serde::{Deserialize, Serialize};

use super::{Context, Ranker, Ranking, tfidf};
use crate::error::Error;

/// The centroid score.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Centroid {
    /// Entries under this share of the greatest are dropped.
    #[serde(deserialize_with = "crate::parameter::fraction")]
    pub threshold: f64,
}

impl Default for Centroid {
    fn default() -> Self {
        Self { threshold: 0.3 }
    }
}

impl Ranker for Centroid {
    fn rank(&self, context: &Context) -> Result<Ranking, Error> {
        if let Some(embeddings) = context.embeddings {
            return Ok(embeddings.cosines(&embeddings.centre).into());
        }
        let (analysis, centroid) = (context.analysis, tfidf::weights(context));
        let least = self.threshold * centroid.iter().copied().fold(0.0, f64::max);
        let score = |i| {
            let weights = analysis.counts().columns(i).map(|term| centroid[term]);
            weights.filter(|&weight| weight >= least).fold(0.0, |sum, weight| sum + weight)
                / analysis.len() as f64
        };
        Ok((0..analysis.len()).map(score).collect())
    }
}
