//! `gistmill batch`: a summary for each row, in input order.

use std::io::{BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use gistmill::batch::summarize_row;
use gistmill::parallel::map_in_order;
use indicatif::{ProgressBar, ProgressStyle};

use super::Listing;
use crate::flags::SummaryFlags;
use crate::report::Failure;
use crate::table::{self, TableFlags};

#[derive(clap::Args)]
pub struct Args {
    /// JSON Lines, gzipped or not, or - for standard input. A row has `text`, `sentences` or
    /// `documents`, and may have `id`, `title` and `language`
    #[arg(value_name = "FILE", default_value = "-")]
    file: PathBuf,
    /// What a row holds besides its id: the summary's text, or its passages and offsets too
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Listing,
    #[command(flatten)]
    table: TableFlags,
    #[command(flatten)]
    flags: SummaryFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let summarizer = args.flags.summarizer()?;
    let detailed = matches!(args.format, Listing::Json) || args.flags.options().explain;
    let name = table::name(&args.file);
    let progress = progress_bar(
        args.file.metadata().ok().filter(|file| file.is_file()).map(|file| file.len()),
    );
    let rows = args.table.open(&args.file, &progress)?;

    let summarize = |row| {
        let outcome = summarize_row(&summarizer, row);
        (format!("{}\n", outcome.to_json(detailed)), outcome.result.err())
    };
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout());
    let (mut done, mut failed, mut first_error) = (0, 0, None);
    let result = map_in_order(
        rows,
        args.flags.threads(),
        |row| row.map(summarize),
        |row| {
            let (line, error) = row?;
            done += 1;
            failed += usize::from(error.is_some());
            first_error = first_error.take().or(error);
            out.write_all(line.as_bytes())?;
            // The program at the other end of a pipe may wait for this row before it sends the next.
            if progress.length().is_none() {
                out.flush()?;
            }
            if !progress.is_hidden() {
                progress.set_message(format!("{done} rows"));
            }
            Ok::<_, Failure>(())
        },
    );
    progress.finish_and_clear();
    out.flush()?;
    result?;
    first_error.map_or(Ok(()), |first| {
        Err(Failure::Input(format!("{name}: {failed} of {done} rows failed; the first is {first}")))
    })
}

/// A bar over the input's bytes. It stays hidden where the rows themselves go to the terminal.
fn progress_bar(bytes: Option<u64>) -> ProgressBar {
    let (bar, template) = match bytes {
        Some(bytes) => (ProgressBar::new(bytes), "{bar:30} {percent:>3}%  {msg}, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {msg}, {elapsed}"),
    };
    if std::io::stdout().is_terminal() {
        bar.set_draw_target(indicatif::ProgressDrawTarget::hidden());
    }
    bar.with_style(
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    )
}
