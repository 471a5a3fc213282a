//! The pipeline of the gistmill summarizer, without any input or output.
//!
//! ```text
//! Document -> Analysis -> Ranker -> Selector (within a Budget) -> Summary
//! ```
//!
//! The [`Analysis`] is made once and holds flat arrays of interned terms. A [`Ranker`] scores
//! sentences and never sees the budget; a [`Selector`] chooses within it. [`extract`] joins them.
//! Results depend on the input alone: ties go by position, and nothing follows hash order.

pub mod analysis;
pub mod budget;
pub mod corpus;
mod cues;
pub mod document;
mod error;
mod extract;
pub mod graph;
pub mod language;
mod parameter;
pub mod rank;
pub mod select;
mod shorten;
pub mod sparse;
pub mod split;
pub mod summary;
pub mod words;

pub use analysis::Analysis;
pub use budget::Budget;
pub use corpus::Corpus;
pub use document::{Block, BlockKind, Document, DocumentBuilder, Location, Span};
pub use error::Error;
pub use extract::{Recipe, extract};
pub use language::Language;
pub use rank::Ranker;
pub use select::Selector;
pub use summary::{Explanation, Passage, PassageKind, Summary};
