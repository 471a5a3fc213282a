//! What can go wrong with treebanks and training.

use gistmill_core::{Diagnostic, Remedy};

/// A reason why a file cannot be used. Each message gives the remedy; the caller names the file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A line of CoNLL-U is malformed.
    #[error("line {line}: {cause}")]
    Conllu {
        /// The line, from 1.
        line: usize,
        /// What is wrong with it, and what would be right.
        cause: String,
    },
    /// The examples cannot be learned from.
    #[error("{0}")]
    Training(String),
}

impl Diagnostic for Error {
    /// Only other data can mend these.
    fn remedies(&self) -> Vec<Remedy> {
        Vec::new()
    }
}
