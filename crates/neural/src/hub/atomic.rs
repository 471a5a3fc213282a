//! Atomic writes into a cache.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::error::Error;

/// Why a file was not written.
pub enum Failure {
    /// The disk would not take it.
    Disk(io::Error),
    /// Its content could not be had.
    Content(Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Disk(error)
    }
}

/// Has `write` make the file, unless `is_done` says that another process did so meanwhile. Writers lock
/// `staging` and share one temporary name, so each overwrites what a killed one left.
pub fn write_atomically(
    path: &Path,
    staging: &Path,
    is_done: impl Fn(&Path) -> bool,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Error> {
    let attempt = || {
        fs::create_dir_all(staging)?;
        let lock = File::create(staging.join("gistmill.lock"))?;
        lock.lock()?;
        if is_done(path) {
            return Ok(());
        }
        let temporary = staging.join("gistmill.incomplete");
        let finish = || {
            let mut file = BufWriter::new(File::create(&temporary)?);
            write(&mut file)?;
            file.flush()?;
            file.get_ref().sync_all()?;
            path.parent().map(fs::create_dir_all).transpose()?;
            Ok(fs::rename(&temporary, path)?)
        };
        finish().inspect_err(|_| drop(fs::remove_file(&temporary)))
    };
    attempt().map_err(|failure| match failure {
        Failure::Content(error) => error,
        Failure::Disk(error) => {
            let problem = format!(
                "it cannot be written ({error}); free some space, or set HF_HOME to another folder"
            );
            Error::new(path.display(), problem)
        }
    })
}
