//! `gistmill score`: metrics for summaries that are already made.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use gistmill::read::{Encoding, Problem};
use gistmill::score::Scorer;
use indicatif::ProgressBar;

use crate::report::Failure;
use crate::scoring::{self, CommonFlags, ReportFlags};
use crate::table;

#[derive(clap::Args)]
#[command(after_help = scoring::metrics_help())]
pub struct Args {
    /// A table whose rows have `summary` and `references` (or `documents`), or - for standard
    /// input. Several files are systems, and each is tested against the first
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// A file with a reference on each line, which makes each FILE one with a summary on each line.
    /// Give it again for more references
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
    let tally = if args.references.is_empty() {
        let open = |path: &PathBuf| {
            Ok((table::name(path), args.common.table.open(path, &ProgressBar::hidden())?))
        };
        scorer
            .score_tables(args.files.iter().map(open).collect::<Result<_, Failure>>()?, threads)?
    } else {
        let read = |path: &PathBuf| Ok((table::name(path), read_text(path, Encoding::default())?));
        let [systems, references] = [&args.files, &args.references]
            .map(|paths| paths.iter().map(read).collect::<Result<Vec<_>, Failure>>());
        scorer.score_lines(&systems?, &references?, args.sentence_separator.as_deref(), threads)?
    };
    let compared = args.files.len() > 1;
    let text =
        tally.report().map(|report| args.report.render(&report, args.common.format, compared));
    scoring::print(text, tally.failures(), tally.rows())
}

fn read_text(path: &Path, encoding: Encoding) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let read = if path == Path::new("-") {
        std::io::stdin().read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))
    };
    let text = read.map_err(Problem::from).and_then(|_| encoding.decode(&bytes));
    Ok(text.map_err(|problem| problem.of(&table::name(path)))?)
}
