//! What can go wrong in training, or in using a model.

/// Each message gives the cause and the remedy.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The model has features that read WordNet.
    #[error("the model needs WordNet; give --wordnet its folder, such as /usr/share/wordnet")]
    NeedsWordNet,
    /// The labels or the features are the same for every sentence.
    #[error(
        "there is nothing to learn from; the texts need several sentences each, and references that \
         share words with them"
    )]
    NothingToLearn,
}
