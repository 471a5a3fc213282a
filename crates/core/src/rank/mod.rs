//! Rankers score sentences. There is a file for each published method.
//!
//! A ranker's public fields are its parameters: front ends set them by name through serde.

mod centroid;
mod gist;
mod lead;
mod lexrank;
mod lsa;
mod luhn;
mod manifold;
mod pacsum;
mod ranking;
mod similarity;
mod textrank;
mod tfidf;
mod topic_signature;

pub use centroid::Centroid;
pub use gist::Gist;
pub use lead::Lead;
pub use lexrank::{LexRank, LexRankVariant};
pub use lsa::Lsa;
pub use luhn::Luhn;
pub use manifold::{Links, Manifold};
pub use pacsum::PacSum;
pub(crate) use ranking::normalize;
pub use ranking::{Priority, Ranking, Reason, TermWeight};
use serde::{Deserialize, Serialize};
pub use similarity::Similarity;
pub use textrank::{TextRank, TextRankVariant};
pub use tfidf::TfIdf;
pub use topic_signature::{SignatureTest, TopicSignature};

use crate::analysis::Analysis;
use crate::cancel::Cancel;
use crate::corpus::Corpus;
use crate::embed::Embeddings;
use crate::error::Error;
use crate::query::Query;

/// Scores sentences, and never sees the budget.
pub trait Ranker: Send + Sync {
    /// One finite score for each sentence; higher is better.
    fn rank(&self, context: &Context) -> Result<Ranking, Error>;

    /// Whether its scores take the query into account. If not, the pipeline weighs them by it.
    fn reads_query(&self) -> bool {
        false
    }
}

/// What a ranker may look at.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The input.
    pub analysis: &'a Analysis<'a>,
    /// Texts at large, if the caller gave any.
    pub corpus: Option<&'a Corpus>,
    /// The query, if there is one that the input bears on.
    pub query: Option<&'a Query>,
    /// The sentences' embeddings, if they are to be compared by those.
    pub embeddings: Option<&'a Embeddings>,
    /// Whether the ranking's factors will be shown, for a ranker to which they are costly.
    pub explain: bool,
    /// The flag that a slow stage checks.
    pub cancel: Option<&'a Cancel>,
}

impl<'a> Context<'a> {
    /// The input alone.
    pub fn of(analysis: &'a Analysis<'a>) -> Self {
        Self { analysis, corpus: None, query: None, embeddings: None, explain: false, cancel: None }
    }
}

/// Scores every sentence 1, which leaves the choice to a selector, as its paper has it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Uniform {}

impl Ranker for Uniform {
    fn rank(&self, context: &Context) -> Result<Ranking, Error> {
        Ok(vec![1.0; context.analysis.len()].into())
    }
}
