//! The library's errors.

use gistmill_core::{Diagnostic, Message, Remedy};

/// Why there is no result. Its text gives the cause and the remedy, and [`Diagnostic`] the options that carry that out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options are wrong, whatever the input.
    #[error("{0}")]
    Options(Message),
    /// An input could not be read.
    #[error(transparent)]
    Read(#[from] gistmill_read::Error),
    /// The input cannot be summarized in the way that was asked.
    #[error(transparent)]
    Input(#[from] gistmill_core::Error),
    /// A model could not be trained, read or written; the text names the file.
    #[error("{0}")]
    Model(Message),
    /// A summary cannot be scored in the way that was asked.
    #[error(transparent)]
    Score(gistmill_metrics::Error),
}

impl From<gistmill_metrics::Error> for Error {
    fn from(error: gistmill_metrics::Error) -> Self {
        match error {
            gistmill_metrics::Error::Settings(message) => Self::Options(message),
            gistmill_metrics::Error::Model(message) => Self::Model(message),
            other => Self::Score(other),
        }
    }
}

impl Diagnostic for Error {
    fn remedies(&self) -> Vec<Remedy> {
        match self {
            Self::Options(message) | Self::Model(message) => message.remedies(),
            Self::Read(error) => error.remedies(),
            Self::Input(error) => error.remedies(),
            Self::Score(error) => error.remedies(),
        }
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        error.message()
    }
}

impl Error {
    /// An error in the options.
    pub fn options(message: impl Into<Message>) -> Self {
        Self::Options(message.into())
    }

    /// An error in training, reading or writing a model.
    pub fn model(message: impl Into<Message>) -> Self {
        Self::Model(message.into())
    }

    /// The error for a name that is not one of the known ones. It offers the nearest, or else all.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        let lower = name.to_lowercase();
        let is_near = |known: &&str| {
            strsim::jaro_winkler(&lower, known) > 0.85
                || strsim::normalized_damerau_levenshtein(&lower, known) > 0.6
        };
        let near: Vec<_> = known.iter().copied().filter(is_near).collect();
        Self::options(match (&near[..], &known[..]) {
            (_, []) => format!("unknown {what} `{name}`; there are none to set"),
            ([], _) => format!("unknown {what} `{name}`; choose from {}", known.join(", ")),
            _ => format!("unknown {what} `{name}`; did you mean `{}`?", near.join("` or `")),
        })
    }
}
