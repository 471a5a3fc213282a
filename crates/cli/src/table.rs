//! The table that a command is given.

use std::path::Path;

use gistmill::read::Encoding;
use gistmill::read::rows::{Column, Rows, Table, TableFormat};
use indicatif::ProgressBar;

use crate::inputs::STANDARD_INPUT;
use crate::report::Failure;

#[derive(clap::Args)]
pub struct TableFlags {
    /// The table's format: jsonl, csv, tsv or parquet [default: by its extension or its first bytes]
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    input_format: Option<TableFormat>,
    /// The column that holds a field, as in --column text=body --column id=url. Several columns for
    /// one field make a list
    #[arg(long, value_name = "FIELD=NAME", help_heading = "Input")]
    column: Vec<Column>,
    /// The file's encoding, where it has no byte-order mark [default: utf-8]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    encoding: Option<Encoding>,
}

/// What messages call the table at this path.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { STANDARD_INPUT.into() } else { path.display().to_string() }
}

impl TableFlags {
    pub fn table(&self) -> Table {
        Table {
            format: self.input_format,
            encoding: self.encoding.unwrap_or_default(),
            columns: self.column.clone(),
        }
    }

    /// The rows of a file, or of standard input for `-`. The bar advances by the bytes read.
    pub fn open(&self, path: &Path, progress: &ProgressBar) -> Result<Rows, Failure> {
        if path == Path::new("-") {
            return Ok(self.table().read(STANDARD_INPUT, progress.wrap_read(std::io::stdin()))?);
        }
        Ok(self.table().open(path, |file| progress.wrap_read(file))?)
    }
}
