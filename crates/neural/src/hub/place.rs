//! Putting a file into a cache whole or not at all.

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

/// Has `write` make the file, unless `is_done` says that another process did so meanwhile. Writers take
/// turns in `workshop`, with one name for the unfinished file, so the next one clears what a killed one left.
pub fn place(
    path: &Path,
    workshop: &Path,
    is_done: impl Fn(&Path) -> bool,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Error> {
    let attempt = || {
        fs::create_dir_all(workshop)?;
        let lock = File::create(workshop.join("gistmill.lock"))?;
        lock.lock()?;
        if is_done(path) {
            return Ok(());
        }
        let unfinished = workshop.join("gistmill.incomplete");
        let finish = || {
            let mut file = BufWriter::new(File::create(&unfinished)?);
            write(&mut file)?;
            file.flush()?;
            file.get_ref().sync_all()?;
            path.parent().map(fs::create_dir_all).transpose()?;
            Ok(fs::rename(&unfinished, path)?)
        };
        finish().inspect_err(|_| drop(fs::remove_file(&unfinished)))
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
