//! What the option `model` names, and the files of trained models.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub use gistmill_learn::Model;
use gistmill_read::Problem;
use tempfile::NamedTempFile;

use crate::error::Error;

/// No model comes near this size, so no more of a wrong file is read.
const LARGEST: u64 = 64 << 20;

/// What a model's path or name stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// One of the endpoint's models.
    Served,
    /// A folder, or a name on the hub.
    Generator,
    /// The file of `gistmill train parser`.
    Parser,
    /// That of `gistmill train compressor`.
    Compressor,
    /// Any other file; [`load`] says what is wrong with one that is no ranker.
    Ranker,
}

impl Kind {
    /// The kind of this model, where there is or is not an endpoint to ask.
    pub fn of(model: &Path, has_endpoint: bool) -> Self {
        let owner = model.parent().filter(|owner| owner.iter().count() == 1 && model.is_relative());
        let is_name = owner.is_some_and(|owner| !owner.exists())
            && model.extension().is_none_or(|end| end != "model");
        if has_endpoint && !model.exists() {
            Self::Served
        } else if model.is_dir() || is_name {
            Self::Generator
        } else {
            crate::syntax::kind(model).unwrap_or(Self::Ranker)
        }
    }

    /// The method that it implies by its kind alone.
    pub fn method(self) -> Option<&'static str> {
        match self {
            Self::Served => Some("llm"),
            Self::Generator => Some("abstractive"),
            Self::Compressor => Some("compress"),
            Self::Parser | Self::Ranker => None,
        }
    }
}

/// Reads a ranker's model.
pub fn load(path: &Path) -> Result<Model, Error> {
    read(path, Model::from_bytes)
}

pub(crate) fn read<T, E: std::fmt::Display>(
    path: &Path,
    from_bytes: fn(&[u8]) -> Result<T, E>,
) -> Result<T, Error> {
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    let read = File::open(path).and_then(|file| file.take(LARGEST).read_to_end(&mut bytes));
    read.map_err(|error| Problem::from(error).of(&name))?;
    from_bytes(&bytes).map_err(|error| Error::Model(format!("{name}: {error}")))
}

/// How the name of a file ends while it is written.
pub(crate) const UNFINISHED: &str = ".incomplete";

/// A file that appears whole or not at all.
pub struct Destination<'a>(&'a Path);

impl<'a> Destination<'a> {
    /// Checks that the file can be written, so that a wrong path fails before any work. That leaves
    /// nothing on the disk for a killed run to forget.
    pub fn new(path: &'a Path) -> Result<Self, Error> {
        Self(path).beside().map(|_| Self(path)).map_err(|error| unwritable(path, error))
    }

    /// An empty file beside the real one, and that one's path. A device or a pipe cannot be replaced.
    fn beside(&self) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
        let earlier = self.0.metadata().ok();
        match &earlier {
            Some(earlier) if earlier.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Some(earlier) if !earlier.is_file() => return Ok(None),
            _ => {}
        }
        let real = self.0.canonicalize().or_else(|_| std::path::absolute(self.0))?;
        let folder = real.parent().unwrap_or(&real);
        let file = tempfile::Builder::new()
            .suffix(UNFINISHED)
            .make_in(folder, |name| File::create_new(name))?;
        if let Some(earlier) = earlier {
            // What was private stays so, where the file system has such a notion.
            let _ = file.as_file().set_permissions(earlier.permissions());
        }
        Ok(Some((file, real)))
    }

    /// Writes the bytes, and puts them in the place of any earlier file.
    pub fn write(self, bytes: &[u8]) -> Result<(), Error> {
        let write = || {
            let Some((mut file, real)) = self.beside()? else {
                return std::fs::write(self.0, bytes);
            };
            file.write_all(bytes)?;
            file.as_file().sync_all()?;
            file.persist(real).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(|error| unwritable(self.0, error))
    }
}

pub(crate) fn unwritable(path: &Path, error: io::Error) -> Error {
    Error::Model(format!(
        "{}: it cannot be written ({}); check its folder and the free space",
        path.display(),
        error.kind()
    ))
}
