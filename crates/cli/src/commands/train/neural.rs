//! Training a neural summarizer from scratch.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use gistmill::seq2seq::{Encoder, Kind, Optimizer, Options, Preset, StopReason, Trainer};
use gistmill::train::neural::{Event, Outcome, Purpose, Setup, Training};
use indicatif::ProgressBar;

use super::examples;
use crate::files::check_not_input;
use crate::flags::ThreadFlags;
use crate::flags::choice;
use crate::progress::bar;
use crate::report::{self, Failure};
use crate::table::TableFlags;

#[derive(clap::Args)]
pub struct AbsArgs {
    /// How it reads the source: attention, convolutional or bag-of-words [default: attention]
    #[arg(long, value_name = "NAME", value_parser = choice::<Encoder>)]
    encoder: Option<Encoder>,
    /// Make ABS+: tune the extractive features on the validation examples. It also works on a finished run
    #[arg(long)]
    plus: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
pub struct Seq2seqArgs {
    /// Also read each word's part of speech, place in a name, tf and idf (English only)
    #[arg(long)]
    feature_rich: bool,
    /// Switch between generating a word and pointing at one
    #[arg(long)]
    switch: bool,
    /// Attend to sentences as well as words
    #[arg(long)]
    hierarchical: bool,
    /// The large-vocabulary trick: a batch's softmax has its own words, topped up to N (the paper's is 2000)
    #[arg(long, value_name = "N")]
    shortlist: Option<usize>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
pub struct PointerGeneratorArgs {
    /// The steps of the second phase, with coverage; 0 for none [default: 500, or 3000 for the paper's]
    #[arg(long, value_name = "N")]
    coverage_steps: Option<usize>,
    #[command(flatten)]
    common: Common,
}

const RUN: &str = "Length of the run (without a bound it stops when it no longer gains)";
const SIZES: &str = "Sizes (the preset gives their defaults)";
const LEARNING: &str = "Learning";
const WRITING: &str = "Writing";

#[derive(clap::Args)]
struct Common {
    /// A table in the shape that batch takes, whose rows also have `references`; may be repeated
    #[arg(long, value_name = "FILE", required = true)]
    data: Vec<PathBuf>,
    /// The model's folder. If it has a run already, that run goes on
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// Start again in a folder that has a run
    #[arg(long)]
    overwrite: bool,
    /// A table to validate on, of which 500 examples at most are used [default: some of the data]
    #[arg(long, value_name = "FILE")]
    dev: Option<PathBuf>,
    /// The share of the data to validate on; with 0 it validates on what it learns from [default: 0.05]
    #[arg(long, value_name = "SHARE", conflicts_with = "dev")]
    held_out: Option<f64>,
    /// small, for minutes on a laptop, or paper, for the paper's sizes and optimizer [default: small]
    #[arg(long, value_name = "NAME", value_parser = choice::<Preset>)]
    preset: Option<Preset>,
    /// cpu, or in a build with the feature, cuda or cuda:N [default: cpu]
    #[arg(long, value_name = "NAME")]
    device: Option<String>,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// The texts' language, as a code or name [default: detected]
    #[arg(short, long, value_name = "CODE")]
    language: Option<String>,
    #[command(flatten)]
    threads: ThreadFlags,

    /// The most minutes of training, counting those of the run that it resumes
    #[arg(long, value_name = "N", help_heading = RUN)]
    minutes: Option<f64>,
    /// The most steps
    #[arg(long, value_name = "N", help_heading = RUN)]
    steps: Option<usize>,
    /// The most passes over the data
    #[arg(long, value_name = "N", help_heading = RUN)]
    epochs: Option<usize>,
    /// The steps between validations [default: those of a pass, but 50 to 1000]
    #[arg(long, value_name = "N", help_heading = RUN)]
    validate_every: Option<usize>,
    /// Stop after this many validations in a row without a gain [default: 4]
    #[arg(long, value_name = "N", help_heading = RUN)]
    patience: Option<usize>,

    /// The size of a word's vector
    #[arg(long, value_name = "N", help_heading = SIZES)]
    embedding: Option<usize>,
    /// The size of a hidden state
    #[arg(long, value_name = "N", help_heading = SIZES)]
    hidden: Option<usize>,
    /// The most words that it knows
    #[arg(long, value_name = "N", help_heading = SIZES)]
    vocabulary: Option<usize>,
    /// The most of them that it can write without copying
    #[arg(long, value_name = "N", help_heading = SIZES)]
    output_vocabulary: Option<usize>,
    /// Where a text is cut
    #[arg(long, value_name = "N", help_heading = SIZES)]
    source_tokens: Option<usize>,
    /// Where a reference is cut
    #[arg(long, value_name = "N", help_heading = SIZES)]
    summary_tokens: Option<usize>,

    /// adam, adagrad, adadelta or sgd [default: adam, or the paper's]
    #[arg(long, value_name = "NAME", value_parser = choice::<Optimizer>, help_heading = LEARNING)]
    optimizer: Option<Optimizer>,
    /// The learning rate [default: the optimizer's usual one]
    #[arg(long, value_name = "RATE", help_heading = LEARNING)]
    rate: Option<f64>,
    /// The examples in a step [default: 32, or the paper's]
    #[arg(long, value_name = "N", help_heading = LEARNING)]
    batch: Option<usize>,
    /// The share of activations to drop [default: 0.2, or 0 for the paper's]
    #[arg(long, value_name = "SHARE", help_heading = LEARNING)]
    dropout: Option<f64>,

