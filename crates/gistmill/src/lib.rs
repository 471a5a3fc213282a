//! Short, faithful summaries that point back to their sources.
//!
//! ```
//! let text = "The town library will open on Sundays from March. Readers had asked the library \
//!             for Sundays. It rained during the vote.";
//! let options = gistmill::Options { sentences: Some(1), ..Default::default() };
//! let summary = gistmill::summarize(text, &options)?;
//!
//! assert_eq!(summary.to_string(), "The town library will open on Sundays from March.");
//! assert_eq!(&text[summary.passages[0].span], summary.passages[0].text);
//! # Ok::<(), gistmill::Error>(())
//! ```
//!
//! For files, several documents or your own sentences, make [`Document`]s with [`read`] or
//! [`Document::from_sentences`] and give them to a [`Summarizer`]. Every front end turns its flags or
//! fields into the one [`Options`] type and reads the [`Plan`] that they resolve to, so none holds any logic.

pub mod batch;
mod cost;
mod error;
pub mod eval;
pub mod fields;
mod graph;
pub mod methods;
pub mod model;
mod options;
mod output_file;
pub mod parallel;
mod plan;
#[cfg(feature = "neural")]
pub mod pretrained;
pub mod render;
mod resources;
pub mod score;
#[cfg(feature = "seq2seq")]
pub mod seq2seq;
mod summarizer;
mod svg;
#[cfg(feature = "syntax")]
pub mod syntax;
mod tokens;
pub mod train;

pub use cost::Cost;
pub use error::Error;
pub use gistmill_core::{
    Action, Aspect, Block, BlockKind, Cancel, Corpus, Diagnostic, Document, DocumentBuilder,
    Evidence, Explanation, Genre, Heading, Language, Location, Match, Message, Passage,
    PassageKind, Remedy, Replaced, Role, Section, Span, Style, Summary,
};
pub use gistmill_read as read;
pub use graph::Graph;
pub use options::{Options, setting};
pub use output_file::OutputFile;
pub use plan::Plan;
pub use summarizer::{InputOptions, Summarizer};

/// The stages of the pipeline, for callers who bring a ranker, selector or composer of their own.
pub mod pipeline {
    pub use gistmill_core::{
        Analysis, Budget, Composer, Error, Focus, Pipeline, Query, Ranker, Selector, analysis,
        budget, compose, document, rank, revise, select, sparse, split, words,
    };
}

/// Summarizes plain text. The passages' spans index `text`.
pub fn summarize(text: &str, options: &Options) -> Result<Summary, Error> {
    Summarizer::deferred(options.resolve()?)?.summarize(&[read::text::parse(text)])
}

/// The docs' examples in Rust are tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/guide.md")]
#[doc = include_str!("../../../docs/inputs.md")]
#[doc = include_str!("../../../docs/metrics.md")]
#[doc = include_str!("../../../docs/syntax.md")]
struct Docs;
