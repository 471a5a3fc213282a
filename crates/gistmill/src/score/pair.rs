//! What a row asks to have scored.

use gistmill_core::{Diagnostic, Style};
use gistmill_read::rows::{Record, Row};
use serde_json::Value;

use super::{Item, Notes, Scorer, Scores};

/// An [`Item`] that owns its texts.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pair {
    /// From its `summary`.
    pub summary: String,
    /// From its `references` or `reference`.
    pub references: Vec<String>,
    /// From its `documents`, `text` or `source`.
    pub documents: Vec<String>,
    /// From the fields that hold people's material and answers.
    pub notes: Notes,
}

impl Pair {
    /// Takes its fields from a row. A text is a string, or a list of its sentences.
    pub fn take(record: &mut Record) -> Result<Self, String> {
        Ok(Self { summary: take_summary(record)?, ..Self::take_context(record)? })
    }

    /// Takes all but the summary.
    pub fn take_context(record: &mut Record) -> Result<Self, String> {
        Ok(Self {
            summary: String::new(),
            references: take_references(record)?,
            documents: take_texts(record, &["documents", "text", "source"])?,
            notes: Notes::of(record),
        })
    }

    /// Its scores, or why it has none.
    pub fn score<'a>(&self, scorer: &'a Scorer) -> Result<Scores<'a>, String> {
        let [references, documents] = [&self.references, &self.documents]
            .map(|texts| Vec::from_iter(texts.iter().map(String::as_str)));
        let study = scorer.study(&self.notes)?;
        let item =
            Item::new(&self.summary, &references).with_documents(&documents).with_study(&study);
        scorer.score(&item).map_err(|error| error.to_string())
    }
}

/// A null or an empty cell is an empty summary; only a row without the field is at fault.
pub(crate) fn take_summary(record: &mut Record) -> Result<String, String> {
    match record.take("summary") {
        Some(value) => text(value, "summary"),
        None if record.has("summary") => Ok(String::new()),
        None => {
            let names: Vec<_> = record.names().take(12).collect();
            Err(format!(
                "it has no `summary`; name the column with --column summary=NAME (it has: {})",
                names.join(", ")
            ))
        }
    }
}

pub(crate) fn take_references(record: &mut Record) -> Result<Vec<String>, String> {
    take_texts(record, &["references", "reference"])
}

fn take_texts(record: &mut Record, names: &[&str]) -> Result<Vec<String>, String> {
    match names.iter().find_map(|name| record.take(name)) {
        Some(Value::Array(texts)) => texts.into_iter().map(|value| text(value, names[0])).collect(),
        one => one.into_iter().map(|value| text(value, names[0])).collect(),
    }
}

fn text(value: Value, field: &str) -> Result<String, String> {
    let wrong =
        || format!("a text in `{field}` must be a string, or a list of sentences that are strings");
    match value {
        Value::String(text) => Ok(text),
        Value::Number(number) => Ok(number.to_string()),
        Value::Array(units) => {
            let sentences: Option<Vec<_>> = units.iter().map(Value::as_str).collect();
            sentences.map(|sentences| sentences.join("\n")).ok_or_else(wrong)
        }
        _ => Err(wrong()),
    }
}

/// A row's fields with its `id`, or else its number, as `batch` names it.
pub(crate) fn identify(row: Row) -> Result<(Value, Record), String> {
    let number = row.number;
    row.parse()
        .map_err(|error| error.render(Style::Flag))
        .map(|mut record| (record.take("id").unwrap_or(number.into()), record))
}

/// An id as text, so that 7 in JSON is "7" in CSV.
pub(crate) fn key(id: &Value) -> String {
    id.as_str().map_or_else(|| id.to_string(), String::from)
}
