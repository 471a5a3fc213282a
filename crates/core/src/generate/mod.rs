//! Summaries in fresh words.
//!
//! ```text
//! reading -> writing (by a Generator) -> written (sentences) -> claims (on their grounds) -> choice
//! ```
//!
//! The models are the caller's. They reach these stages as [`Models`], attached to the analysis.

mod choice;
mod claims;
mod generator;
mod grounds;
mod reading;
mod rewrite;
mod translation;
mod writing;
mod written;

pub use generator::{Brief, Entailment, Generator, Length, Translator, Writing};
pub use grounds::{Backing, Grounds, Lack};
pub use reading::Long;
pub use rewrite::Rewrite;
pub(crate) use translation::translated;

use crate::embed::Embedder;
use crate::language::Language;

/// The models that a summary may draw on.
#[derive(Default)]
pub struct Models {
    /// What [`Rewrite`] writes with.
    pub generator: Option<Box<dyn Generator>>,
    /// What checks its sentences, beyond their words.
    pub verifier: Option<Box<dyn Entailment>>,
    /// What puts a summary of any method into this language.
    pub translator: Option<(Box<dyn Translator>, Language)>,
    /// What sentences and the query are compared by, in place of their words.
    pub embedder: Option<Box<dyn Embedder>>,
}
