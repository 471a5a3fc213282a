//! The baseline of Li, Ouyang, Wang and Sun (2007): their SVR's features, summed with weights that are
//! set by hand. Their WordNet similarity is left out, so that it needs no files.

use gistmill_core::rank::{Context, Ranking};
use gistmill_core::{Error, Ranker};
use serde::{Deserialize, Serialize};

use crate::features::{self, Topic};

/// A weighted sum. Each field is the weight of the feature of its name.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub struct Linear {
    pub query_unigrams: f32,
    pub query_names: f32,
    pub tfidf_centroid: f32,
    pub names: f32,
    pub position: f32,
}

impl Default for Linear {
    fn default() -> Self {
        Self {
            query_unigrams: 2.0,
            query_names: 0.5,
            tfidf_centroid: 1.0,
            names: 0.25,
            position: 0.5,
        }
    }
}

impl Ranker for Linear {
    fn rank(&self, context: &Context) -> Result<Ranking, Error> {
        let weights = [
            ("query-unigrams", self.query_unigrams),
            ("query-names", self.query_names),
            ("tfidf-centroid", self.tfidf_centroid),
            ("names", self.names),
            ("position", self.position),
        ];
        let features: Vec<_> =
            weights.iter().filter_map(|(name, _)| features::find(name)).collect();
        let table = Topic::new(context, None).extract(&features);
        let part = |(at, &(name, weight)): (usize, &(&'static str, f32))| {
            (name, table.rows().map(|row| f64::from(row[at] * weight.clamp(-1e6, 1e6))).collect())
        };
        let factors: Vec<(_, Vec<_>)> = weights.iter().enumerate().map(part).collect();
        let scores = (0..context.analysis.len())
            .map(|i| factors.iter().map(|(_, parts)| parts[i]).sum())
            .collect();
        Ok(Ranking { scores, factors, ..Ranking::default() })
    }

    fn reads_query(&self) -> bool {
        true
    }
}
