//! `gistmill attention`: what a trained model attends to and copies.

use std::io::Write;
use std::path::PathBuf;

use gistmill::parallel::thread_count;
use gistmill::{render, seq2seq};

use crate::inputs::Inputs;
use crate::report::{self, Failure};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  gistmill attention --model headlines article.txt > view.html")]
pub struct Args {
    /// The folder that `gistmill train abs`, `seq2seq` or `pointer-generator` wrote
    #[arg(long, value_name = "DIR")]
    model: PathBuf,
    /// The input's language, as a code or name [default: detected]
    #[arg(short, long, value_name = "CODE")]
    language: Option<String>,
    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let model = seq2seq::load(&args.model)?;
    args.inputs.with_documents(thread_count(None), |documents| {
        documents.iter().flat_map(render::reading_warnings).for_each(report::warning);
        let trace = seq2seq::trace(&model, documents, args.language.as_deref())?;
        Ok(std::io::stdout().write_all(render::attention(&trace, &model.describe()).as_bytes())?)
    })
}
