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
use serde::{Deserialize, Serialize};
pub use similarity::Similarity;
pub use textrank::{TextRank, TextRankVariant};
pub use tfidf::TfIdf;
pub use topic_signature::{SignatureTest, TopicSignature};

use crate::analysis::Analysis;
use crate::corpus::Corpus;
use crate::embed::Meanings;
use crate::error::Error;
use crate::focus::Query;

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
    pub meanings: Option<&'a Meanings>,
    /// Whether the ranking's factors will be shown, for a ranker to which they are costly.
    pub explain: bool,
}

impl<'a> Context<'a> {
    /// The input alone.
    pub fn of(analysis: &'a Analysis<'a>) -> Self {
        Self { analysis, corpus: None, query: None, meanings: None, explain: false }
    }
}

/// A ranker's result.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ranking {
    /// Each sentence's score.
    pub scores: Vec<f64>,
    /// The named parts of those scores, which explain them.
    pub factors: Vec<(&'static str, Vec<f64>)>,
    /// What each term adds to a summary; empty from a ranker that does not judge words.
    pub worth: Vec<Worth>,
    /// What the reader should know.
    pub warnings: Vec<String>,
}

/// What a term adds to a summary.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Worth {
    /// The worth of its first use.
    pub first: f32,
    /// The share of one use's worth that the next has.
    pub again: f32,
}

impl From<Vec<f64>> for Ranking {
    fn from(scores: Vec<f64>) -> Self {
        Self { scores, ..Self::default() }
    }
}

impl FromIterator<f64> for Ranking {
    fn from_iter<I: IntoIterator<Item = f64>>(scores: I) -> Self {
        Vec::from_iter(scores).into()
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
