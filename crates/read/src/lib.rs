//! Readers: from the bytes that people have to a [`Document`], and from tables to rows.
//!
//! There is a module for each format. A reader cleans once and marks what is not content, so nothing
//! after it knows formats.

mod aside;
mod decode;
mod error;
mod format;
pub mod markdown;
pub mod rows;
pub mod text;
mod time;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use decode::Encoding;
pub use error::{Error, Problem};
pub use format::Format;
use gistmill_core::Document;
use gistmill_core::words::has_words;

/// The greatest size of one input, in bytes.
pub const LARGEST_INPUT: usize = 256 << 20;

/// How to read an input.
#[derive(Debug, Clone, Default)]
pub struct Reader {
    /// Its format; by default the one that its name suggests, or else plain text.
    pub format: Option<Format>,
    /// Its encoding, where it has no byte-order mark; by default UTF-8.
    pub encoding: Encoding,
}

impl Reader {
    /// The documents in a file: one, for most formats.
    pub fn read_path(&self, path: impl AsRef<Path>) -> Result<Vec<Document>, Error> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|error| Problem::from(error).of(&name))?;
        self.read(&name, file)
    }

    /// The documents in a stream. Errors and source references call it `name`.
    pub fn read(&self, name: &str, stream: impl Read) -> Result<Vec<Document>, Error> {
        let mut documents = self.parse(name, stream).map_err(|problem| problem.of(name))?;
        for document in &mut documents {
            document.name.get_or_insert_with(|| name.into());
        }
        Ok(documents)
    }

    fn parse(&self, name: &str, stream: impl Read) -> Result<Vec<Document>, Problem> {
        let mut bytes = Vec::new();
        if stream.take(LARGEST_INPUT as u64 + 1).read_to_end(&mut bytes)? > LARGEST_INPUT {
            return Err(Problem::TooLarge);
        }
        let documents = match self.format.or_else(|| Format::of_path(name)).unwrap_or_default() {
            Format::Text => vec![text::parse(self.encoding.decode(&bytes)?)],
            Format::Markdown => vec![markdown::parse(&self.encoding.decode(&bytes)?)],
        };
        if !documents.iter().any(|document| has_words(document.text())) {
            return Err(Problem::Empty);
        }
        Ok(documents)
    }
}
