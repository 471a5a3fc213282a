//! Readers: from the bytes that people have to a [`Document`], and from tables to rows.
//!
//! There is a module for each format. A reader cleans once and marks what is not content, so nothing
//! after it knows formats. [`Reader::read`] looks at nothing but the bytes that it is given: no link,
//! entity or attachment in them opens a path or an address. [`walk`] and `Reader::fetch` do that, for
//! callers who ask.

mod aside;
mod decode;
mod error;
#[cfg(feature = "fetch")]
mod fetch;
mod folder;
mod format;
mod guard;
pub mod limits;
pub mod markdown;
mod part;
pub mod rows;
mod subtitles;
mod superscript;
pub mod text;
mod time;

#[cfg(feature = "documents")]
mod epub;
#[cfg(feature = "documents")]
mod flow;
#[cfg(feature = "documents")]
mod html;
#[cfg(feature = "documents")]
mod mail;
#[cfg(feature = "documents")]
mod office;
#[cfg(feature = "documents")]
mod package;
#[cfg(feature = "documents")]
mod pdf;
#[cfg(feature = "documents")]
mod xml;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use decode::Encoding;
pub use error::{Error, Problem};
#[cfg(feature = "fetch")]
pub use fetch::{FetchLimits, http_client};
pub use folder::{Listing, walk};
pub use format::Format;
use gistmill_core::Document;
use gistmill_core::words::has_words;
pub use guard::is_guarded;
pub use part::Pages;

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
    /// Whether it would take a text as it is, whole.
    pub fn is_plain(&self) -> bool {
        self.format.is_none_or(|format| format == Format::Text)
            && self.pages.is_none()
            && self.sections.is_empty()
    }

    /// The documents in a file: one for each thread of a mailbox, and one for any other format.
    pub fn read_path(&self, path: impl AsRef<Path>) -> Result<Vec<Document>, Error> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|error| Problem::from(error).of(&name))?;
        self.read(&name, file)
    }

    /// The documents in a stream. Errors and source references call it `name`.
    pub fn read(&self, name: &str, stream: impl Read) -> Result<Vec<Document>, Error> {
        if self.format.is_none() && rows::TableFormat::of_path(name).is_some() {
            let remedy = "it is a table; use `gistmill batch`, or give --input-format text";
            return Err(Problem::Malformed(remedy.into()).of(name));
        }
        let bytes =
            limits::read_at_most(stream, limits::INPUT).map_err(|problem| problem.of(name))?;
        self.read_as(name, bytes, self.format.or_else(|| Format::of_path(name)))
    }

    fn read_as(
        &self,
        name: &str,
        bytes: Vec<u8>,
        label: Option<Format>,
    ) -> Result<Vec<Document>, Error> {
        let read = || self.narrow(self.parse(Format::settle(label, &bytes)?, bytes)?);
        let mut documents = guard::catch(read).map_err(|problem| problem.of(name))?;
        for document in &mut documents {
            document.name.get_or_insert_with(|| name.into());
        }
        Ok(documents)
    }

    fn parse(&self, format: Format, bytes: Vec<u8>) -> Result<Vec<Document>, Problem> {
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
            _ => return Err(Problem::NotBuilt("documents")),
        };
        documents.retain(|document| has_words(document.text()));
        if documents.is_empty() { Err(Problem::Empty) } else { Ok(documents) }
    }

    fn narrow(&self, mut documents: Vec<Document>) -> Result<Vec<Document>, Problem> {
        if !self.sections.is_empty() {
            part::keep_sections(&mut documents, &self.sections)?;
        }
        if let Some(pages) = &self.pages {
            documents.iter_mut().try_for_each(|document| part::keep_pages(document, pages))?;
        }
        Ok(documents)
    }
}
