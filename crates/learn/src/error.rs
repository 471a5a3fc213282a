//! What can go wrong in training, or with a model's file.

/// Each message gives the cause and the remedy.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are something else.
    #[error("it is not a gistmill ranker; give a file that `gistmill train` wrote")]
    NotAModel,
    /// The bytes were changed or cut short.
    #[error("the model is damaged or cut short; copy it again, or train it anew")]
    Damaged,
    /// A later release wrote it.
    #[error("the model is from a newer gistmill ({0}); upgrade gistmill to use it")]
    Newer(String),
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
