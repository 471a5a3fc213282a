//! What a row asks to have scored.

use gistmill_core::{Diagnostic, Message};
use gistmill_read::rows::{Record, Row};
use schemars::JsonSchema;
use serde_json::Value;

use super::{Annotations, Item, Scorer, Scores};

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
    pub notes: Annotations,
}

/// The fields of a row to score. Those from `scus` on are people's material and answers.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "rows are read leniently, cell by cell, and this gives their schema")]
pub struct PairFields {
    summary: Option<String>,
    references: Option<Vec<String>>,
    documents: Option<Vec<String>>,
    /// The references' content units: each a text, or a `text` with a `weight`.
    scus: Option<Vec<Value>>,
    /// Whether the summary has each.
    scus_present: Option<Vec<Value>>,
    /// How many units it has that no reference does.
    scus_outside: Option<usize>,
    /// How many references the units come from.
    reference_count: Option<usize>,
    /// The topic that relevance is judged by.
    query: Option<String>,
    /// Whether the documents truly are about it.
    relevant: Option<bool>,
    /// A judge's decision from the summary, or a list of them.
    relevant_by_summary: Option<Value>,
    /// The same from the documents.
    relevant_by_document: Option<Value>,
    /// How long each decision from the summary took.
    seconds_by_summary: Option<Value>,
    /// The same from the documents.
    seconds_by_document: Option<Value>,
    /// Each has a `question`, its `choices` and the right `answer`.
    questions: Option<Vec<Value>>,
    /// For each question, a reader's answer from the summary, or a list of them.
    answers_by_summary: Option<Vec<Value>>,
    /// The same from the documents.
    answers_by_document: Option<Vec<Value>>,
    /// The same with nothing to read.
    answers_by_nothing: Option<Vec<Value>>,
}

impl Pair {
    /// Takes its fields from a row. A text is a string, or a list of its sentences.
    pub fn take(record: &mut Record) -> Result<Self, Message> {
        Ok(Self { summary: take_summary(record)?, ..Self::take_context(record)? })
    }

    /// Takes all but the summary.
    pub fn take_context(record: &mut Record) -> Result<Self, Message> {
        Ok(Self {
            summary: String::new(),
            references: take_references(record)?,
            documents: take_texts(record, &["documents", "text", "source"])?,
            notes: Annotations::of(record),
        })
    }

    /// Its scores, or why it has none.
    pub fn score<'a>(&self, scorer: &'a Scorer) -> Result<Scores<'a>, Message> {
        let [references, documents] = [&self.references, &self.documents]
            .map(|texts| Vec::from_iter(texts.iter().map(String::as_str)));
        let study = scorer.study(&self.notes)?;
        let item =
            Item::new(&self.summary, &references).with_documents(&documents).with_study(&study);
        scorer.score(&item).map_err(|error| error.message())
    }
}

/// A null or an empty cell is an empty summary; only a row without the field is at fault.
pub(crate) fn take_summary(record: &mut Record) -> Result<String, Message> {
    match record.take("summary") {
        Some(value) => text(value, "summary"),
        None if record.has("summary") => Ok(String::new()),
        None => Err(crate::fields::missing_column(record, "`summary`", "summary")),
    }
}

pub(crate) fn take_references(record: &mut Record) -> Result<Vec<String>, Message> {
    take_texts(record, &["references", "reference"])
}

fn take_texts(record: &mut Record, names: &[&str]) -> Result<Vec<String>, Message> {
    match names.iter().find_map(|name| record.take(name)) {
        Some(Value::Array(texts)) => texts.into_iter().map(|value| text(value, names[0])).collect(),
        one => one.into_iter().map(|value| text(value, names[0])).collect(),
    }
}

fn text(value: Value, field: &str) -> Result<String, Message> {
    let wrong = || {
        format!("a text in `{field}` must be a string, or a list of sentences that are strings")
            .into()
    };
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
pub(crate) fn identify(row: Row) -> Result<(Value, Record), Message> {
    let number = row.number;
    row.parse().map(|mut record| (record.take("id").unwrap_or(number.into()), record))
}

/// An id as text, so that 7 in JSON is "7" in CSV.
pub(crate) fn key(id: &Value) -> String {
    id.as_str().map_or_else(|| id.to_string(), String::from)
}
