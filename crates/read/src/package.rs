//! The ZIP container of office files and e-books. Parts are read in memory, within one budget.

use std::io::Cursor;

use zip::ZipArchive;
use zip::result::ZipError;

use crate::error::ErrorKind;
use crate::{Encoding, limits, stream};

/// The bytes that any part counts for.
const MIN_PART_COST: usize = 1024;

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// How many more bytes may be decompressed.
    budget: usize,
    /// How many packages it stands in.
    depth: usize,
}

impl<'a> Package<'a> {
    /// Opens a package whose parts may decompress to `budget` bytes.
    pub fn open(bytes: &'a [u8], budget: usize) -> Result<Self, ErrorKind> {
        // The list of parts is at the end, so that is what a truncated file lacks.
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| ErrorKind::Truncated)?;
        Ok(Self { archive, budget, depth: 0 })
    }

    /// Reads a package that this one holds, from the same budget.
    pub fn within(
        &mut self,
        bytes: &[u8],
        read: impl FnOnce(&mut Package) -> Result<(), ErrorKind>,
    ) -> Result<(), ErrorKind> {
        if self.depth == limits::EMBEDDING {
            return Err(ErrorKind::TooComplex);
        }
        let mut inner = Package { depth: self.depth + 1, ..Package::open(bytes, self.budget)? };
        read(&mut inner)?;
        self.budget = inner.budget;
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.archive.index_for_name(name).is_some()
    }

    /// Counts text that is stored once and shown again.
    pub fn spend(&mut self, bytes: usize) -> Result<(), ErrorKind> {
        self.budget = self.budget.checked_sub(bytes).ok_or(ErrorKind::TooLargeUnpacked)?;
        Ok(())
    }

    /// The text of a part that must be there.
    pub fn part(&mut self, name: &str) -> Result<String, ErrorKind> {
        self.optional(name)?
            .ok_or_else(|| ErrorKind::Damaged(format!("its part {name} is missing")))
    }

    pub fn optional(&mut self, name: &str) -> Result<Option<String>, ErrorKind> {
        let text = self.bytes(name)?.map(|bytes| Encoding::default().decode(&bytes));
        text.transpose().map_err(|_| ErrorKind::Damaged(format!("{name}: it is not UTF-8")))
    }

    pub fn bytes(&mut self, name: &str) -> Result<Option<Vec<u8>>, ErrorKind> {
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
        Ok(Some(bytes))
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
