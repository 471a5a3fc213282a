//! `gistmill completions`: a shell's completions, from the definition that parses the flags.

use std::io::Write;

use clap::Command;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;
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
    shell: Shell,
}

pub fn run(args: Args, mut command: Command) -> Result<(), Failure> {
    // This defines the flags of every command, and the command `help`.
    command.build();
    let command = with_names(command);
    let names = command.get_subcommands().map(Command::get_name);
    let names = names.collect::<Vec<_>>().join(" ");
    // The scripts for zsh and fish know nothing of a default command, so each is told.
    let script = match args.shell {
        Shell::Zsh => {
            let own = command.get_subcommands().filter(|command| command.get_name() != "help");
            let root = Command::new("gistmill").subcommands(own.cloned());
            let opening = ZSH.replace("NAMES", &names.replace(' ', "|"));
            // With two colons, zsh would offer no flag after a path.
            let script = script(Shell::Zsh, root).replace("\n'*::", "\n'*:");
            script.replacen("_gistmill() {\n", &opening, 1)
        }
        Shell::Fish => script(Shell::Fish, command) + &FISH.replace("NAMES", &names),
        shell => script(shell, command),
    };
    Ok(std::io::stdout().write_all(script.as_bytes())?)
}

const ZSH: &str = r#"_gistmill() {
    if [[ $words[2] == -* || CURRENT -gt 2 && $words[2] != (NAMES) ]]; then
        words=("$words[1]" summarize "${(@)words[2,-1]}")
        (( CURRENT += 1 ))
    elif (( CURRENT == 2 )); then
        _files
    fi
"#;

const FISH: &str = r#"
function __fish_gistmill_needs_command
    test (count (commandline -opc)) -eq 1
end

function __fish_gistmill_using_subcommand
    set -l word (commandline -opc)[2]
    contains -- "$word" NAMES; or set word summarize
    contains -- $word $argv
end

complete -c gistmill -n __fish_gistmill_needs_command -F
"#;

fn script(shell: Shell, mut command: Command) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "gistmill", &mut script);
    String::from_utf8_lossy(&script).into()
}

/// Offers the names in the library's tables. Parsing leaves those to the library, which is more lenient.
fn with_names(command: Command) -> Command {
    let offer = |flag: clap::Arg| {
        let names: Vec<_> = match flag.get_long() {
            Some("method") => METHODS.iter().map(|method| method.name).collect(),
            Some("select") => SELECTORS.iter().map(|selector| selector.name).collect(),
            Some("metric") => METRICS.iter().map(|metric| metric.name).collect(),
            _ => return flag,
        };
        flag.value_parser(PossibleValuesParser::new(names))
    };
    command.mut_args(offer).mut_subcommands(with_names)
}
