//! What can go wrong.

/// Why there is no model, or no summary from one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options are wrong, whatever the data.
    #[error("{0}")]
    Options(String),
    /// The examples cannot be learned from.
    #[error("{0}")]
    Data(String),
    /// A checkpoint that is cut short, altered, or no checkpoint at all.
    #[error("it is damaged or is not a checkpoint ({0}); restore it, or train again")]
    Damaged(String),
    /// A checkpoint in a later format.
    #[error("its format is version {0}, which is newer than this gistmill reads; upgrade gistmill")]
    Newer(u32),
    /// A checkpoint that this run cannot go on from.
    #[error(
        "it is from a run with {0}; repeat that run's options to go on with it, write to another \
         folder, or start again with --overwrite"
    )]
    OtherRun(String),
    /// The training diverged.
    #[error("the loss at step {0} is not finite; run it again with a lower --rate")]
    NotFinite(usize),
    /// The device or the tensor library failed.
    #[error("the computation failed: {0}")]
    Compute(String),
}

impl From<candle_core::Error> for Error {
    fn from(error: candle_core::Error) -> Self {
        Self::Compute(first_line(&error))
    }
}

/// candle's message, without the backtrace that it may add.
pub(crate) fn first_line(error: &candle_core::Error) -> String {
    error.to_string().lines().next().unwrap_or_default().into()
}
