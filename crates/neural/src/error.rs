//! Why a model cannot be loaded or run.

use std::fmt::Display;
use std::path::Path;

use gistmill_core::{Diagnostic, Message, Remedy};

/// What went wrong. Its text names the model, file or server, and gives the cause and advice.
#[derive(Debug, Clone, thiserror::Error)]
#[error(transparent)]
pub struct Error(Message);

impl Error {
    pub(crate) fn new(subject: impl Display, problem: impl Into<Message>) -> Self {
        Self(problem.into().about(subject))
    }

    pub(crate) fn unreadable(file: &Path, cause: impl Display) -> Self {
        let problem = format!("it cannot be read ({cause}); delete it and get the model again");
        Self::new(file.display(), problem)
    }
}

impl Diagnostic for Error {
    fn remedies(&self) -> Vec<Remedy> {
        self.0.remedies()
    }
}

impl From<Error> for gistmill_core::Error {
    fn from(error: Error) -> Self {
        Self::Model(error.message())
    }
}
