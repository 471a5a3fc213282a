//! `gistmill methods`: every method and selector.

use std::io::Write;

use gistmill::methods::CatalogEntry;
use serde_json::Value;

use super::Listing;
use crate::figures::pretty_json;
use crate::report::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// The form of the output
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Listing,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let table = gistmill::methods::describe();
    let list = |entries: &[CatalogEntry]| entries.iter().map(lines).collect::<String>();
    let text = match args.format {
        Listing::Text => format!(
            "Methods (--method)\n{}\nSelectors (--select)\n{}\nChange a parameter with --set NAME=VALUE.\n",
            list(&table.methods),
            list(&table.selectors)
        ),
        Listing::Json => pretty_json(&table),
    };
    Ok(write!(std::io::stdout(), "{text}")?)
}

fn lines(stage: &CatalogEntry) -> String {
    let shown = |value: &Value| match (value.as_str(), value.as_f64()) {
        (Some(text), _) => text.to_owned(),
        _ if value.is_null() => "(the model's)".into(),
        (_, Some(number)) => ((number * 1e4).round() / 1e4).to_string(),
        _ => value.to_string(),
    };
    let selector = stage.selector.map(|name| format!("--select {name}"));
    let parameters =
        stage.parameters.iter().map(|(name, value)| format!("{name}={}", shown(value)));
    let details = selector.into_iter().chain(parameters).collect::<Vec<_>>().join("  ");
    let details = if details.is_empty() { details } else { format!("{:19}{details}\n", "") };
    format!("  {:<16} {}\n{details}", stage.name, stage.about)
}
