//! What can go wrong with treebanks and models.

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
    /// The file is some other kind of file.
    #[error("it is not a {0} model; make one with `gistmill train {0}`")]
    NotAModel(&'static str),
    /// The model was cut short or changed.
    #[error("the model is damaged; copy it again, or train it again")]
    Damaged,
    /// The model has another format.
    #[error(
        "the model has format {found}, and this gistmill reads format {known}; use the gistmill \
         that trained it, or train it again"
    )]
    Version {
        /// The file's format.
        found: u32,
        /// Ours.
        known: u32,
    },
    /// The examples cannot be learned from.
    #[error("{0}")]
    Training(String),
}
