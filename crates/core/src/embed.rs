//! Sentence embeddings.

use crate::error::Error;
use crate::language::Language;

/// Gives texts vectors, whose cosine says how alike their meanings are.
pub trait Embedder: Send + Sync {
    /// A vector for each text, all of one size and of any length.
    fn embed(&self, texts: &[&str], language: Language) -> Result<Vec<Vec<f32>>, Error>;
}
