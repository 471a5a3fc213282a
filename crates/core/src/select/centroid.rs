//! Greedy centroid (Gholipour Ghalandari 2017): take the sentence that brings the whole summary's
//! tf-idf vector closest to the input's centroid.
//!
//! Each pick costs a pass over the best 5,000 sentences.

use serde::{Deserialize, Serialize};

use super::vector_sum::VectorSum;
use super::{Selection, Selector};

/// The greedy centroid selector.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GreedyCentroid {
    /// Entries of the centroid under this share of the greatest are dropped.
    #[serde(deserialize_with = "crate::parameter::fraction")]
    pub floor: f64,
}

impl Default for GreedyCentroid {
    fn default() -> Self {
        Self { floor: 0.1 }
    }
}

impl Selector for GreedyCentroid {
    fn select(&self, selection: &mut Selection) {
        let analysis = selection.analysis();
        let vectors = analysis.counts().scale_columns(&analysis.idf());
        let mut centroid = vectors.sum_rows(|i| selection.scores()[i]);
        let least = self.floor * centroid.iter().copied().fold(0.0, f64::max);
        centroid.iter_mut().filter(|weight| **weight < least).for_each(|weight| *weight = 0.0);
        let length = centroid.iter().map(|weight| weight * weight).sum::<f64>().sqrt();
        let towards: Vec<_> = (0..analysis.len()).map(|i| vectors.dot(i, &centroid)).collect();
        let cosine = |i: usize, reached: f64, product: f64, square: f64| {
            (reached + towards[i])
                / (length * (square + 2.0 * product + vectors.square(i)).sqrt())
                    .max(f64::MIN_POSITIVE)
        };

        let mut summary = VectorSum::new(selection, &vectors, |i| cosine(i, 0.0, 0.0, 0.0));
        let (mut reached, mut last) = (0.0, 0.0);
        while let Some((sentence, now)) =
            summary.best(selection, |i, product, square| cosine(i, reached, product, square))
        {
            summary.take(selection, sentence, now - last);
            (reached, last) = (reached + towards[sentence], now);
        }
    }
}
