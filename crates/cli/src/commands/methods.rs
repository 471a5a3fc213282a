//! `gistmill methods`: every method and selector.

use std::io::Write;

use gistmill::methods::{METHODS, SELECTORS, Stage};
use serde_json::{Value, json};

use super::Listing;
use crate::report::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// The form of the output
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Listing,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let text = match args.format {
        Listing::Text => {
            let methods: String =
                METHODS.iter().map(|method| lines(&method.ranker, Some(method.selector))).collect();
            let selectors: String =
                SELECTORS.iter().map(|selector| lines(selector, None)).collect();
            format!(
                "Methods (--method)\n{methods}\nSelectors (--select)\n{selectors}\nChange a parameter with --set NAME=VALUE."
            )
        }
        Listing::Json => {
            let methods: Value = METHODS
                .iter()
                .map(|method| fields(&method.ranker, Some(method.selector)))
                .collect();
            let selectors: Value =
                SELECTORS.iter().map(|selector| fields(selector, None)).collect();
            format!("{:#}", json!({ "methods": methods, "selectors": selectors }))
        }
    };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

fn lines<T: ?Sized>(stage: &Stage<T>, selector: Option<&str>) -> String {
    let shown = |value: Value| match value {
        Value::String(text) => text,
        Value::Number(number) => {
            number.as_f64().map_or(0.0, |number| (number * 1e4).round() / 1e4).to_string()
        }
        other => other.to_string(),
    };
    let parameters =
        stage.defaults().into_iter().map(|(name, value)| format!("{name}={}", shown(value)));
    let details: Vec<_> =
        selector.map(|name| format!("--select {name}")).into_iter().chain(parameters).collect();
    let details = if details.is_empty() {
        String::new()
    } else {
        format!("{:19}{}\n", "", details.join("  "))
    };
    format!("  {:<16} {}\n{details}", stage.name, stage.about)
}

fn fields<T: ?Sized>(stage: &Stage<T>, selector: Option<&str>) -> Value {
    let mut fields =
        json!({ "name": stage.name, "about": stage.about, "parameters": stage.defaults() });
    if let Some(selector) = selector {
        fields["selector"] = selector.into();
    }
    fields
}
