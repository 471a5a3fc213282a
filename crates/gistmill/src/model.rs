//! The files of trained models.

use std::io::{Read, Write};
use std::path::Path;

pub use gistmill_learn::Model;
use gistmill_read::Problem;

use crate::error::Error;

/// No model comes near this size, so no more of a wrong file is read.
const LARGEST: u64 = 64 << 20;

/// Reads a ranker's model.
pub fn load(path: &Path) -> Result<Model, Error> {
    read(path, Model::from_bytes)
}

pub(crate) fn read<T, E: std::fmt::Display>(
    path: &Path,
    from_bytes: fn(&[u8]) -> Result<T, E>,
) -> Result<T, Error> {
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    let read =
        std::fs::File::open(path).and_then(|file| file.take(LARGEST).read_to_end(&mut bytes));
    read.map_err(|error| Problem::from(error).of(&name))?;
    from_bytes(&bytes).map_err(|error| Error::Model(format!("{name}: {error}")))
}

/// A file that appears whole or not at all. It is made early, so that a wrong path fails before any work.
pub struct Destination<'a> {
    path: &'a Path,
    file: tempfile::NamedTempFile,
}

impl<'a> Destination<'a> {
    /// Checks that the file can be written.
    pub fn new(path: &'a Path) -> Result<Self, Error> {
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let file = match path.is_dir() {
            true => Err(std::io::ErrorKind::IsADirectory.into()),
            false => {
                tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))
            }
        };
        Ok(Self { path, file: file.map_err(|error| unwritable(path, error))? })
    }

    /// Writes the bytes, and puts them in the place of any earlier file.
    pub fn write(mut self, bytes: &[u8]) -> Result<(), Error> {
        let written = self.file.write_all(bytes).and_then(|()| self.file.as_file().sync_all());
        let placed = written
            .and_then(|()| self.file.persist(self.path).map(drop).map_err(|failure| failure.error));
        placed.map_err(|error| unwritable(self.path, error))
    }
}

pub(crate) fn unwritable(path: &Path, error: std::io::Error) -> Error {
    Error::Model(format!(
        "{}: it cannot be written ({}); check its folder and the free space",
        path.display(),
        error.kind()
    ))
}
