//! `gistmill eval`: runs methods on a data set and compares them.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use gistmill::OutputFile;
use gistmill::eval::{Evaluation, Half, Sampling, Sweep, Variant, chart};
use indicatif::ProgressBar;

use crate::figures::{self, Form, ReportFlags};
use crate::files::check_not_input;
use crate::flags::SummaryFlags;
use crate::report::Failure;
use crate::scoring::{self, ScoreFlags};
use crate::table::{self, TableFlags};

const METHODS: &str = "The methods to compare, as in lead,textrank:direction=backward,oracle. Each is \
    tested against the first [default: lead,auto]";

#[derive(clap::Args)]
#[command(after_help = scoring::metrics_help())]
#[command(mut_arg("method", |method| method.value_name("NAMES").help(METHODS)))]
pub struct Args {
    /// A table in the shape that batch takes, whose rows also have `references`
    #[arg(value_name = "DATASET")]
    file: PathBuf,
    /// Add a system that was run elsewhere: a table of `id` and `summary`
    #[arg(long, value_name = "FILE")]
    outputs: Vec<PathBuf>,
    /// Try each value of an option or parameter, as in words=50,100 or damping=0.1..0.9:0.2
    #[arg(long, value_name = "NAME=VALUES")]
    sweep: Option<Sweep>,
    /// The form of the output
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Form,
    /// Also draw the scores, or the curves of a sweep, in this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Use only the first N rows
    #[arg(long, value_name = "N", help_heading = "Rows")]
    first: Option<NonZeroUsize>,
    /// Use only every Nth row
    #[arg(long, value_name = "N", help_heading = "Rows")]
    stride: Option<NonZeroUsize>,
    /// Use only the rows whose ids hash even, or odd
    #[arg(long, value_name = "HALF", value_parser = crate::flags::choice::<Half>, help_heading = "Rows")]
    half: Option<Half>,
    #[command(flatten)]
    table: TableFlags,
    #[command(flatten)]
    flags: SummaryFlags,
    #[command(flatten)]
    scoring: ScoreFlags,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: Args) -> Result<(), Failure> {
    check_not_input(&args.chart, args.outputs.iter().chain([&args.file]))?;
    let extension = args.chart.as_ref().and_then(|path| path.extension());
    if extension.is_some_and(|end| !end.eq_ignore_ascii_case("svg")) {
        return Err(Failure::Usage("the chart is an SVG; name it .svg".into()));
    }
    let picture = args.chart.as_deref().map(OutputFile::new).transpose()?;
    let options = args.flags.options();
    let mut variants = Variant::list(&options, args.sweep.as_ref())?;
    let mut scoring =
        args.report.apply(args.scoring.options(true, options.language, options.wordnet));
    (scoring.parser, scoring.threads) = (options.parser, Some(args.flags.threads()));
    if scoring.metrics.is_empty() {
        scoring.metrics = ["rouge1", "rouge2", "rougeLsum"].map(String::from).into();
    }
    let mut evaluation = Evaluation::new(&scoring)?;
    // People can only have judged what was made before.
    if evaluation.scorer().needs_responses() && options.method.is_none() && !args.outputs.is_empty()
    {
        variants.clear();
    }
    for variant in &variants {
        evaluation.add(variant, args.flags.summarizer_for(&variant.options)?)?;
    }
    for path in &args.outputs {
        let system = path.file_prefix().unwrap_or_default().to_string_lossy();
        evaluation.add_outputs(
            &system,
            &table::name(path),
            args.table.open(path, &ProgressBar::hidden())?,
        )?;
    }

    let progress = crate::progress::through(&args.file, "evaluating".into());
    let sampling = Sampling { first: args.first, stride: args.stride, half: args.half };
    let rows = args.table.open(&args.file, &progress)?;
    let tally = evaluation.run(&table::name(&args.file), rows, &sampling, args.flags.threads());
    progress.finish_and_clear();
    let tally = tally?;
    let report = tally.report();
    let drawn = picture.zip(report.as_ref()).map_or(Ok(()), |(file, report)| {
        // A picture gets shared, so it names the file and its folder but no more of the path.
        let title =
            PathBuf::from_iter(args.file.iter().skip(args.file.iter().count().saturating_sub(2)));
        let (title, field) = (table::name(&title), args.report.show.as_deref());
        Ok::<_, Failure>(
            file.write(chart(&title, report, field, &variants, args.sweep.as_ref()).as_bytes())?,
        )
    });
    let text = report.map(|report| args.report.render(&report, args.format, true));
    let printed = figures::print(text, tally.failures(), tally.rows());
    drawn.and(printed)
}
