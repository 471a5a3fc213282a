//! The formats of documents: their names, extensions and media types.

use std::path::Path;
use std::str::FromStr;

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

impl Format {
    /// The format that a file's extension names.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        path.as_ref().extension()?.to_str()?.parse().ok()
    }

    /// The format that a media type such as `text/html` names.
    pub fn from_media_type(media_type: &str) -> Option<Self> {
        let known = NAMES.iter().find(|(.., known)| known.eq_ignore_ascii_case(media_type.trim()));
        known.map(|&(format, ..)| format)
    }

    /// Its name, as the `input_format` option takes it.
    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(format, ..)| *format == self).map_or_default(|(_, names, _)| names[0])
    }

    pub(crate) fn is_binary(self) -> bool {
        matches!(self, Self::Pdf | Self::Docx | Self::Odt | Self::Pptx | Self::Epub)
    }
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
