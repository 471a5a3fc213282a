//! Why there is no score.

use std::path::Path;

/// A reason why a metric cannot be set up, or cannot score an item. Each message gives the remedy.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The settings are wrong, or a file that they call for cannot be read.
    #[error("{0}")]
    Settings(String),
    /// The item has no reference.
    #[error(
        "it has no `references`; add them, or score against its source with --against documents"
    )]
    NoReferences,
    /// The item has no document.
    #[error("it has no `documents`; add the text that was summarized")]
    NoDocuments,
    /// The texts are past what a metric of quadratic cost will take.
    #[error(
        "texts of {summary} and {reference} words are too long for {metric}, which compares every \
         pair of words; cut them with --limit-words, or use rouge1 and rouge2"
    )]
    TooLong {
        /// The metric.
        metric: &'static str,
        /// The words in the summary.
        summary: usize,
        /// The words in the reference.
        reference: usize,
    },
    /// A pretrained model cannot be had, or cannot read the item.
    #[error("{0}")]
    Model(String),
    /// Any other fault of one item.
    #[error("{0}")]
    Item(String),
}

impl Error {
    pub(crate) fn lacks(field: &str, remedy: &str) -> Self {
        Self::Item(format!("it has no `{field}`; {remedy}"))
    }
}

/// A word list's text. An empty one would change scores in silence, so it is refused as well.
pub(crate) fn read_list(path: &Path, remedy: &str) -> Result<String, Error> {
    let cause = match std::fs::read_to_string(path) {
        Ok(text) if !text.trim().is_empty() => return Ok(text),
        Ok(_) => "it is empty".into(),
        Err(error) => error.kind().to_string(),
    };
    Err(Error::Settings(format!("cannot read {} ({cause}); {remedy}", path.display())))
}
