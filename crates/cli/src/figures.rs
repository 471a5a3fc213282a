//! What the scoring commands print.

use std::io::Write;

use gistmill::score::{Options, Report, TextTable};
use gistmill::{Diagnostic, Message, Style};
use serde::Serialize;

use crate::report::{self, Failure};

/// How many failed rows are named before the rest are only counted.
const MOST_NAMED: usize = 10;

#[derive(clap::Args)]
pub struct ReportFlags {
    /// Give each row's scores
    #[arg(long)]
    pub per_item: bool,
    /// Which value a comparison of systems shows, for the metrics that have it [default: the last]
    #[arg(long, value_name = "FIELD", value_parser = ["precision", "recall", "f1", "accuracy", "agreement", "kappa", "gain", "entailment", "wording"])]
    pub show: Option<String>,
    /// The draws for intervals and tests; 0 for none [default: 1000]
    #[arg(long, value_name = "N", help_heading = "Intervals and tests")]
    resamples: Option<usize>,
    /// The intervals' coverage [default: 0.95]
    #[arg(long, value_name = "SHARE", help_heading = "Intervals and tests")]
    confidence: Option<f64>,
    /// The seed of the draws
    #[arg(long, value_name = "N", default_value_t, help_heading = "Intervals and tests")]
    seed: u64,
}

/// The form of a table of figures.
#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Form {
    #[default]
    Text,
    Markdown,
    Json,
}

impl ReportFlags {
    pub fn apply(&self, options: Options) -> Options {
        Options {
            resamples: self.resamples,
            confidence: self.confidence,
            seed: self.seed,
            ..options
        }
    }

    /// The report in this form; `compared` for a row for each system.
    pub fn render(&self, report: &Report, form: Form, compared: bool) -> String {
        let (per_item, field) = (self.per_item, self.show.as_deref());
        let grid = || match (per_item, compared) {
            (true, _) => report.item_table(),
            (false, true) => report.comparison_table(field),
            (false, false) => report.table(),
        };
        let items = per_item.then_some(Style::Flag);
        if compared {
            form.render(report.comparison_json(items), grid)
        } else {
            form.render(report.json(items), grid)
        }
    }
}

impl Form {
    pub fn render(self, json: impl Serialize, grid: impl FnOnce() -> TextTable) -> String {
        match self {
            Self::Text => grid().text(),
            Self::Markdown => grid().markdown(),
            Self::Json => pretty_json(&json),
        }
    }
}

pub fn pretty_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("its keys are strings") + "\n"
}

/// Prints the figures if there are any, then says which of the rows failed.
pub fn print<'a>(
    text: Option<String>,
    failures: impl Iterator<Item = &'a Message>,
    rows: usize,
) -> Result<(), Failure> {
    std::io::stdout().write_all(text.as_deref().unwrap_or_default().as_bytes())?;
    let failures: Vec<_> = failures.collect();
    failures.iter().take(MOST_NAMED).for_each(|failure| report::error(failure.render(Style::Flag)));
    match failures.len() {
        0 if text.is_some() => Ok(()),
        0 => {
            Err(Failure::Input("there is no row to score; check the input and any sampling".into()))
        }
        failed => {
            Err(Failure::Input(format!("{failed} of {rows} rows failed, and are in no figure")))
        }
    }
}
