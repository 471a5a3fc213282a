//! `gistmill score`: metrics for summaries that are already made.

use std::fs::File;
use std::path::{Path, PathBuf};

use gistmill::read::limits::INPUT;
use gistmill::read::read_at_most;
use gistmill::read::rows::TableFormat;
use gistmill::read::{Encoding, ErrorKind};
use gistmill::score::Scorer;

use crate::figures::{self, ReportFlags};
use crate::report::{self, Failure};
use crate::scoring::{self, CommonFlags};
use crate::table;

#[derive(clap::Args)]
#[command(after_help = scoring::metrics_help())]
pub struct Args {
    /// A table whose rows have `summary` and `references` (or `documents`), or - for standard
    /// input. Several files are systems, and each is tested against the first
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// References kept apart, in the same order: a table, or else plain text with one on each line,
    /// in which case each FILE has a summary on each line. Give it again for more references
    #[arg(short, long, alias = "reference", value_name = "FILE")]
    references: Vec<PathBuf>,
    /// What parts the sentences within such a line, as in '<n>'
    #[arg(long, value_name = "TEXT", requires = "references")]
    sentence_separator: Option<String>,
    #[command(flatten)]
    common: CommonFlags,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let scorer = Scorer::new(&args.report.apply(args.common.options()))?;
    let threads = args.common.threads();
    let table = args.common.table.table();
    let is_table = |path: &PathBuf| table.format.or_else(|| TableFormat::from_path(path)).is_some();
    let named = || args.files.iter().chain(&args.references).filter(|path| *path != Path::new("-"));
    let tally = if args.references.is_empty() || named().all(is_table) {
        let open = |path: &PathBuf| {
            Ok((
                table::name(path),
                args.common.table.open(path, &scoring::progress(&scorer, path))?,
            ))
        };
        let open = |paths: &[PathBuf]| paths.iter().map(open).collect::<Result<_, Failure>>();
        scorer.score_tables(open(&args.files)?, open(&args.references)?, threads)?
    } else if let Some(path) = named().find(|path| is_table(path)) {
        let remedy = "give tables alone, or plain lines alone";
        return Err(Failure::Usage(format!(
            "{} is a table, but another file is not; {remedy}",
            path.display()
        )));
    } else {
        let read = |path: &PathBuf| Ok((table::name(path), read_text(path, table.encoding)?));
        let read = |paths: &[PathBuf]| paths.iter().map(read).collect::<Result<Vec<_>, Failure>>();
        scorer.score_lines(
            &read(&args.files)?,
            &read(&args.references)?,
            args.sentence_separator.as_deref(),
            threads,
        )?
    };
    if args.references.is_empty()
        && tally.failures().count() == tally.rows()
        && !named().all(is_table)
    {
        report::warning("for plain text with a summary on each line, give --references FILE");
    }
    let compared = args.files.len() > 1;
    let text =
        tally.report().map(|report| args.report.render(&report, args.common.format, compared));
    figures::print(text, tally.failures(), tally.rows())
}

fn read_text(path: &Path, encoding: Encoding) -> Result<String, Failure> {
    let bytes = if path == Path::new("-") {
        read_at_most(std::io::stdin(), INPUT)
    } else {
        File::open(path).map_err(ErrorKind::from).and_then(|file| read_at_most(file, INPUT))
    };
    let text = bytes.and_then(|bytes| encoding.decode(&bytes));
    Ok(text.map_err(|kind| kind.with_name(&table::name(path)))?)
}
