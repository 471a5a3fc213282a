//! Why a model cannot be had or run.

use std::path::Path;

/// What went wrong. Its text names the model or file, the cause and the remedy.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{subject}: {problem}")]
pub struct Error {
    subject: String,
    problem: String,
}

impl Error {
    pub(crate) fn new(subject: impl std::fmt::Display, problem: impl Into<String>) -> Self {
        Self { subject: subject.to_string(), problem: problem.into() }
    }

    pub(crate) fn broken(file: &Path, cause: impl std::fmt::Display) -> Self {
        let problem = format!("it cannot be read ({cause}); delete it and get the model again");
        Self::new(file.display(), problem)
    }
}

impl From<Error> for gistmill_core::Error {
    fn from(error: Error) -> Self {
        Self::Model(error.to_string())
    }
}
