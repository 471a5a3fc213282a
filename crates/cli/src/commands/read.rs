//! `gistmill read`: the sentences that a summary is chosen from.

use std::io::{BufWriter, Write};

use gistmill::parallel::thread_count;
use gistmill::{Options, Summarizer, render};

use super::Listing;
use crate::figures::pretty_json;
use crate::inputs::Inputs;
use crate::report::{self, Failure};

#[derive(clap::Args)]
pub struct Args {
    /// Include what was set aside: headings, captions, bibliographies, signatures and the like
    #[arg(long)]
    all: bool,
    /// One sentence a line, or JSON with the extracted text and offsets into it
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Listing,
    /// The input's language, as a code or name [default: detected]
    #[arg(short, long, value_name = "CODE")]
    language: Option<String>,
    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let summarizer = Summarizer::new(&Options { language: args.language, ..Options::default() })?;
    args.inputs.with_documents(thread_count(None), |documents| {
        documents.iter().flat_map(render::reading_warnings).for_each(report::warning);
        let analysis = summarizer.sentences(documents, args.all);
        let mut out = BufWriter::new(std::io::stdout().lock());
        match args.format {
            Listing::Json => {
                out.write_all(pretty_json(&render::sentences_json(&analysis)).as_bytes())?
            }
            Listing::Text => {
                for sentence in 0..analysis.len() {
                    writeln!(out, "{}", render::printable(&analysis.line(sentence)))?;
                }
            }
        }
        Ok(out.flush()?)
    })
}
