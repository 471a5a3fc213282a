//! `gistmill summarize`: one summary of all the inputs, or one of each.

use std::io::{IsTerminal, Write};

use gistmill::{Document, Summarizer, Summary, render};
use serde::Serialize;

use crate::figures::pretty_json;
use crate::flags::SummaryFlags;
use crate::inputs::Inputs;
use crate::report::{self, Failure};

#[derive(clap::Args)]
pub struct Args {
    /// The form of the output; text has sources and lists only on a terminal, and html is a page with
    /// the summary beside its source
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Format,
    /// Summarize each file apart, under its name
    #[arg(long)]
    each: bool,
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
    Html,
}

#[derive(Serialize)]
struct NamedSummary<'a> {
    name: &'a str,
    #[serde(flatten)]
    summary: render::SummaryJson<'a>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    if args.each {
        return each(&args, &args.flags.summarizer()?);
    }
    let summarizer =
        args.flags.with_texts(Summarizer::deferred(args.flags.options().resolve()?)?)?;
    args.inputs.with_documents(args.flags.threads(), |documents| {
        let summary = summarizer.summarize(documents)?;
        render::warnings(&summary, documents).iter().for_each(report::warning);
        print(&rendered(args.format, &summary, documents))
    })
}

fn each(args: &Args, summarizer: &Summarizer) -> Result<(), Failure> {
    let summarize = |documents: Vec<Document>| {
        let name = documents[0].name.clone().unwrap_or_default();
        let summary = summarizer.summarize(&documents);
        Ok((summary.map_err(|error| Failure::of(&name, &error))?, documents, name))
    };
    // JSON and HTML are one whole, which is printed at the end.
    let (mut objects, mut pages, mut gap) = (Vec::new(), Vec::new(), "");
    let result = args.inputs.for_each(
        summarizer.concurrency(args.flags.threads()),
        summarize,
        |(summary, documents, name)| {
            documents.iter().flat_map(render::reading_warnings).for_each(report::warning);
            summary
                .warnings
                .iter()
                .for_each(|warning| report::warning(format!("{name}: {warning}")));
            let heading = match args.format {
                Format::Text => {
                    format!("==> {} <==\n", render::printable(&name).replace('\n', " "))
                }
                Format::Markdown => format!("# {}\n\n", render::escape_markdown(&name)),
                Format::Json => {
                    objects.push(serde_json::json!(NamedSummary {
                        name: &name,
                        summary: render::json(&summary, &documents)
                    }));
                    return Ok(());
                }
                Format::Html => {
                    pages.push((summary, documents));
                    return Ok(());
                }
            };
            let body = rendered(args.format, &summary, &documents);
            // A document's own title goes under its name.
            let deeper = if matches!(args.format, Format::Markdown) && body.starts_with('#') {
                "#"
            } else {
                ""
            };
            print(&format!("{}{heading}{deeper}{body}", std::mem::replace(&mut gap, "\n")))
        },
    );
    if !objects.is_empty() {
        print(&pretty_json(&objects))?;
    } else if !pages.is_empty() {
        let pages: Vec<_> =
            pages.iter().map(|(summary, documents)| (summary, &documents[..])).collect();
        print(&render::html_of_each(&pages))?;
    }
    result
}

fn rendered(format: Format, summary: &Summary, documents: &[Document]) -> String {
    let styled = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    match format {
        Format::Text if std::io::stdout().is_terminal() => {
            render::terminal(summary, documents, styled)
        }
        Format::Text => {
            if summary.method == "minutes" && summary.decisions.len() + summary.actions.len() > 0 {
                report::warning(
                    "piped text has no decisions or action items; give --format markdown",
                );
            }
            render::text(summary)
        }
        Format::Markdown => render::markdown(summary, documents),
        Format::Json => pretty_json(&render::json(summary, documents)),
        Format::Html => render::html(summary, documents),
    }
}

fn print(text: &str) -> Result<(), Failure> {
    Ok(std::io::stdout().lock().write_all(text.as_bytes())?)
}