    /// The width of the model's beam; 1 is greedy [default: by the preset]
    #[arg(long, value_name = "N", help_heading = WRITING)]
    beams: Option<usize>,
    /// The model writes no run of N tokens twice; 0 allows all [default: 3, or 0 for the paper's]
    #[arg(long, value_name = "N", help_heading = WRITING)]
    no_repeat: Option<usize>,
    #[command(flatten)]
    table: TableFlags,
}

pub fn abs(AbsArgs { encoder, plus, common }: AbsArgs) -> Result<(), Failure> {
    run(Kind::Abs, &Options { encoder, plus, ..common.options() }, &common)
}

pub fn seq2seq(args: Seq2seqArgs) -> Result<(), Failure> {
    let Seq2seqArgs { feature_rich, switch, hierarchical, shortlist, common } = args;
    let options = Options { feature_rich, switch, hierarchical, shortlist, ..common.options() };
    run(Kind::Seq2seq, &options, &common)
}

pub fn pointer_generator(args: PointerGeneratorArgs) -> Result<(), Failure> {
    let PointerGeneratorArgs { coverage_steps, common } = args;
    run(Kind::PointerGenerator, &Options { coverage_steps, ..common.options() }, &common)
}

impl Common {
    fn options(&self) -> Options {
        Options {
            preset: self.preset,
            device: self.device.clone(),
            seed: self.seed,
            minutes: self.minutes,
            steps: self.steps,
            epochs: self.epochs,
            validate_every: self.validate_every,
            patience: self.patience,
            embedding: self.embedding,
            hidden: self.hidden,
            vocabulary: self.vocabulary,
            output_vocabulary: self.output_vocabulary,
            source_tokens: self.source_tokens,
            summary_tokens: self.summary_tokens,
            optimizer: self.optimizer,
            rate: self.rate,
            batch: self.batch,
            dropout: self.dropout,
            beams: self.beams,
            no_repeat: self.no_repeat,
            ..Options::default()
        }
    }
}

fn run(kind: Kind, options: &Options, args: &Common) -> Result<(), Failure> {
    let Common { held_out, overwrite, .. } = *args;
    let setup = Setup { held_out, language: args.language.clone(), overwrite };
    let (mut training, threads) = (Training::new(kind, options, &setup)?, args.threads.count());
    check_not_input([&args.out], args.data.iter().chain(&args.dev))?;
    let mut complete = true;
    let tables = args.data.iter().map(|path| (Purpose::Train, path));
    for (purpose, path) in tables.chain(args.dev.iter().map(|path| (Purpose::Dev, path))) {
        complete &= examples(path, &args.table, |rows| training.add(purpose, rows, threads))?;
    }

    let progress = bar(Some(1000), String::new());
    let outcome = training.run(&args.out, threads, &mut |event| {
        show(event, &progress);
        ControlFlow::Continue(())
    });
    progress.finish_and_clear();
    let Outcome { model, progress, stop_reason, tuned } = outcome?;

    let mut stdout = std::io::stdout();
    writeln!(
        stdout,
        "Wrote {}: {}, of {} weights. After {} steps in {:.1} minutes {}.",
        args.out.display(),
        model.describe(),
        model.size(),
        progress.steps,
        progress.seconds / 60.0,
        match stop_reason {
            StopReason::Limit => "it had reached its bound; give a greater one to go on",
            StopReason::Converged => "it had stopped gaining",
        }
    )?;
    if let Some([before, after]) = tuned.map(|both| both.map(|mean| 100.0 * mean)) {
        writeln!(
            stdout,
            "Tuning took the mean of ROUGE-1 and ROUGE-2 from {before:.1} to {after:.1}."
        )?;
    }
    if let Some(report) = training.compare(&model, threads)?.report() {
        write!(stdout, "\nOn the validation examples:\n{}", report.comparison_table(None).text())?;
    }
    if complete { Ok(()) } else { Err(Failure::Reported) }
}

/// A terminal gets a bar, and any standard error a line for each validation.
fn show(event: Event, bar: &ProgressBar) {
    let place = |trainer: &Trainer| {
        let progress = trainer.progress();
        let phase = if progress.covered_from.is_some() { ", with coverage" } else { "" };
        let (epochs, minutes) = (trainer.epochs(), progress.seconds / 60.0);
        format!("step {}, {epochs:.1} passes, {minutes:.1} minutes{phase}", progress.steps)
    };
    let note = |message: String| bar.suspend(|| report::note(message));
    match event {
        Event::Began(trainer) if trainer.progress().steps > 0 => {
            note(format!("going on from {}", place(trainer)));
        }
        Event::Began(_) => {}
        Event::Stepped(trainer) => {
            // Without a bound, it shows the pass in hand.
            bar.set_position((trainer.share().unwrap_or(trainer.epochs().fract()) * 1000.0) as u64);
            bar.set_message(format!("{}: loss {:.2}", place(trainer), trainer.progress().loss));
        }
        Event::Validated(trainer) => {
            let progress = trainer.progress();
            let Some(last) = progress.curve.last() else { return };
            let best = if progress.best == Some(*last) { ", the best so far" } else { "" };
            note(format!(
                "{}: loss {:.3}, validation {:.3}{best}",
                place(trainer),
                last.train,
                last.dev
            ));
        }
        Event::Tuning => note("tuning the extractive features".into()),
    }
}
