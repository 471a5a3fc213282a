//! The file that `batch` writes. Rows are only ever appended, in order, so whatever an interrupted run
//! leaves is the start of the whole output.

use std::fs::{File, TryLockError};
use std::io::{BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use gistmill::batch::{Item, Layout};

use crate::files::check_not_input;
use crate::report::Failure;

#[derive(clap::Args)]
pub struct OutputFlags {
    /// Write to this file: CSV or TSV if its extension says so, or else JSON Lines
    #[arg(short, long, value_name = "PATH", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// Go on from the last whole row of an interrupted run's output
    #[arg(long, requires = "output", help_heading = "Output")]
    resume: bool,
    /// Replace the output file if it exists
    #[arg(long, requires = "output", conflicts_with = "resume", help_heading = "Output")]
    overwrite: bool,
}

/// How many rows are written, and how many of them hold errors.
#[derive(Default)]
pub struct Tally {
    pub done: usize,
    pub failed: usize,
}

/// A file that takes all of a write or none of it, so that a full disk leaves whole rows.
struct Appender {
    file: File,
    path: PathBuf,
    /// Its length, unless it is a device or a pipe.
    length: Option<u64>,
}

impl Write for Appender {
    fn write(&mut self, rows: &[u8]) -> std::io::Result<usize> {
        let Err(error) = self.file.write_all(rows) else {
            self.length = self.length.map(|length| length + rows.len() as u64);
            return Ok(rows.len());
        };
        let Some(length) = self.length else { return Err(error) };
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::Start(length))?;
        let (name, remedy) = (self.path.display(), "free some space, and go on with --resume");
        Err(std::io::Error::new(error.kind(), format!("{name}: {error}; {remedy}")))
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl OutputFlags {
    pub fn check_not_input<'a>(
        &self,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<(), Failure> {
        check_not_input([self.output.as_deref().unwrap_or("-".as_ref())], inputs)
    }

    /// Where to write the next row. To resume, it takes the items that the file already has rows for.
    /// `edited` is when the input was last changed.
    pub fn open(
        &self,
        layout: &Layout,
        items: &mut dyn Iterator<Item = Result<Item, Failure>>,
        row_of: Option<impl Fn(Item) -> String>,
        edited: Option<SystemTime>,
    ) -> Result<(Box<dyn Write + Send>, Tally), Failure> {
        let Some(path) = &self.output else {
            return Ok((Box::new(std::io::stdout()), Tally::default()));
        };
        let name = path.display();
        let opened =
            File::options().read(self.resume).write(true).create(true).truncate(false).open(path);
        let mut file = opened.map_err(|error| std::io::Error::other(format!("{name}: {error}")))?;
        let (mut kept, mut tally) = (0, Tally::default());
        let is_file = file.metadata()?.is_file();
        if is_file {
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(Failure::Usage(format!(
                    "another run is writing {name}; wait for it to end"
                )));
            }
            if self.resume {
                let written = file.metadata()?;
                let is_stale = written.len() > 0
                    && written.modified().is_ok_and(|written| edited > Some(written));
                if is_stale && row_of.is_none() {
                    return Err(Failure::Usage(format!(
                        "the input has changed since {name} was written; start again with --overwrite, or if rows were only added, touch {name}"
                    )));
                }
                (kept, tally) = whole_rows(&file, layout, items, row_of, is_stale)?.ok_or_else(|| {
                    Failure::Usage(format!(
                        "{name} is not the output of this input and these options; give the first run's, or start again with --overwrite"
                    ))
                })?;
            } else if !self.overwrite && file.metadata()?.len() > 0 {
                return Err(Failure::Usage(format!(
                    "{name} exists; pass --resume to go on with it, or --overwrite to replace it"
                )));
            }
            file.set_len(kept)?;
            file.seek(SeekFrom::End(0))?;
        }
        let mut file = Appender { file, path: path.clone(), length: is_file.then_some(kept) };
        if kept == 0 {
            file.write_all(layout.header().as_bytes())?;
        }
        Ok((Box::new(file), tally))
    }
}

/// The length of the file's whole rows, if they are what this run would have written. Every id must
/// match, and `row_of` makes a sample of the rows again: the same input and options give the same bytes.
/// If the input has changed since, it makes them all.
fn whole_rows(
    file: &File,
    layout: &Layout,
    items: &mut dyn Iterator<Item = Result<Item, Failure>>,
    row_of: Option<impl Fn(Item) -> String>,
    is_stale: bool,
) -> Result<Option<(u64, Tally)>, Failure> {
    let (mut reader, mut tally, header) = (BufReader::new(file), Tally::default(), layout.header());
    let mut next = layout.read_row(&mut reader)?;
    if next.is_none() {
        // Only the start of a first row is ours to cut off.
        reader.rewind()?;
        let start = std::io::BufRead::fill_buf(&mut reader)?;
        let opening = if header.is_empty() { "{\"id\":" } else { &header };
        return Ok(start.iter().zip(opening.as_bytes()).all(|(a, b)| a == b).then_some((0, tally)));
    }
    if !header.is_empty() {
        if next.as_deref() != Some(header.as_bytes()) {
            return Ok(None);
        }
        next = layout.read_row(&mut reader)?;
    }
    let mut length = header.len();
    while let Some(row) = next {
        next = layout.read_row(&mut reader)?;
        let Some(item) = items.next().transpose()? else { return Ok(None) };
        let failed = layout.is_failure(&row);
        tally.done += 1;
        let sampled =
            is_stale || tally.done <= 16 || tally.done.is_power_of_two() || next.is_none();
        let is_same = match row_of.as_ref().filter(|_| sampled) {
            Some(row_of) => row_of(item).as_bytes() == row,
            None => layout.has_id(&row, &item.into_id()),
        };
        if !is_same {
            return Ok(None);
        }
        tally.failed += usize::from(failed);
        length += row.len();
    }
    Ok(Some((length as u64, tally)))
}
