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
    let (all, errors) = files(folder.as_ref());
    let (files, skipped) = all.into_iter().partition(|path| Format::from_path(path).is_some());
    let mut listing = Listing { files, skipped, errors };
    // Beside documents, pictures are their illustrations; by themselves they are scanned pages.
    let is_picture = |path: &mut PathBuf| Format::from_path(path) == Some(Format::Image);
    if !listing.files.iter_mut().all(is_picture) {
        listing.skipped.extend(listing.files.extract_if(.., is_picture));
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

/// All the files that [`walk`] looks at, and the errors of the folders that could not be listed.
pub(crate) fn files(folder: &Path) -> (Vec<PathBuf>, Vec<Error>) {
    let (mut files, mut errors, mut folders) = (Vec::new(), Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let entries = entries.unwrap_or_else(|error| {
            errors.push(ErrorKind::from(error).with_name(&folder.display().to_string()));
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
                files.push(path);
            }
        }
    }
    (files, errors)
}
