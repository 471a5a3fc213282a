//! `gistmill completions`: a shell's completions, from the definition that parses the flags.

use std::io::Write;

use clap::Command;
use clap::builder::PossibleValuesParser;
use gistmill::methods::{METHODS, SELECTORS};
use gistmill::score::METRICS;

use crate::report::Failure;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gistmill completions bash > ~/.local/share/bash-completion/completions/gistmill
  gistmill completions fish > ~/.config/fish/completions/gistmill.fish")]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: Args, command: Command) -> Result<(), Failure> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut with_names(command), "gistmill", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

/// Offers the names in the library's tables. Parsing leaves those to the library, which is more lenient.
fn with_names(command: Command) -> Command {
    let offer = |flag: clap::Arg| {
        let names: Vec<_> = match flag.get_long() {
            Some("method") => METHODS.iter().map(|method| method.ranker.name).collect(),
            Some("select") => SELECTORS.iter().map(|selector| selector.name).collect(),
            Some("metric") => METRICS.iter().map(|metric| metric.name).collect(),
            _ => return flag,
        };
        flag.value_parser(PossibleValuesParser::new(names))
    };
    command.mut_args(offer).mut_subcommands(with_names)
}
