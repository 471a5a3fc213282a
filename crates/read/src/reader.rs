//! The entry point: from a file or a stream to its documents.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use gistmill_core::words::has_words;
use gistmill_core::{Document, Message};

use crate::decode::Encoding;
use crate::error::{Error, ErrorKind};
use crate::filter::{self, Pages};
use crate::format::Format;
use crate::{detect, guard, limits, markdown, rows, stream, subtitles, text};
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
        let read = || self.narrow(self.parse(detect::format(label, &bytes)?, bytes)?);
        let mut documents = guard::catch(read).map_err(|kind| kind.with_name(name))?;
        for document in &mut documents {
            document.name.get_or_insert_with(|| name.into());
        }
        Ok(documents)
    }

    fn parse(&self, format: Format, bytes: Vec<u8>) -> Result<Vec<Document>, ErrorKind> {
        let decoded = || self.encoding.decode(&bytes);
        let mut documents = match format {
            Format::Text => vec![text::parse(decoded()?)],
            Format::Markdown => vec![markdown::parse(&decoded()?)],
            Format::Srt | Format::Vtt => vec![subtitles::parse(&decoded()?)?],
            #[cfg(feature = "documents")]
            Format::Html => vec![html::parse(&bytes, self.encoding)?],
            #[cfg(feature = "documents")]
            Format::Pdf => vec![pdf::parse(bytes)?],
            #[cfg(feature = "documents")]
            Format::Docx | Format::Odt | Format::Pptx => vec![office::parse(&bytes, format)?],
            #[cfg(feature = "documents")]
            Format::Epub => vec![epub::parse(&bytes)?],
            #[cfg(feature = "documents")]
            Format::Eml | Format::Mbox => mail::parse(&bytes, self.encoding)?,
            #[cfg(not(feature = "documents"))]
            _ => return Err(ErrorKind::NotBuilt("documents")),
        };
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
