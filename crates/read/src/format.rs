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
    /// A PDF. Its scanned pages go through OCR.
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
    /// A Word document of 1997 to 2003.
    Doc,
    /// Rich Text Format.
    Rtf,
    /// An Excel workbook.
    Xlsx,
    /// An OpenDocument spreadsheet.
    Ods,
    /// An OpenDocument presentation.
    Odp,
    /// A message that Outlook saved.
    Msg,
    /// reStructuredText.
    Rst,
    /// A program's log, with a record on each line, or a chat's.
    Log,
    /// A picture of a page, which goes through OCR.
    Image,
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
    (Format::Doc, &["doc"], "application/msword"),
    (Format::Rtf, &["rtf"], "application/rtf"),
    (Format::Xlsx, &["xlsx", "xlsm"], "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    (Format::Ods, &["ods"], "application/vnd.oasis.opendocument.spreadsheet"),
    (Format::Odp, &["odp"], "application/vnd.oasis.opendocument.presentation"),
    (Format::Msg, &["msg"], "application/vnd.ms-outlook"),
    (Format::Rst, &["rst"], "text/x-rst"),
    (Format::Log, &["log"], "text/x-log"),
    (Format::Image, &["image", "png", "jpg", "jpeg", "tif", "tiff", "bmp", "webp"], "image/png"),
];

impl Format {
    /// The format that a file's extension names, or the one before its `.gz`.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        let is_gzipped = path.extension()?.eq_ignore_ascii_case("gz");
        if is_gzipped { Path::new(path.file_stem()?) } else { path }
            .extension()?
            .to_str()?
            .parse()
            .ok()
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

    pub(crate) fn is_package(self) -> bool {
        matches!(
            self,
            Self::Docx | Self::Pptx | Self::Xlsx | Self::Odt | Self::Odp | Self::Ods | Self::Epub
        )
    }

    /// Whether a file of this format is always known by its first bytes.
    pub(crate) fn is_binary(self) -> bool {
        self.is_package()
            || matches!(self, Self::Pdf | Self::Doc | Self::Rtf | Self::Msg | Self::Image)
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
