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
pub use evidence::{Backing, Grounds, Lack};
pub use generator::{Brief, Entailment, Generator, Translator, Writing};
pub use input::LongInput;
pub use translation::Translated;
