//! Extrinsic evaluation: how well a summary stands in for its documents in a task.
//!
//! Each task scores people's work, or that of a judge that matches words and needs no model. Figures are
//! ratios of sums over all items; one that has nothing to count is NaN.

mod averages;
mod cloze;
mod comprehension;
mod relevance;
mod sliding_window;
mod words;

pub use comprehension::Comprehension;
pub use relevance::{Bm25, Relevance};
