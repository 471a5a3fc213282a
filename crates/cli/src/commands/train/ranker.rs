//! Training a sentence ranker.

use std::io::Write;
use std::path::PathBuf;

use gistmill::OutputFile;
use gistmill::train::{FEATURES, Labels, Learner, Options, Training};

use super::examples;
use crate::files::check_not_input;
use crate::flags::{BudgetFlags, ThreadFlags, WordNetFlags};
use crate::progress::bar;
use crate::report::Failure;
use crate::table::TableFlags;

#[derive(clap::Args)]
#[command(after_long_help = features_help())]
pub struct Args {
    /// A table in the shape that batch takes, whose rows also have `references`; give one for each kind of text
    #[arg(long, value_name = "FILE", required = true)]
    data: Vec<PathBuf>,
    /// Where to write the model
    #[arg(short, long, value_name = "PATH")]
    out: PathBuf,
    /// How to label sentences: oracle, average or maximum [default: average for svr, else oracle]
    #[arg(long, value_name = "NAME", value_parser = crate::flags::choice::<Labels>)]
    labels: Option<Labels>,
    /// Features or groups of them, as --help lists them [default: all that suit the learner]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    features: Vec<String>,
    /// The price of an error for svm and svr, or the prior's variance for crf [default: 1]
    #[arg(long, value_name = "C")]
    cost: Option<f64>,
    /// The share of the texts to keep from training, and report on [default: 0.1]
    #[arg(long, value_name = "SHARE")]
    held_out: Option<f64>,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// Also write each sentence's label and features, as TSV
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// The texts' language, as a code or name [default: detected]
    #[arg(short, long, value_name = "CODE")]
    language: Option<String>,
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    wordnet: WordNetFlags,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    table: TableFlags,
}

fn features_help() -> String {
    let lines = FEATURES.iter().map(|feature| {
        format!("\n  {:<21}{:<9}{}", feature.name, feature.group.name(), feature.about)
    });
    format!("Features and their groups:{}", lines.collect::<String>())
}

pub fn run(learner: Learner, args: Args) -> Result<(), Failure> {
    let Args { labels, features, cost, held_out, seed, .. } = args;
    let summary = gistmill::Options {
        language: args.language,
        wordnet: args.wordnet.folder,
        ..args.budget.options()
    };
    let mut training =
        Training::new(&Options { learner, labels, features, cost, held_out, seed }, &summary)?;
    check_not_input([&args.out].into_iter().chain(&args.export), &args.data)?;
    let (out, export) =
        (OutputFile::new(&args.out)?, args.export.as_deref().map(OutputFile::new).transpose()?);

    let mut complete = true;
    for path in &args.data {
        complete &= examples(path, &args.table, |rows| training.add(rows, args.threads.count()))?;
    }
    export.map(|file| file.write(training.export().as_bytes())).transpose()?;

    let rows = training.rows();
    let progress = bar(Some(1000), format!("training on {rows} rows"));
    let model = training.fit(&mut |done| progress.set_position((done * 1000.0) as u64));
    progress.finish_and_clear();
    let model = model?;
    out.write(&model.to_bytes())?;

    let mut stdout = std::io::stdout();
    let (name, features) = (learner.name(), model.features().len());
    writeln!(
        stdout,
        "Wrote {}: {name} with {features} features, from {rows} rows.",
        args.out.display()
    )?;
    if let Some(report) = training.compare(&model)?.report() {
        write!(
            stdout,
            "\nOn the rows that were held out:\n{}",
            report.comparison_table(None).text()
        )?;
    }
    if complete { Ok(()) } else { Err(Failure::Reported) }
}
