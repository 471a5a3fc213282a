//! Times gistmill beside its peers, in one run, and prints Markdown tables. Start it with `benches/run`.

mod abstractive;
mod chart;
mod fronts;
mod harness;
mod page;
mod python;
mod read;
mod score;
mod server;
mod summarize;
mod syntax;
mod training;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use harness::{Bench, Result};

type Suite = fn(&Bench) -> Result<()>;

const SUITES: &[(&str, Suite)] = &[
    ("batch", summarize::batch),
    ("start", summarize::start),
    ("scale", summarize::scale),
    ("query", summarize::query),
    ("read", read::files),
    ("tables", read::tables),
    ("parse", syntax::parse),
    ("syntax", syntax::methods),
    ("abstractive", abstractive::articles),
    ("abstractive-long", abstractive::long),
    ("rouge", score::rouge),
    ("bleu", score::bleu),
    ("long-rouge", score::long),
    ("server", server::load),
    ("training", training::steps),
    ("python", python::all),
    ("methods", fronts::methods),
    ("readers", fronts::readers),
    ("metrics", fronts::metrics),
    ("pretrained", fronts::pretrained),
];

#[derive(Parser)]
struct Args {
    /// The data folder, laid out as docs/data.md describes
    data: PathBuf,
    /// The suites to run [default: all]
    #[arg(value_parser = SUITES.iter().map(|suite| suite.0).collect::<Vec<_>>())]
    suites: Vec<String>,
    /// Put their figures into docs/speed.md and its chart
    #[arg(long)]
    write: bool,
}

fn main() -> Result<ExitCode> {
    let (args, mut status) = (Args::parse(), ExitCode::SUCCESS);
    for (name, suite) in SUITES {
        if args.suites.is_empty() || args.suites.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            let bench = Bench::new(args.data.clone())?;
            // One missing peer should not cost the other suites their run.
            match suite(&bench) {
                Ok(()) if args.write => page::update(name, &bench.figures.borrow())?,
                Ok(()) => {}
                Err(error) => {
                    eprintln!("error: suite `{name}`: {error}");
                    status = ExitCode::FAILURE;
                }
            }
        }
    }
    Ok(status)
}
