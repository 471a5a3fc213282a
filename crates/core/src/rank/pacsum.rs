//! PacSum (Zheng and Lapata 2019), in its tf-idf form: a sentence gains by resembling later sentences
//! and loses by resembling earlier ones.
//!
//! Linear in the text when β is 0; otherwise it visits the similar pairs. The least similarity, which
//! is 0 unless every pair shares a word, is sought among the 64 lightest sentences' pairs.

use serde::{Deserialize, Serialize};

use super::{Context, Ranker, Ranking};
use crate::error::Error;
use crate::graph::{self, Side};
use crate::sparse::Matrix;

/// PacSum.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PacSum {
    /// The weight against likeness to earlier sentences; likeness to later ones has the rest of 1.
    #[serde(deserialize_with = "crate::parameter::fraction")]
    pub lambda1: f64,
    /// Where the threshold stands between the least and the greatest similarity.
    #[serde(deserialize_with = "crate::parameter::fraction")]
    pub beta: f64,
}

impl Default for PacSum {
    fn default() -> Self {
        Self { lambda1: 0.7, beta: 0.0 }
    }
}

/// The least entry of the similarity matrix, whose diagonal is 1.
fn least_similarity(rows: &Matrix) -> f64 {
    let squares: Vec<_> = (0..rows.height()).map(|i| rows.square(i)).collect();
    let mut lightest: Vec<_> = (0..rows.height()).collect();
    lightest.sort_by(|&a, &b| squares[a].total_cmp(&squares[b]));
    let mut least: f64 = 1.0;
    for &i in lightest.iter().take(64) {
        let mut own = vec![0.0; rows.width()];
        rows.add_row(i, 1.0, &mut own);
        least =
            (0..rows.height()).filter(|&j| j != i).map(|j| rows.dot(j, &own)).fold(least, f64::min);
        if least == 0.0 {
            break;
        }
    }
    least
}

impl Ranker for PacSum {
    fn rank(&self, &Context { analysis, embeddings, .. }: &Context) -> Result<Ranking, Error> {
        let n = analysis.len();
        // Only the square of an idf is used, so its sign can go.
        let idf = |&df: &u32| ((n as f64 - f64::from(df) + 0.5) / (f64::from(df) + 0.5)).ln().abs();
        let by_words = || {
            analysis
                .counts()
                .scale_columns(&analysis.frequencies().iter().map(idf).collect::<Vec<_>>())
        };
        let rows = embeddings.map_or_else(by_words, |embeddings| embeddings.sentences.clone());
        let least = least_similarity(&rows);
        let (mut earlier, mut later) = (vec![0.0; n], vec![0.0; n]);
        if self.beta == 0.0 {
            let weights = graph::dot_products(&rows);
            (earlier, later) = (weights.degrees(Side::Earlier), weights.degrees(Side::Later));
            for i in 0..n {
                earlier[i] -= least * i as f64;
                later[i] -= least * (n - 1 - i) as f64;
            }
        } else {
            let mut greatest: f64 = 1.0;
            graph::for_each_pair(&rows, 1.0, |_, _, product| greatest = greatest.max(product))?;
            let threshold = least + self.beta * (greatest - least);
            graph::for_each_pair(&rows, threshold, |i, j, product| {
                earlier[i] += product - threshold;
                later[j] += product - threshold;
            })?;
        }
        let scores =
            (0..n).map(|i| (1.0 - self.lambda1) * later[i] - self.lambda1 * earlier[i]).collect();
        let factors = vec![("likeness to later", later), ("likeness to earlier", earlier)];
        Ok(Ranking { scores, factors, ..Ranking::default() })
    }
}
