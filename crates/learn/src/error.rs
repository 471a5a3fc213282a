//! What can go wrong in training, or in using a model.

use gistmill_core::{Diagnostic, Remedy};

/// Why a ranker cannot be trained or used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The model has features that read WordNet.
    #[error("the model needs WordNet; name its folder")]
    NeedsWordNet,
    /// The labels or the features are the same for every sentence.
    #[error(
        "there is nothing to learn from; the texts need several sentences each, and references that \
         share words with them"
    )]
    NothingToLearn,
}

impl Diagnostic for Error {
    fn remedies(&self) -> Vec<Remedy> {
        match self {
            Self::NeedsWordNet => vec![Remedy::set("wordnet", "/usr/share/wordnet")],
            Self::NothingToLearn => Vec::new(),
        }
    }
}
