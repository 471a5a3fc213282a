//! A summary for each row of a table, or each file of a folder.

mod layout;

use std::path::PathBuf;

use gistmill_core::{Cancel, Corpus, Document, Language, Summary};
use gistmill_core::{Diagnostic, Style};
use gistmill_read::rows::{Record, Row};
use gistmill_read::{Reader, text};
pub use layout::Layout;
use serde_json::{Map, Value};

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
    /// From its `tree` or `edus`: its rhetorical tree.
    pub tree: Option<Value>,
    /// What the caller raises when it no longer waits for the summary.
    pub cancel: Option<Cancel>,
}

impl Input {
    /// Takes its fields from a row. A document is a string, or a list of the caller's own sentences.
    pub fn take(record: &mut Record) -> Result<Self, String> {
        let given = text_fields(record).map(|field| record.take(field?));
        let texts = match given {
            [Some(text), None, None]
            | [None, Some(text), None]
            | [None, None, Some(text @ Value::String(_))] => vec![text],
            [None, None, Some(Value::Array(texts))] => texts,
            [None, None, Some(_)] => return Err("`documents` must be a list of texts".into()),
            [None, None, None] => {
                check_has_text(record)?;
                return Err("its text is empty; fill it in, or remove the row".into());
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
        let tree = record.take("tree").or_else(|| record.take("edus"));
        Ok(Self {
            documents,
            language,
            query: record.take_text("query")?,
            background,
            tree,
            cancel: None,
        })
    }

    /// Its summary.
    pub fn summarize(&self, summarizer: &Summarizer) -> Result<Summary, crate::Error> {
        let known = (!self.background.is_empty()).then(|| Corpus::new(self.background.clone()));
        let own = Particulars {
            language: self.language,
            query: self.query.as_deref(),
            known: known.as_ref(),
            tree: self.tree.as_ref(),
            cancel: self.cancel.as_ref(),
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

/// The fields that hold what is summarized.
const TEXT_FIELDS: [&str; 3] = ["text", "sentences", "documents"];
/// The fields that an output row may have after its id and its kept columns.
const OUTPUT_FIELDS: [&str; 7] =
    ["summary", "warnings", "error", "passages", "sources", "language", "method"];

/// One thing to summarize.
#[derive(Debug)]
pub enum Item {
    /// A row of a table.
    Row(Row),
    /// A file, with its id.
    File(PathBuf, String),
}

impl Item {
    /// The id that its [`Outcome`] would have.
    pub fn into_id(self) -> Value {
        match self {
            Self::Row(row) => {
                let number = row.number;
                row.parse().ok().and_then(|mut record| record.take("id")).unwrap_or(number.into())
            }
            Self::File(_, id) => id.into(),
        }
    }
}

/// What became of one item.
#[derive(Debug)]
pub struct Outcome {
    /// A row's `id`, or else its number; a file's path within its folder.
    pub id: Value,
    /// The row's other columns, if they were asked for.
    pub kept: Map<String, Value>,
    /// Its summary and the documents that the summary indexes, or an error that names its line or file.
    pub result: Result<(Summary, Vec<Document>), String>,
}

/// How to summarize items. Use [`map_in_order`](crate::parallel::map_in_order) to run it over many.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// What makes the summaries.
    pub summarizer: &'a Summarizer,
    /// What reads the files.
    pub reader: &'a Reader,
    /// Whether an outcome keeps its row's columns, but for the id and the text.
    pub keep: bool,
}

impl Batch<'_> {
    /// Summarizes one item.
    pub fn summarize(&self, item: Item) -> Outcome {
        match item {
            Item::Row(row) => self.summarize_row(row),
            Item::File(path, id) => {
                let read =
                    self.reader.read_path(path).map_err(|error| error.kind.render(Style::Flag));
                let result = read.and_then(|documents| {
                    let summary =
                        self.summarizer.summarize(&documents).map_err(|error| error.to_string())?;
                    Ok((summary, documents))
                });
                let result = result.map_err(|cause| format!("{id}: {cause}"));
                Outcome { id: id.into(), kept: Map::new(), result }
            }
        }
    }

    fn summarize_row(&self, row: Row) -> Outcome {
        let (line, mut id, mut kept) = (row.line, Value::from(row.number), Map::new());
        let result =
            row.parse().map_err(|error| error.render(Style::Flag)).and_then(|mut record| {
                if self.keep {
                    let cell = |(name, value): (&String, &Value)| {
                        Some((kept_name(&record, name)?, value.clone()))
                    };
                    kept = record.cells().iter().filter_map(cell).collect();
                }
                id = record.take("id").unwrap_or(id.take());
                let input = Input::take(&mut record)?;
                let summary =
                    input.summarize(self.summarizer).map_err(|error| error.to_string())?;
                Ok((summary, input.documents))
            });
        Outcome { id, kept, result: result.map_err(|cause| format!("line {line}: {cause}")) }
    }
}

/// The fields that a row's text is looked for in: the ones whose columns were named, or else all.
fn text_fields(record: &Record) -> [Option<&'static str>; 3] {
    let any_named = TEXT_FIELDS.iter().any(|field| record.is_named(field));
    TEXT_FIELDS.map(|field| (!any_named || record.is_named(field)).then_some(field))
}

/// Checks that a row, or a table's header as a row of nulls, has a column for the text.
pub fn check_has_text(record: &Record) -> Result<(), String> {
    if TEXT_FIELDS.iter().any(|field| record.has(field)) {
        return Ok(());
    }
    let names: Vec<_> = record.names().take(12).collect();
    Err(format!(
        "it has no `text`, `sentences` or `documents`; name the column with --column text=NAME (it has: {})",
        names.join(", ")
    ))
}

/// What the output calls a column that it keeps. One with the name of an output field is prefixed.
pub fn kept_name(record: &Record, name: &str) -> Option<String> {
    let mut used = text_fields(record).into_iter().flatten().chain(["id"]);
    let clashes = OUTPUT_FIELDS.iter().chain(&["id"]).any(|field| field.eq_ignore_ascii_case(name));
    let name_out = if clashes { format!("input_{name}") } else { name.into() };
    (!used.any(|field| record.stands_for(name, field))).then_some(name_out)
}

impl Outcome {
    /// Its output row: `id`, the kept columns, and `summary` or `error`. `detailed` adds the fields of
    /// [`render::json`](crate::render::json).
    pub fn to_json(&self, detailed: bool) -> Value {
        let mut row = Map::from_iter([("id".to_owned(), self.id.clone())]);
        row.extend(self.kept.clone());
        match &self.result {
            Ok((summary, documents)) if detailed => {
                row.extend(crate::render::json(summary, documents))
            }
            Ok((summary, documents)) => {
                row.insert("summary".into(), summary.to_string().into());
                let warnings = crate::render::warnings(summary, documents);
                if !warnings.is_empty() {
                    row.insert("warnings".into(), warnings.into());
                }
            }
            Err(error) => drop(row.insert("error".into(), error.as_str().into())),
        }
        row.into()
    }
}
