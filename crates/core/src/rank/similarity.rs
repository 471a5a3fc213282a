//! Similarity ranking: a sentence's cosine to the topic. It is the baseline of Wan, Yang and Xiao
//! (2007), with their term weights, tf (1 + ln(N / n_t)) over the sentences and the topic.
//!
//! Linear in the text. The topic is the query; without one it is the whole input.

use serde::{Deserialize, Serialize};

use super::{Context, Ranker, Ranking};
use crate::embed::Embeddings;
use crate::error::Error;
use crate::sparse::Matrix;

/// The cosine to the query.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Similarity {}

/// The topic's vector and then each sentence's, at unit length.
pub(super) fn vectors(&Context { analysis, query, embeddings, .. }: &Context) -> Matrix {
    if let Some(Embeddings { sentences, query: asked, centre }) = embeddings {
        let topic = query
            .and(asked.as_ref())
            .unwrap_or(centre)
            .iter()
            .copied()
            .enumerate()
            .collect::<Vec<_>>();
        let rows = (0..sentences.height()).map(|i| sentences.row(i).collect());
        return Matrix::from_rows(sentences.width(), [topic].into_iter().chain(rows));
    }
    let mut topic = analysis.term_totals();
    if let Some(query) = query {
        topic.fill(0.0);
        query.terms.iter().for_each(|(term, _)| topic[term.index()] = 1.0);
    }
    let topic: Vec<_> = topic.into_iter().enumerate().filter(|&(_, count)| count > 0.0).collect();
    let sentences = (0..analysis.len()).map(|i| analysis.counts().row(i).collect());
    let counts = Matrix::from_rows(analysis.term_count(), [topic].into_iter().chain(sentences));
    let n = counts.height() as f64;
    let weight = |holders: u32| 1.0 + (n / f64::from(holders.max(1))).ln();
    let weights: Vec<_> = counts.column_counts().into_iter().map(weight).collect();
    counts.scale_columns(&weights).with_unit_rows()
}

impl Ranker for Similarity {
    fn rank(&self, context: &Context) -> Result<Ranking, Error> {
        let vectors = vectors(context);
        let mut topic = vec![0.0; vectors.width()];
        vectors.add_row(0, 1.0, &mut topic);
        Ok((1..vectors.height()).map(|i| vectors.dot(i, &topic)).collect())
    }

    fn reads_query(&self) -> bool {
        true
    }
}
