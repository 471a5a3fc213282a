//! The rows of a batch's output, as JSON Lines or for a spreadsheet.

use std::io::BufRead;

use gistmill_core::Style;
use serde_json::Value;

use super::Outcome;

/// How output rows are written. Each opens with its id, by which a run that resumes knows it.
#[derive(Debug, Clone)]
pub enum Layout {
    /// A JSON object a line; `detailed` adds the fields of [`render::json`](crate::render::json).
    JsonLines {
        /// Whether a row has its passages and their offsets.
        detailed: bool,
    },
    /// CSV or TSV.
    Delimited {
        /// What stands between cells.
        separator: char,
        /// The names of the kept columns, which stand between `id` and `summary`.
        kept: Vec<String>,
    },
}

impl Layout {
    /// What stands above the first row.
    pub fn header(&self) -> String {
        let Self::Delimited { separator, kept } = self else { return String::new() };
        line(columns(kept).map(Value::from), *separator)
    }

    /// A row, with its line end.
    pub fn row(&self, outcome: &Outcome) -> String {
        match self {
            Self::JsonLines { detailed } => format!(
                "{}\n",
                serde_json::to_string(&outcome.to_json(*detailed, Style::Flag)).unwrap_or_default()
            ),
            Self::Delimited { separator, kept } => {
                let mut row = serde_json::json!(outcome.to_json(false, Style::Flag));
                if let Some(Value::Array(warnings)) = row.get("warnings") {
                    row["warnings"] = warnings
                        .iter()
                        .filter_map(Value::as_str)
                        .collect::<Vec<_>>()
                        .join("; ")
                        .into();
                }
                line(columns(kept).map(|name| row[name].take()), *separator)
            }
        }
    }

    /// The next whole row of earlier output. One that was cut short is none.
    pub fn read_row(&self, output: &mut impl BufRead) -> std::io::Result<Option<Vec<u8>>> {
        let (mut row, mut quotes) = (Vec::new(), 0);
        loop {
            let start = row.len();
            if output.read_until(b'\n', &mut row)? == 0 || !row.ends_with(b"\n") {
                return Ok(None);
            }
            quotes += row[start..].iter().filter(|&&byte| byte == b'"').count();
            if matches!(self, Self::JsonLines { .. }) || quotes % 2 == 0 {
                return Ok(Some(row));
            }
        }
    }

    /// Whether a written row has this id.
    pub fn has_id(&self, row: &[u8], id: &Value) -> bool {
        let opening = match self {
            Self::JsonLines { .. } => format!("{{\"id\":{id},"),
            Self::Delimited { separator, .. } => {
                format!("{}{separator}", cell(id.clone(), *separator))
            }
        };
        row.starts_with(opening.as_bytes())
    }

    /// Whether a written row holds an error.
    pub fn is_failure(&self, row: &[u8]) -> bool {
        match self {
            Self::JsonLines { .. } => {
                serde_json::from_slice::<Value>(row).is_ok_and(|row| row.get("error").is_some())
            }
            Self::Delimited { separator, .. } => !row.ends_with(&[*separator as u8, b'\n']),
        }
    }
}

fn columns(kept: &[String]) -> impl Iterator<Item = &str> {
    ["id"]
        .into_iter()
        .chain(kept.iter().map(String::as_str))
        .chain(["summary", "warnings", "error"])
}

fn line(values: impl Iterator<Item = Value>, separator: char) -> String {
    values.map(|value| cell(value, separator)).collect::<Vec<_>>().join(&separator.to_string())
        + "\n"
}

fn cell(value: Value, separator: char) -> String {
    let mut text = match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        other => other.to_string(),
    };
    // A spreadsheet would run it as a formula.
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err() {
        text.insert(0, '\'');
    }
    if text.contains([separator, ';', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
