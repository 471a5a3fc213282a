//! The documents in a folder.

use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind};
use crate::format::Format;

/// What a folder holds, at any depth.
#[derive(Debug, Default)]
pub struct Listing {
    /// The files whose extensions name a format, in order of their paths.
    pub files: Vec<PathBuf>,
    /// The other files.
    pub skipped: Vec<PathBuf>,
    /// The folders that could not be listed.
    pub errors: Vec<Error>,
}

/// Lists a folder. Hidden entries, Office's lock files and links to folders are passed over.
pub fn walk(folder: impl AsRef<Path>) -> Listing {
    let (mut listing, mut folders) = (Listing::default(), vec![folder.as_ref().to_owned()]);
    while let Some(folder) = folders.pop() {
        let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let entries = entries.unwrap_or_else(|error| {
            listing.errors.push(ErrorKind::from(error).with_name(&folder.display().to_string()));
            Vec::new()
        });
        for entry in entries {
            let (name, path) = (entry.file_name(), entry.path());
            if name.as_encoded_bytes().starts_with(b".")
                || name.as_encoded_bytes().starts_with(b"~$")
            {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if path.is_file() {
                let known = Format::from_path(&path).is_some();
                if known { &mut listing.files } else { &mut listing.skipped }.push(path);
            }
        }
    }
    listing.files.sort();
    listing.skipped.sort();
    if listing.files.is_empty() && listing.errors.is_empty() {
        let message =
            "there is no document in it; name the files, or give them an extension such as .txt";
        listing.errors.push(
            ErrorKind::Malformed(message.into()).with_name(&folder.as_ref().display().to_string()),
        );
    }
    listing
}
