//! `gistmill correlate`: how well metrics agree with people's scores.

use std::path::PathBuf;

use gistmill::score::{Options, Scorer};

use crate::figures;
use crate::report::Failure;
use crate::scoring::{self, CommonFlags};
use crate::table;

#[derive(clap::Args)]
#[command(after_help = scoring::metrics_help())]
pub struct Args {
    /// A table whose rows have `id`, `system`, `summary`, `references` and people's scores; or
    /// `references` and `systems`, each with its `summary` and `scores`
    #[arg(value_name = "FILE", default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    common: CommonFlags,
}

pub fn run(Args { file, common }: Args) -> Result<(), Failure> {
    let scorer = Scorer::new(&Options { resamples: Some(0), ..common.options() })?;
    let progress = scoring::progress(&scorer, &file);
    let rows = common.table.open(&file, &progress)?;
    let agreement = scorer.agreement(&table::name(&file), rows, common.threads())?;
    progress.finish_and_clear();
    let text = (agreement.summaries > 0)
        .then(|| common.format.render(agreement.json(), || agreement.table()));
    figures::print(text, agreement.failures.iter(), agreement.rows)
}
