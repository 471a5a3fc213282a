//! Why there is no score.

use std::path::Path;

use gistmill_core::{Diagnostic, Message, Remedy};

/// A reason why a metric cannot be set up, or cannot score an item. Each message says what to do about it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The settings are wrong, or a file that they call for cannot be read.
    #[error("{0}")]
    Settings(Message),
    /// The item has no reference.
    #[error("it has no `references`; add them, or score against its source")]
    NoReferences,
    /// The item has no document.
    #[error("it has no `documents`; add the text that was summarized")]
    NoDocuments,
    /// The texts are past what a metric of quadratic cost will take.
    #[error(
        "texts of {summary} and {reference} words are too long for {metric}, which compares every \
         pair of words; use rouge1 and rouge2, or truncate the texts"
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
    Model(Message),
    /// Any other fault of one item.
    #[error("{0}")]
    Item(Message),
}

impl Error {
    pub(crate) fn missing(field: &str, advice: &str) -> Self {
        Self::Item(format!("it has no `{field}`; {advice}").into())
    }
}

impl Diagnostic for Error {
    fn remedies(&self) -> Vec<Remedy> {
        match self {
            Self::Settings(message) | Self::Model(message) | Self::Item(message) => {
                message.remedies()
            }
            Self::NoReferences => vec![Remedy::set("against", "documents")],
            Self::NoDocuments => Vec::new(),
            Self::TooLong { .. } => vec![Remedy::option("limit_words")],
        }
    }
}

/// A word list's text. An empty one would change scores silently, so it is refused as well.
/// `explain` adds the advice to the cause.
pub(crate) fn read_list(path: &Path, explain: fn(&str) -> Message) -> Result<String, Error> {
    let cause = match std::fs::read_to_string(path) {
        Ok(text) if !text.trim().is_empty() => return Ok(text),
        Ok(_) => "it is empty".into(),
        Err(error) => error.kind().to_string(),
    };
    Err(Error::Settings(explain(&format!("cannot read {} ({cause})", path.display()))))
}
