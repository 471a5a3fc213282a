//! The compound file that holds Word's and Outlook's binary formats. Streams are read within one budget.

use std::io::Cursor;

use crate::error::ErrorKind;
use crate::stream;

pub struct Compound<'a> {
    file: cfb::CompoundFile<Cursor<&'a [u8]>>,
    /// How many more bytes may be read. Streams can share their sectors, and so outgrow the file.
    budget: usize,
}

impl<'a> Compound<'a> {
    pub fn open(bytes: &'a [u8], budget: usize) -> Result<Self, ErrorKind> {
        let file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(|error| {
            match bytes.len().is_multiple_of(512) {
                true => ErrorKind::Damaged(error.to_string()),
                false => ErrorKind::Truncated,
            }
        })?;
        Ok(Self { file, budget })
    }

    pub fn budget(&self) -> usize {
        self.budget
    }

    pub fn stream(&mut self, path: &str) -> Result<Option<Vec<u8>>, ErrorKind> {
        let Ok(stream) = self.file.open_stream(path) else { return Ok(None) };
        let bytes = stream::unpack_at_most(stream, self.budget).map_err(|kind| match kind {
            ErrorKind::Io(_) => ErrorKind::Truncated,
            other => other,
        })?;
        self.budget -= bytes.len();
        Ok(Some(bytes))
    }

    /// The names of the folders in a folder, in order.
    pub fn folders(&self, path: &str) -> Vec<String> {
        let entries = self.file.read_storage(path).into_iter().flatten();
        entries.filter(|entry| entry.is_storage()).map(|entry| entry.name().to_owned()).collect()
    }
}

/// The little-endian number of `N` bytes at this offset.
pub fn number<const N: usize>(bytes: &[u8], at: usize) -> Option<usize> {
    let digits = bytes.get(at..)?.first_chunk::<N>()?;
    Some(digits.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
}
