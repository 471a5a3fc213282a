//! The library's errors.

use gistmill_core::{Diagnostic, Style};

/// Why there is no summary. Each message gives the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options are wrong, whatever the input.
    #[error("{0}")]
    Options(String),
    /// An input could not be read.
    #[error(transparent)]
    Read(#[from] gistmill_read::Error),
    /// The input cannot be summarized in the way that was asked.
    #[error(transparent)]
    Input(#[from] gistmill_core::Error),
    /// A model could not be trained, read or written; the text names the file.
    #[error("{0}")]
    Model(String),
    /// A summary cannot be scored in the way that was asked.
    #[error(transparent)]
    Score(gistmill_metrics::Error),
}

impl From<gistmill_metrics::Error> for Error {
    fn from(error: gistmill_metrics::Error) -> Self {
        match error {
            gistmill_metrics::Error::Settings(message) => {
                Self::Options(message.render(Style::Flag))
            }
            gistmill_metrics::Error::Model(message) => Self::Model(message.render(Style::Flag)),
            other => Self::Score(other),
        }
    }
}

impl Error {
    /// The error for a name that is not one of the known ones. It offers the nearest, or else all.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        let lower = name.to_lowercase();
        let is_near = |known: &&str| {
            strsim::jaro_winkler(&lower, known) > 0.85
                || strsim::normalized_damerau_levenshtein(&lower, known) > 0.6
        };
        let near: Vec<_> = known.iter().copied().filter(is_near).collect();
        Self::Options(match (&near[..], &known[..]) {
            (_, []) => format!("unknown {what} `{name}`; there are none to set"),
            ([], _) => format!("unknown {what} `{name}`; choose from {}", known.join(", ")),
            _ => format!("unknown {what} `{name}`; did you mean `{}`?", near.join("` or `")),
        })
    }
}
