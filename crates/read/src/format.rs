//! The formats of documents: their names, and the bytes that they begin with.

use std::path::Path;
use std::str::FromStr;

use crate::error::Problem;

/// A document's format.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Plain text, transcripts included.
    #[default]
    Text,
    /// CommonMark, with GitHub's extensions.
    Markdown,
    /// A web page, of which the main content is read.
    Html,
    /// A PDF with a text layer.
    Pdf,
    /// A Word document.
    Docx,
    /// An OpenDocument text.
    Odt,
    /// A PowerPoint presentation.
    Pptx,
    /// An e-book.
    Epub,
    /// One mail message.
    Eml,
    /// A mailbox.
    Mbox,
    /// SubRip subtitles.
    Srt,
    /// WebVTT captions.
    Vtt,
}

/// Each format's name and other file extensions, then its media type.
#[rustfmt::skip]
const NAMES: &[(Format, &[&str], &str)] = &[
    (Format::Text, &["text", "txt"], "text/plain"),
    (Format::Markdown, &["markdown", "md", "mdown", "mkd", "mdx"], "text/markdown"),
    (Format::Html, &["html", "htm", "xhtml"], "text/html"),
    (Format::Pdf, &["pdf"], "application/pdf"),
    (Format::Docx, &["docx", "docm"], "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
    (Format::Odt, &["odt"], "application/vnd.oasis.opendocument.text"),
    (Format::Pptx, &["pptx", "ppsx", "pptm"], "application/vnd.openxmlformats-officedocument.presentationml.presentation"),
    (Format::Epub, &["epub"], "application/epub+zip"),
    (Format::Eml, &["eml"], "message/rfc822"),
    (Format::Mbox, &["mbox", "mbx"], "application/mbox"),
    (Format::Srt, &["srt"], "application/x-subrip"),
    (Format::Vtt, &["vtt", "webvtt"], "text/vtt"),
];

/// What a gzipped file begins with.
pub(crate) const GZIP: &[u8] = b"\x1f\x8b";

/// The first bytes of files that are often given but not read, what they are, and the remedy.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"{\\rtf", "RTF; save it as DOCX or text"),
    (b"\x89PNG", "an image; run OCR on it first"),
    (b"\xff\xd8\xff", "an image; run OCR on it first"),
    (GZIP, "gzipped; decompress it, or if it is a table use `gistmill batch`"),
    (b"PAR1\x15", "a Parquet table; use `gistmill batch`"),
];

impl Format {
    /// The format that a file's extension names.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        path.as_ref().extension()?.to_str()?.parse().ok()
    }

    /// The format that a media type such as `text/html` names.
    pub fn of_media_type(media_type: &str) -> Option<Self> {
        let known = NAMES.iter().find(|(.., known)| known.eq_ignore_ascii_case(media_type.trim()));
        known.map(|&(format, ..)| format)
    }

    /// Its name, as `--input-format` takes it.
    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(format, ..)| *format == self).map_or("", |(_, names, _)| names[0])
    }

    pub(crate) fn is_binary(self) -> bool {
        matches!(self, Self::Pdf | Self::Docx | Self::Odt | Self::Pptx | Self::Epub)
    }

    /// The format to read these bytes as: the one that they are labelled with, unless they belie it.
    pub(crate) fn settle(label: Option<Self>, bytes: &[u8]) -> Result<Self, Problem> {
        match (label, Self::of_bytes(bytes)?) {
            _ if bytes.is_empty() => Err(Problem::Empty),
            (None, found) => Ok(found),
            (Some(label), found) if label != found && (label.is_binary() || found.is_binary()) => {
                Err(Problem::Mislabelled { label, found })
            }
            (Some(label), _) => Ok(label),
        }
    }

    fn of_bytes(bytes: &[u8]) -> Result<Self, Problem> {
        if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| bytes.starts_with(magic)) {
            return Err(Problem::Malformed(format!("it is {what}")));
        }
        if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            // Office wraps a file that has a password in its old container.
            let stream: Vec<_> = b"EncryptedPackage".iter().flat_map(|&byte| [byte, 0]).collect();
            return Err(match memchr::memmem::find(bytes, &stream) {
                Some(_) => Problem::Encrypted,
                None => Problem::Malformed(
                    "it is in an old Office format (.doc, .ppt or .msg); save it as DOCX, PPTX or EML".into(),
                ),
            });
        }
        if bytes.starts_with(b"PK\x03\x04") {
            #[cfg(feature = "documents")]
            return crate::package::Package::open(bytes)?.format();
            #[cfg(not(feature = "documents"))]
            return Err(Problem::NotBuilt("documents"));
        }
        let head = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
        let opens = |magic: &str| {
            head.get(..magic.len()).is_some_and(|head| head.eq_ignore_ascii_case(magic.as_bytes()))
        };
        Ok(if opens("%PDF-") {
            Self::Pdf
        } else if opens("<!doctype html") || opens("<html") {
            Self::Html
        } else if opens("WEBVTT") {
            Self::Vtt
        } else if opens_message(head) {
            Self::Mbox
        } else if opens("Return-Path:") || opens("Delivered-To:") || opens("Received:") {
            Self::Eml
        } else {
            Self::Text
        })
    }
}

/// Whether a mailbox's `From ` line starts here. Prose can start so too, but no header follows it.
pub(crate) fn opens_message(bytes: &[u8]) -> bool {
    let mut lines = bytes[..bytes.len().min(1000)].split(|&byte| byte == b'\n');
    let is_envelope = |line: &[u8]| line.starts_with(b"From ") && line.contains(&b':');
    let is_header = |line: &[u8]| {
        let name =
            line.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'-').count();
        name > 0 && line.get(name) == Some(&b':')
    };
    lines.next().is_some_and(is_envelope) && lines.next().is_some_and(is_header)
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = NAMES
            .iter()
            .find(|(_, names, _)| names.iter().any(|known| known.eq_ignore_ascii_case(name)));
        known.map(|&(format, ..)| format).ok_or_else(|| {
            let names: Vec<_> = NAMES.iter().map(|(_, names, _)| names[0]).collect();
            format!("unknown format `{name}`; choose from {}", names.join(", "))
        })
    }
}
