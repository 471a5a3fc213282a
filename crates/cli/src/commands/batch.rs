//! `gistmill batch`: a summary for each row of a table or each file of a folder, in input order.

use std::io::{BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use gistmill::batch::{Batch, Item, Layout, check_has_text, kept_name};
use gistmill::parallel::map_in_order;
use gistmill::read::Reader;
use gistmill::read::rows::{Record, TableFormat};
use gistmill::{Diagnostic, Style};
use indicatif::ProgressBar;

use super::Listing;
use crate::flags::SummaryFlags;
use crate::inputs;
use crate::output::OutputFlags;
use crate::report::Failure;
use crate::table::{self, TableFlags};

/// An interrupted run loses about this much work.
const FLUSH_EVERY: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Args {
    /// A table (JSON Lines, CSV, TSV or Parquet), a folder of its parts or of documents, or - for standard input. A row
    /// has `text`, `sentences` or `documents`, and may have `id`, `title`, `query`, `background` and
    /// `language`
    #[arg(value_name = "PATH", default_value = "-")]
    file: PathBuf,
    /// What a row holds besides its id: the summary's text, or its passages and offsets too
    #[arg(short, long, value_enum, ignore_case = true, default_value_t, help_heading = "Output")]
    format: Listing,
    /// Keep the input's other columns
    #[arg(long, visible_alias = "keep-columns", help_heading = "Output")]
    keep: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    table: TableFlags,
    #[command(flatten)]
    flags: SummaryFlags,
}

/// What there is to summarize.
struct Source {
    items: Box<dyn Iterator<Item = Result<Item, Failure>> + Send>,
    /// Its columns as a row of nulls, where they are known before its rows.
    header: Option<Record>,
    /// Whether nothing had to be left out.
    whole: bool,
    /// When it was last changed, unless it is a stream.
    edited: Option<SystemTime>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let summarizer = args.flags.summarizer()?;
    let reader = Reader { encoding: args.table.table().encoding, ..Reader::default() };
    let batch = Batch { summarizer: &summarizer, reader: &reader, keep: args.keep };
    let progress = progress_bar(&args);
    let Source { mut items, header, whole, edited } = args.source(&progress)?;
    let layout = args.layout(header)?;
    // An LLM server need not answer the same twice, so its rows are known by their ids alone.
    let again =
        (!summarizer.plan().needs().network).then_some(|item| layout.row(&batch.summarize(item)));
    let (out, mut tally) = args.output.open(&layout, &mut items, again, edited)?;

    let summarize = |item| {
        let outcome = batch.summarize(item);
        (layout.row(&outcome), outcome.result.err())
    };
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let (failed_before, mut first_error, mut flushed) = (tally.failed, None, Instant::now());
    let result = map_in_order(
        items,
        summarizer.concurrency(args.flags.threads()),
        |item| item.map(summarize),
        |row| {
            let (line, error) = row?;
            tally.done += 1;
            tally.failed += usize::from(error.is_some());
            first_error = first_error.take().or(error);
            out.write_all(line.as_bytes())?;
            // The program at the other end of a pipe may wait for this row before it sends the next.
            if progress.length().is_none() || flushed.elapsed() > FLUSH_EVERY {
                out.flush()?;
                flushed = Instant::now();
            }
            if !progress.is_hidden() {
                progress.set_message(format!("{} rows", tally.done));
            }
            Ok::<_, Failure>(())
        },
    );
    progress.finish_and_clear();
    out.flush()?;
    result?;
    let first = match first_error {
        _ if failed_before > 0 => "see their `error` in the output".into(),
        Some(first) => format!("the first is {}", first.render(Style::Flag)),
        None => return if whole { Ok(()) } else { Err(Failure::Reported) },
    };
    let name = table::name(&args.file);
    Err(Failure::Input(format!("{name}: {} of {} rows failed; {first}", tally.failed, tally.done)))
}

impl Args {
    fn source(&self, progress: &ProgressBar) -> Result<Source, Failure> {
        // A folder of tables and of nothing else is one table in parts.
        let tables = match self.file.is_dir().then(|| gistmill::read::walk(&self.file)) {
            Some(listing) if listing.files.is_empty() => listing
                .skipped
                .into_iter()
                .filter(|it| TableFormat::from_path(it).is_some())
                .collect(),
            Some(_) => Vec::new(),
            None => vec![self.file.clone()],
        };
        if !tables.is_empty() {
            self.output.check_not_input(tables.iter().map(|file| &**file))?;
            let rows = self.table.open(&self.file, progress)?;
            let header = rows.header().cloned();
            let named = |cause| Failure::of(table::name(&self.file), &cause);
            header.iter().try_for_each(check_has_text).map_err(named)?;
            return Ok(Source {
                items: Box::new(rows.map(|row| Ok(Item::Row(row?)))),
                header,
                whole: true,
                edited: tables.iter().filter_map(|file| edited(file)).max(),
            });
        }
        let (files, whole) = inputs::list(&self.file);
        self.output.check_not_input(files.iter().map(|file| &**file))?;
        progress.set_length(files.len() as u64);
        let (folder, edited) =
            (self.file.clone(), files.iter().filter_map(|file| edited(file)).max());
        let item = move |file: PathBuf| {
            let steps = file
                .strip_prefix(&folder)
                .unwrap_or(&file)
                .iter()
                .map(|step| step.to_string_lossy());
            let id = steps.collect::<Vec<_>>().join("/");
            Ok(Item::File(file, id))
        };
        Ok(Source {
            items: Box::new(progress.wrap_iter(files.into_iter()).map(item)),
            header: Some(Record::default()),
            whole,
            edited,
        })
    }

    fn layout(&self, header: Option<Record>) -> Result<Layout, Failure> {
        let detailed = matches!(self.format, Listing::Json) || self.flags.options().explain;
        let output = self.output.output.as_deref().unwrap_or(Path::new(""));
        let wrong = |cause: &str| Err(Failure::Usage(format!("{cause}; name the output .jsonl")));
        let end = output.extension().unwrap_or_default().to_ascii_lowercase();
        let separator = match TableFormat::from_path(output) {
            _ if end == "gz" => return wrong("gzip is read but not written"),
            _ if end == "xlsx" || end == "xls" || end == "ods" => {
                return wrong("workbooks are not written, but CSV is");
            }
            Some(TableFormat::Parquet) => return wrong("Parquet is read but not written"),
            Some(TableFormat::Csv) => ',',
            Some(TableFormat::Tsv) => '\t',
            _ => return Ok(Layout::JsonLines { detailed }),
        };
        let kept = match header {
            _ if detailed => return wrong("passages and explanations do not fit in a cell"),
            _ if !self.keep => Vec::new(),
            Some(header) => header.names().filter_map(|name| kept_name(&header, name)).collect(),
            None => return wrong("rows of JSON have no header for --keep to copy"),
        };
        Ok(Layout::Delimited { separator, kept })
    }
}

fn edited(file: &Path) -> Option<SystemTime> {
    file.metadata().ok().filter(|file| file.is_file())?.modified().ok()
}

/// A bar over the input's bytes or files. It stays hidden where the rows themselves go to the terminal.
fn progress_bar(args: &Args) -> ProgressBar {
    let size = args
        .file
        .metadata()
        .ok()
        .filter(|file| file.is_file() || file.is_dir())
        .map(|file| file.len());
    // Parquet is not read from start to end.
    let measured = TableFormat::from_path(&args.file) != Some(TableFormat::Parquet);
    let bar = crate::progress::bar(size.filter(|_| measured), String::new());
    size.inspect(|&size| bar.set_length(size));
    if args.output.output.is_none() && std::io::stdout().is_terminal() {
        bar.set_draw_target(indicatif::ProgressDrawTarget::hidden());
    }
    bar
}
