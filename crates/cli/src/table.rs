//! The table that a command is given.

use std::fs::File;
use std::path::Path;

use gistmill::read::rows::Rows;
use gistmill::read::{Encoding, Problem};
use indicatif::ProgressBar;

use crate::inputs::STANDARD_INPUT;
use crate::report::Failure;

#[derive(clap::Args)]
pub struct TableFlags {
    /// The file's encoding, where it has no byte-order mark [default: utf-8]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    encoding: Option<Encoding>,
}

/// What messages call the table at this path.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { STANDARD_INPUT.into() } else { path.display().to_string() }
}

impl TableFlags {
    /// The rows of a file, or of standard input for `-`. The bar advances by the bytes read.
    pub fn open(&self, path: &Path, progress: &ProgressBar) -> Result<Rows, Failure> {
        let (name, encoding) = (name(path), self.encoding.unwrap_or_default());
        if path == Path::new("-") {
            return Ok(Rows::new(&name, progress.wrap_read(std::io::stdin()), encoding)?);
        }
        let file = File::open(path).map_err(|error| Problem::from(error).of(&name))?;
        Ok(Rows::new(&name, progress.wrap_read(file), encoding)?)
    }
}
