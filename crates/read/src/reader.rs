//! The entry point: from a file or a stream to its documents.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use gistmill_core::words::has_words;
use gistmill_core::{Document, Message};

use crate::decode::{Encoding, without_colours};
use crate::error::{Error, ErrorKind};
use crate::filter::{self, Pages};
use crate::format::Format;
use crate::progress::Progress;
use crate::{captions, detect, guard, limits, markdown, rows, rst, stream, text};
#[cfg(feature = "documents")]
use crate::{epub, html, mail, office, pdf};

/// How to read an input.
#[derive(Debug, Clone, Default)]
pub struct Reader {
    /// Its format; by default the one that its name or else its first bytes suggest, or plain text.
    pub format: Option<Format>,
    /// Its encoding, where it has no byte-order mark; by default UTF-8.
    pub encoding: Encoding,
    /// Keeps only the sentences that start on these pages or slides.
    pub pages: Option<Pages>,
    /// Keeps only the sections with one of these headings, and their subsections.
    pub sections: Vec<String>,
    /// Is told of each page before it goes through OCR.
    pub progress: Option<Progress>,
}

impl Reader {
    /// Whether it reads a text as plain text, with no page or section filter.
    pub fn is_plain(&self) -> bool {
        self.format.is_none_or(|format| format == Format::Text)
            && self.pages.is_none()
            && self.sections.is_empty()
    }

    /// The documents in a file: one for each thread of a mailbox, and one for any other format.
    pub fn read_path(&self, path: impl AsRef<Path>) -> Result<Vec<Document>, Error> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|error| ErrorKind::from(error).with_name(&name))?;
        self.read(&name, file)
    }

    /// The documents in a stream. Errors and source references call it `name`.
    pub fn read(&self, name: &str, stream: impl Read) -> Result<Vec<Document>, Error> {
        if self.format.is_none() && rows::TableFormat::from_path(name).is_some() {
            let message = Message::new("it is a table; use `gistmill batch`, or read it as text");
            return Err(ErrorKind::Malformed(message.set("input_format", "text")).with_name(name));
        }
        let bytes =
            stream::read_at_most(stream, limits::INPUT).map_err(|kind| kind.with_name(name))?;
        self.read_as(name, bytes, self.format.or_else(|| Format::from_path(name)))
    }

    pub(crate) fn read_as(
        &self,
        name: &str,
        bytes: Vec<u8>,
        label: Option<Format>,
    ) -> Result<Vec<Document>, Error> {
        let read = || {
            // What is gzipped may grow no further than its size as it is stored allows.
            let (stored, bytes) = (bytes.len(), stream::gunzip(bytes)?);
            self.narrow(self.parse(name, detect::format(label, &bytes)?, bytes, stored)?)
        };
        let mut documents = guard::catch(read).map_err(|kind| kind.with_name(name))?;
        for document in &mut documents {
            document.name.get_or_insert_with(|| name.into());
        }
        Ok(documents)
    }

    #[cfg_attr(not(feature = "documents"), expect(unused_variables, reason = "for those readers"))]
    fn parse(
        &self,
        name: &str,
        format: Format,
        bytes: Vec<u8>,
        stored: usize,
    ) -> Result<Vec<Document>, ErrorKind> {
        let decoded = || self.encoding.decode(&bytes).map(without_colours);
        let budget = limits::unpacked_limit(stored);
        #[cfg(feature = "documents")]
        let ocr = crate::ocr::Ocr::new(name, self.pages.as_ref(), self.progress.as_ref());
        let mut documents = match format {
            Format::Text => {
                let text = decoded()?;
                vec![captions::parse_timed_text(&text).unwrap_or_else(|| text::parse(text))]
            }
            Format::Log => vec![text::parse_log(decoded()?)],
            Format::Markdown => vec![markdown::parse(&decoded()?)],
            Format::Rst => vec![rst::parse(&decoded()?)?],
            Format::Srt | Format::Vtt => vec![captions::parse(&decoded()?)?],
            #[cfg(feature = "documents")]
            Format::Html => vec![html::parse(&bytes, self.encoding)?],
            #[cfg(feature = "documents")]
            Format::Pdf => vec![pdf::parse(bytes, stored, &ocr)?],
            #[cfg(feature = "documents")]
            Format::Image => vec![pdf::parse_image(&bytes, &ocr)?],
            #[cfg(feature = "documents")]
            Format::Docx
            | Format::Doc
            | Format::Rtf
            | Format::Pptx
            | Format::Xlsx
            | Format::Odt
            | Format::Odp
            | Format::Ods => {
                vec![office::parse(&bytes, format, budget)?]
            }
            #[cfg(feature = "documents")]
            Format::Epub => vec![epub::parse(&bytes, budget)?],
            #[cfg(feature = "documents")]
            Format::Eml | Format::Mbox => mail::parse(&bytes, self.encoding)?,
            #[cfg(feature = "documents")]
            Format::Msg => mail::parse_outlook(&bytes, budget)?,
            #[cfg(not(feature = "documents"))]
            _ => return Err(ErrorKind::NotBuilt("documents")),
        };
        if matches!(format, Format::Pptx | Format::Odp) {
            documents[0].genre = Some(gistmill_core::Genre::Slides);
        }
        if format == Format::Log
            && documents[0]
                .blocks()
                .iter()
                .all(|block| block.kind != gistmill_core::BlockKind::Turn)
        {
            documents[0].genre = Some(gistmill_core::Genre::Other);
        }
        documents.retain(|document| has_words(document.text()));
        if documents.is_empty() { Err(ErrorKind::Empty) } else { Ok(documents) }
    }

    fn narrow(&self, mut documents: Vec<Document>) -> Result<Vec<Document>, ErrorKind> {
        if !self.sections.is_empty() {
            filter::keep_sections(&mut documents, &self.sections)?;
        }
        if let Some(pages) = &self.pages {
            documents.iter_mut().try_for_each(|document| filter::keep_pages(document, pages))?;
        }
        Ok(documents)
    }
}
