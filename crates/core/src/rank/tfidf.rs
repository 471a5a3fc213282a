//! Mean tf-idf: the average, over a sentence's words, of a word's count in the input times its idf.
//!
//! Linear in the text. With a corpus, idf is ln((N + 1) / (df + 1)): the input counts as one more
//! document, so an unseen word is finite. Without one, sentences serve as the documents. Stop words
//! weigh nothing but count towards the length.

use serde::{Deserialize, Serialize};

use super::{Context, Ranker, Ranking};
use crate::error::Error;

/// Mean tf-idf.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct TfIdf {}

/// Each term's idf, from the corpus if there is one.
pub(super) fn idf(&Context { analysis, corpus, .. }: &Context) -> Vec<f64> {
    let Some(corpus) = corpus else { return analysis.idf() };
    let counts = corpus.counts(analysis.language());
    let idf = |term: usize| {
        ((counts.documents + 1) as f64
            / (counts.stem(analysis.terms()[term].key).documents + 1) as f64)
            .ln()
    };
    (0..analysis.term_count()).map(idf).collect()
}

/// Each term's count in the input times its idf.
pub(super) fn weights(context: &Context) -> Vec<f64> {
    context.analysis.term_totals().iter().zip(idf(context)).map(|(tf, idf)| tf * idf).collect()
}

/// Each sentence's mean weight per word.
pub(super) fn mean_weight(&Context { analysis, .. }: &Context, weights: &[f64]) -> Ranking {
    (0..analysis.len())
        .map(|i| analysis.counts().dot(i, weights) / analysis.tokens(i).len().max(1) as f64)
        .collect()
}

impl Ranker for TfIdf {
    fn rank(&self, context: &Context) -> Result<Ranking, Error> {
        Ok(mean_weight(context, &weights(context)))
    }
}
