//! A summary for each row of a table.

use gistmill_core::{Corpus, Document, Language, Summary};
use gistmill_read::rows::{Record, Row};
use gistmill_read::text;
use serde_json::Value;

use crate::options;
use crate::summarizer::{Particulars, Summarizer};

/// What a row asks to have summarized.
#[derive(Debug, Clone)]
pub struct Input {
    /// From its `text`, `sentences` or `documents`, with its `title`.
    pub documents: Vec<Document>,
    /// From its `language`.
    pub language: Option<Language>,
    /// From its `query`.
    pub query: Option<String>,
    /// From its `background`: what the reader knows.
    pub background: Vec<Document>,
}

impl Input {
    /// Takes its fields from a row. A document is a string, or a list of the caller's own sentences.
    pub fn take(record: &mut Record) -> Result<Self, String> {
        let given = ["text", "sentences", "documents"].map(|name| record.take(name));
        let texts = match given {
            [Some(text), None, None]
            | [None, Some(text), None]
            | [None, None, Some(text @ Value::String(_))] => vec![text],
            [None, None, Some(Value::Array(texts))] => texts,
            [None, None, Some(_)] => return Err("`documents` must be a list of texts".into()),
            [None, None, None] => {
                let names: Vec<_> = record.names().take(12).collect();
                return Err(format!(
                    "it has no `text`, `sentences` or `documents`; put the text in one of them (its fields: {})",
                    names.join(", ")
                ));
            }
            _ => {
                return Err(
                    "it has more than one of `text`, `sentences` and `documents`; keep one".into(),
                );
            }
        };
        let mut documents = texts.into_iter().map(document).collect::<Result<Vec<_>, _>>()?;
        let title = record.take_text("title")?;
        if let Some(first) = documents.first_mut() {
            first.title = title;
        }
        let language = options::language(record.take_text("language")?.as_deref());
        let language = language.map_err(|error| error.to_string())?;
        let background = match record.take("background") {
            Some(Value::Array(texts)) => texts,
            text => text.into_iter().collect(),
        };
        let background = background.into_iter().map(document).collect::<Result<_, _>>()?;
        Ok(Self { documents, language, query: record.take_text("query")?, background })
    }

    /// Its summary.
    pub fn summarize(&self, summarizer: &Summarizer) -> Result<Summary, crate::Error> {
        let known = (!self.background.is_empty()).then(|| Corpus::new(self.background.clone()));
        let own = Particulars {
            language: self.language,
            query: self.query.as_deref(),
            known: known.as_ref(),
        };
        summarizer.summarize_with(&self.documents, own)
    }
}

fn document(value: Value) -> Result<Document, String> {
    let wrong = || "a text must be a string, or a list of sentences that are strings".to_owned();
    match value {
        Value::String(text) => Ok(text::parse(text)),
        Value::Array(units) => {
            let sentences: Option<Vec<_>> = units.iter().map(Value::as_str).collect();
            sentences.map(Document::from_sentences).ok_or_else(wrong)
        }
        _ => Err(wrong()),
    }
}

/// What became of one row.
#[derive(Debug)]
pub struct Outcome {
    /// The row's `id`, or else its line number.
    pub id: Value,
    /// Its summary and the documents that the summary indexes, or an error that names its line.
    pub result: Result<(Summary, Vec<Document>), String>,
}

/// Summarizes one row. Use [`map_in_order`](crate::parallel::map_in_order) to run it over a table.
pub fn summarize_row(summarizer: &Summarizer, row: Row) -> Outcome {
    let line = row.line;
    let mut id = Value::from(line);
    let result = row.parse().and_then(|mut record| {
        id = record.take("id").unwrap_or(id.take());
        let input = Input::take(&mut record)?;
        let summary = input.summarize(summarizer).map_err(|error| error.to_string())?;
        Ok((summary, input.documents))
    });
    Outcome { id, result: result.map_err(|cause| format!("line {line}: {cause}")) }
}

impl Outcome {
    /// Its output row: `id` with `summary` or `error`. `detailed` adds the fields of
    /// [`render::json`](crate::render::json).
    pub fn to_json(&self, detailed: bool) -> Value {
        let mut row = serde_json::Map::from_iter([("id".to_owned(), self.id.clone())]);
        match &self.result {
            Ok((summary, documents)) if detailed => {
                row.extend(crate::render::json(summary, documents))
            }
            Ok((summary, _)) => {
                row.insert("summary".into(), summary.to_string().into());
                if !summary.warnings.is_empty() {
                    row.insert("warnings".into(), summary.warnings.clone().into());
                }
            }
            Err(error) => drop(row.insert("error".into(), error.as_str().into())),
        }
        row.into()
    }
}
