//! Writing a file, such as a model or a chart, so that it is never seen half written.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::Error;

/// How the name of a file ends while it is written.
pub(crate) const UNFINISHED: &str = ".incomplete";

/// A file that appears whole or not at all.
pub struct OutputFile<'a>(&'a Path);

impl<'a> OutputFile<'a> {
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
    Error::model(format!(
        "{}: it cannot be written ({}); check its folder and the free space",
        path.display(),
        error.kind()
    ))
}
