//! Why an input could not be read. Every message gives the cause and the remedy.

use std::io::ErrorKind;

use crate::LARGEST_INPUT;

/// An input that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {problem}")]
pub struct Error {
    /// The input's name.
    pub name: String,
    /// What is wrong with it.
    pub problem: Problem,
}

/// What is wrong with an input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The system could not read it.
    #[error("{}", describe(.0))]
    Io(#[from] std::io::Error),
    /// It holds no word.
    #[error("there are no words in it; give a file with some text")]
    Empty,
    /// It is not text.
    #[error(
        "it is binary data, not text; save it as text, or if it is UTF-16 pass --encoding utf-16le"
    )]
    Binary,
    /// Its bytes are not valid in the encoding.
    #[error(
        "it is not valid {0}; name its encoding with --encoding, such as --encoding windows-1252"
    )]
    Undecodable(&'static str),
    /// It is past [`LARGEST_INPUT`].
    #[error("it is larger than {} MiB; split it into parts", LARGEST_INPUT >> 20)]
    TooLarge,
    /// It breaks its format's rules; the text gives the cause and the remedy.
    #[error("{0}")]
    Malformed(String),
}

impl Problem {
    /// This problem, as the named input's.
    pub fn of(self, name: &str) -> Error {
        Error { name: name.into(), problem: self }
    }
}

fn describe(error: &std::io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "there is no such file; check the path".into(),
        ErrorKind::PermissionDenied => {
            "permission to read it is denied; check its owner and mode".into()
        }
        ErrorKind::IsADirectory => "it is a folder; name the files in it".into(),
        _ => format!("it cannot be read ({error}); check that it is whole"),
    }
}
