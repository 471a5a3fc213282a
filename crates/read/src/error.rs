//! Why an input could not be read. Every message gives the cause and what to do about it.

use std::io;

use gistmill_core::{Diagnostic, Message, Remedy};

use crate::format::Format;
use crate::limits;

pub const INSTALL_TESSERACT: &str = "install Tesseract, as with `apt install tesseract-ocr`, `brew install tesseract` or `winget install UB-Mannheim.TesseractOCR`";

/// An input that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {kind}")]
pub struct Error {
    /// The input's name.
    pub name: String,
    /// What is wrong with it.
    pub kind: ErrorKind,
}

/// What is wrong with an input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system could not read it.
    #[error("{}", describe(.0))]
    Io(#[source] io::Error),
    /// It holds no word.
    #[error("there are no words in it; give a file with some text")]
    Empty,
    /// It is not text.
    #[error("it is binary data, not text; save it as text, or if it is UTF-16 name that encoding")]
    Binary,
    /// Its bytes are not valid in the encoding.
    #[error("it is not valid {0}; name its encoding")]
    Undecodable(&'static str),
    /// It is larger than this many bytes.
    #[error("it is larger than {} MiB; split it into parts", *.0 as f64 / f64::from(1 << 20))]
    TooLarge(usize),
    /// It decompresses to more than its size allows.
    #[error(
        "it decompresses to more than {} MiB, or to more than {} MiB and {} times its size; split it into parts, or save it as plain text",
        limits::UNPACKED >> 20, limits::MIN_UNPACKED >> 20, limits::RATIO
    )]
    TooLargeUnpacked,
    /// It has too many elements, attributes or glyphs.
    #[error("it has too much markup, or draws too much; split it, or save it as text")]
    TooComplex,
    /// Its markup nests too deeply.
    #[error("its markup nests more than {} deep; save it as text", limits::NESTING)]
    TooDeep,
    /// It needs a password or a key.
    #[error("it is encrypted; open it with its password and save a copy without one")]
    Encrypted,
    /// Its end is missing.
    #[error("it is truncated; download or copy it again")]
    Truncated,
    /// Its parser gave up, for this reason.
    #[error("it is damaged ({0}); open it in the program that made it and save it again")]
    Damaged(String),
    /// Its bytes are not what its name or the caller says.
    #[error(
        "it is mislabelled: it was to be read as {}, but looks like {1}; correct its extension, or name its format",
        .label.name(), .found.name()
    )]
    Mislabelled {
        /// The format that it was said to be.
        label: Format,
        /// The one that it seems to be.
        found: Format,
    },
    /// It is a picture of text, or a PDF whose fonts do not say what their glyphs mean, and Tesseract is not installed.
    #[error("it has no text, so it is probably a scan, which needs OCR; {INSTALL_TESSERACT}")]
    NeedsOcr,
    /// It has a picture that is too large for OCR.
    #[error("it has a picture of more than {} million pixels; scan it at 300 dpi", limits::PIXELS / 1_000_000)]
    TooManyPixels,
    /// Tesseract failed, for this reason.
    #[error("OCR failed ({0}); check that `tesseract` reads other pictures, or scan it again")]
    Ocr(String),
    /// The caller's [`Progress`](crate::Progress) said to stop.
    #[error("reading it was stopped; give fewer pages")]
    Stopped,
    /// It lacks the pages or the section that was asked for.
    #[error("{0}")]
    NoSuchPart(Message),
    /// Its address gave no document, for this reason.
    #[error("it could not be fetched ({0}); check the address, or download the file yourself")]
    Unreachable(String),
    /// Its format needs this cargo feature.
    #[error("this build does not read its format; build with the `{0}` feature")]
    NotBuilt(&'static str),
    /// It breaks its format's rules.
    #[error("{0}")]
    Malformed(Message),
}

/// A stream can only fail with an error of input or output, so it wraps any other kind of error in one.
impl From<io::Error> for ErrorKind {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Io)
    }
}

impl ErrorKind {
    /// The error for the input with this name.
    pub fn with_name(self, name: &str) -> Error {
        Error { name: name.into(), kind: self }
    }
}

impl Diagnostic for Error {
    fn remedies(&self) -> Vec<Remedy> {
        self.kind.remedies()
    }
}

impl Diagnostic for ErrorKind {
    fn remedies(&self) -> Vec<Remedy> {
        match self {
            Self::Binary => vec![Remedy::set("encoding", "utf-16le")],
            Self::Undecodable(_) => vec![Remedy::set("encoding", "windows-1252")],
            Self::Mislabelled { found, .. } => vec![Remedy::set("input_format", found.name())],
            Self::NoSuchPart(message) | Self::Malformed(message) => message.remedies(),
            _ => Vec::new(),
        }
    }
}

fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file; check the path".into(),
        io::ErrorKind::PermissionDenied => {
            "permission to read it is denied; check its owner and mode".into()
        }
        io::ErrorKind::IsADirectory => "it is a folder; name the files in it".into(),
        _ => format!("it cannot be read ({error}); check that it is whole"),
    }
}
