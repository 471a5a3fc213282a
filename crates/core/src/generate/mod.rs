//! Summaries in fresh words.
//!
//! ```text
//! input -> map_reduce (by a Generator) -> sentences -> claims (with their evidence) -> choice
//! ```
//!
//! The models are the caller's, who gives them to [`Abstractive`] and [`Translated`].

mod abstractive;
mod choice;
mod claims;
mod config;
mod evidence;
mod generator;
mod input;
mod map_reduce;
mod sentences;
mod translation;

pub use abstractive::Abstractive;
pub use config::AbstractiveConfig;
pub use evidence::{EvidenceIndex, Mismatch, Support};
pub use generator::{Completion, Entailment, Generator, Prompt, Translator};
pub use input::LongInput;
pub use translation::Translated;
