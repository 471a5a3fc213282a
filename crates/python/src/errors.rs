//! The library's errors, as the exceptions of `gistmill.errors`.

use std::io;

use gistmill::read::ErrorKind;
use gistmill::{Diagnostic, Error, Style};
use pyo3::{PyErr, import_exception};

import_exception!(gistmill.errors, InputError);
import_exception!(gistmill.errors, MissingFileError);
import_exception!(gistmill.errors, ModelError);
import_exception!(gistmill.errors, OptionsError);
import_exception!(gistmill.errors, ReadError);
import_exception!(gistmill.errors, ScoreError);

/// The exception for an error. Making it needs no interpreter, so any thread may.
pub fn raise(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = error.render(Style::Keyword);
    match error {
        Error::Options(_) => OptionsError::new_err(message),
        Error::Read(error) => match error.kind {
            ErrorKind::Io(cause) if cause.kind() == io::ErrorKind::NotFound => {
                MissingFileError::new_err(message)
            }
            _ => ReadError::new_err(message),
        },
        Error::Model(_) | Error::Input(gistmill::pipeline::Error::Model(_)) => {
            ModelError::new_err(message)
        }
        Error::Score(_) => ScoreError::new_err(message),
        _ => InputError::new_err(message),
    }
}
