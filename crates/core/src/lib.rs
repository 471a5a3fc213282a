//! The pipeline of the gistmill summarizer, without any input or output.
//!
//! ```text
//! Document -> Analysis -> Ranker (with a Focus) -> Selector (within a Budget) -> Summary
//! ```
//!
//! The [`Analysis`] is made once and holds flat arrays of interned terms. A [`Ranker`] scores
//! sentences and never sees the budget; a [`Selector`] chooses within it. A [`Composer`] joins
//! them into one kind of summary.
//! Results depend on the input alone: ties go by position, and nothing follows hash order.

pub mod analysis;
pub mod budget;
mod cancel;
pub mod compose;
pub mod corpus;
pub mod cues;
mod detect;
mod diagnostic;
pub mod document;
pub mod embed;
mod error;
pub mod focus;
pub mod generate;
mod genre;
pub mod graph;
pub mod language;
pub mod model_format;
pub mod numerals;
mod parameter;
pub mod query;
pub mod rank;
pub mod revise;
pub mod select;
pub mod sparse;
pub mod split;
pub mod summary;
pub mod words;

pub use analysis::Analysis;
pub use budget::Budget;
pub use cancel::Cancel;
pub use compose::{Composer, Pipeline};
pub use corpus::Corpus;
pub use diagnostic::{Diagnostic, Message, Remedy, Style};
pub use document::{
    Block, BlockKind, Document, DocumentBuilder, Genre, Location, Role, Section, Span,
};
pub use error::Error;
pub use focus::Focus;
pub use language::Language;
pub use query::Query;
pub use rank::Ranker;
pub use select::Selector;
pub use summary::{
    Action, Aspect, Evidence, Explanation, Heading, Match, Passage, PassageKind, Replaced, Summary,
};
