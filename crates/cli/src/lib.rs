//! The `gistmill` command. It turns flags into the library's options, and results into output.
//!
//! It is a library so that the binary and the Python package run the same command.

mod commands;
mod figures;
mod files;
mod flags;
mod inputs;
mod output;
mod progress;
mod report;
mod scoring;
mod table;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use commands::{batch, methods, read, summarize};
pub use progress::download as report_download;

/// Short, faithful summaries that point back to their sources
#[derive(Parser)]
#[command(name = "gistmill", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(after_help = "Examples:
  gistmill article.txt
  gistmill --words 80 --format markdown report.md notes.txt
  gistmill batch --sentences 2 articles.jsonl.gz")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    summarize: summarize::Args,
}

// Only the command that is called has its flags defined, which halves the time before any work starts.
// A doc comment on a struct of flags would then replace the command's description.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Make one summary of all the inputs (the default command)
    Summarize(summarize::Args),
    /// Summarize each row of a table, or each file of a folder
    Batch(batch::Args),
    /// Print the sentences that a summary is chosen from
    Read(read::Args),
    /// Score summaries with ROUGE, BLEU or METEOR
    Score(commands::score::Args),
    /// Run methods on a data set and compare them
    Eval(Box<commands::eval::Args>),
    /// Measure how well metrics agree with people's scores
    Correlate(commands::correlate::Args),
    /// Train a model on your own examples
    #[command(subcommand)]
    Train(Box<commands::train::Kind>),
    /// Show what a trained neural model attends to and copies, as a web page
    Attention(commands::attention::Args),
    /// Tag and parse sentences, and print them as CoNLL-U
    Parse(commands::parse::Args),
    /// List the methods, their selectors and their parameters
    Methods(methods::Args),
    /// Serve an HTTP API and a web page
    Serve(commands::serve::Args),
    /// Print the completions for a shell
    Completions(commands::completions::Args),
    /// Print the manual page, or write one for each command
    Man(commands::man::Args),
}

/// Runs the command with these arguments, of which the first is its name, and gives its exit status. It
/// takes the process over: it sets the panic hook, and exits on a wrong flag.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    report::silence_parser_panics();
    gistmill::pretrained::report_downloads(progress::download);
    let cli = Cli::parse_from(args);
    report::exit(match cli.command.unwrap_or(Command::Summarize(cli.summarize)) {
        Command::Summarize(args) => summarize::run(args),
        Command::Batch(args) => batch::run(args),
        Command::Read(args) => read::run(args),
        Command::Score(args) => commands::score::run(args),
        Command::Eval(args) => commands::eval::run(*args),
        Command::Correlate(args) => commands::correlate::run(args),
        Command::Train(kind) => commands::train::run(*kind),
        Command::Attention(args) => commands::attention::run(args),
        Command::Parse(args) => commands::parse::run(args),
        Command::Methods(args) => methods::run(args),
        Command::Serve(args) => commands::serve::run(args),
        Command::Completions(args) => commands::completions::run(args, Cli::command()),
        Command::Man(args) => commands::man::run(args, Cli::command()),
    })
}
