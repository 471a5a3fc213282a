//! `gistmill summarize`: one summary of all the inputs.

use std::io::{IsTerminal, Write};

use gistmill::render;

use crate::flags::SummaryFlags;
use crate::inputs::Inputs;
use crate::report::{self, Failure};

#[derive(clap::Args)]
pub struct Args {
    /// The form of the output; text has bullets and sources only on a terminal
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Format,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    flags: SummaryFlags,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    #[value(alias = "md")]
    Markdown,
    Json,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let summarizer = args.flags.summarizer()?;
    args.inputs.with_documents(|documents| {
        let summary = summarizer.summarize(documents)?;
        summary.warnings.iter().for_each(report::warning);
        let mut out = std::io::stdout().lock();
        let styled = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let text = match args.format {
            Format::Text if out.is_terminal() => render::terminal(&summary, documents, styled),
            Format::Text => render::text(&summary),
            Format::Markdown => render::markdown(&summary, documents),
            Format::Json => {
                format!("{:#}\n", serde_json::Value::from(render::json(&summary, documents)))
            }
        };
        Ok(out.write_all(text.as_bytes())?)
    })
}
