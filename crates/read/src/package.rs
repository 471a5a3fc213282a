//! The ZIP container of office files and e-books. Parts are read in memory, within one budget.

use std::io::Cursor;

use zip::ZipArchive;
use zip::result::ZipError;

use crate::error::ErrorKind;
use crate::{Encoding, Format, limits, stream};

/// The bytes that any part counts for.
const MIN_PART_COST: usize = 1024;

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// How many more bytes may be decompressed.
    budget: usize,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, ErrorKind> {
        // The list of parts is at the end, so that is what a truncated file lacks.
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| ErrorKind::Truncated)?;
        Ok(Self { archive, budget: limits::unpacked_limit(bytes.len()) })
    }

    /// What it is, by the parts that it has.
    pub fn format(&mut self) -> Result<Format, ErrorKind> {
        let has = |name| self.archive.index_for_name(name).is_some();
        if has("word/document.xml") || has("word/document2.xml") {
            Ok(Format::Docx)
        } else if has("ppt/presentation.xml") {
            Ok(Format::Pptx)
        } else if has("META-INF/container.xml") {
            Ok(Format::Epub)
        } else if has("content.xml")
            && self.optional("mimetype")?.is_none_or(|kind| kind.contains(".text"))
        {
            Ok(Format::Odt)
        } else {
            Err(ErrorKind::Malformed(
                "it is a ZIP archive, but not DOCX, ODT, PPTX or EPUB; unpack it, or save a spreadsheet as CSV for `gistmill batch`".into(),
            ))
        }
    }

    /// The text of a part that must be there.
    pub fn part(&mut self, name: &str) -> Result<String, ErrorKind> {
        self.optional(name)?
            .ok_or_else(|| ErrorKind::Damaged(format!("its part {name} is missing")))
    }

    pub fn optional(&mut self, name: &str) -> Result<Option<String>, ErrorKind> {
        let damaged =
            |cause: &dyn std::fmt::Display| ErrorKind::Damaged(format!("{name}: {cause}"));
        if self.budget == 0 {
            return Err(ErrorKind::TooLargeUnpacked);
        }
        let part = match self.archive.by_name(name) {
            Ok(part) if part.size() > self.budget as u64 => {
                return Err(ErrorKind::TooLargeUnpacked);
            }
            Ok(part) => part,
            Err(ZipError::FileNotFound) => return Ok(None),
            Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => {
                return Err(ErrorKind::Encrypted);
            }
            Err(error) => return Err(damaged(&error)),
        };
        let bytes = stream::unpack_at_most(part, self.budget).map_err(|kind| match kind {
            ErrorKind::Io(error) => damaged(&error),
            other => other,
        })?;
        // Even an empty part takes time, and a book can list one without end.
        self.budget = self.budget.saturating_sub(bytes.len().max(MIN_PART_COST));
        Encoding::default().decode(&bytes).map(Some).map_err(|_| damaged(&"it is not UTF-8"))
    }
}

/// The name of the part that a link in the part `from` points to.
pub fn resolve(from: &str, link: &str) -> String {
    let link = link.split('#').next().unwrap_or(link);
    let mut path: Vec<_> =
        if link.starts_with('/') { Vec::new() } else { from.split('/').collect() };
    path.pop();
    for step in link.split('/') {
        match step {
            ".." => drop(path.pop()),
            "" | "." => {}
            name => path.push(name),
        }
    }
    percent_encoding::percent_decode_str(&path.join("/")).decode_utf8_lossy().into_owned()
}
