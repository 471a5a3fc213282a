//! What can go wrong.

use gistmill_core::{Diagnostic, Message, Remedy};

/// Why there is no model, or no summary from one.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options are wrong, whatever the data.
    #[error("{0}")]
    Options(Message),
    /// The examples cannot be learned from.
    #[error("{0}")]
    Data(Message),
    /// A checkpoint that is cut short, altered, or no checkpoint at all.
    #[error("it is damaged or is not a checkpoint ({0}); restore it, or train again")]
    Damaged(String),
    /// A checkpoint in a later format.
    #[error("its format is version {0}, which is newer than this gistmill reads; upgrade gistmill")]
    Newer(u32),
    /// A checkpoint that this run cannot go on from.
    #[error(
        "it is from a run with {0}; repeat that run's options to go on with it, write to another \
         folder, or start again"
    )]
    OtherRun(String),
    /// The training diverged.
    #[error("the loss at step {0} is not finite; run it again with a lower learning rate")]
    NotFinite(usize),
    /// The device or the tensor library failed.
    #[error("the computation failed: {0}")]
    Compute(String),
}

impl Diagnostic for Error {
    fn remedies(&self) -> Vec<Remedy> {
        match self {
            Self::Options(message) | Self::Data(message) => message.remedies(),
            Self::OtherRun(_) => vec![Remedy::option("overwrite")],
            Self::NotFinite(_) => vec![Remedy::option("rate")],
            Self::Damaged(_) | Self::Newer(_) | Self::Compute(_) => Vec::new(),
        }
    }
}

impl From<Error> for gistmill_core::Error {
    fn from(error: Error) -> Self {
        Self::Model(error.message())
    }
}
