//! A summary for each row of a table, or each file of a folder.

mod layout;

use std::path::PathBuf;

use gistmill_core::{Cancel, Corpus, Document, Language, Summary};
use gistmill_core::{Diagnostic, Message, Style};
use gistmill_read::rows::{Record, Row};
use gistmill_read::{Reader, text};
pub use layout::Layout;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::cost::Cost;
use crate::plan::Plan;
use crate::render::{self, SummaryJson};
use crate::summarizer::{InputOptions, Summarizer};
use crate::{fields, options};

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

/// What to summarize: `text`, `documents`, or files in a form.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "rows are read leniently, cell by cell, and this gives their schema")]
pub struct InputFields {
    /// Plain text. Offsets index it unchanged, in code points.
    text: Option<String>,
    /// Several texts, for one summary. Each is a string, or a list of your own sentences.
    documents: Option<Vec<Value>>,
    /// The first document's title.
    title: Option<String>,
    /// Texts that the reader knows, in the same form.
    background: Option<Vec<Value>>,
}

impl Input {
    /// Takes its fields from a row. A document is a string, or a list of the caller's own sentences.
    pub fn take(record: &mut Record) -> Result<Self, Message> {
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
        let language = options::language(record.take_text("language")?.as_deref())?;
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

    /// The bytes of its texts.
    pub fn size(&self) -> usize {
        let documents = self.documents.iter().chain(&self.background);
        documents.map(|document| document.text().len()).sum::<usize>()
            + self.query.as_ref().map_or(0, String::len)
    }

    /// The cost of its summary.
    pub fn cost(&self, plan: &Plan) -> Cost {
        plan.cost(self.size(), self.query.as_deref())
    }

    /// Its summary.
    pub fn summarize(&self, summarizer: &Summarizer) -> Result<Summary, crate::Error> {
        let known = (!self.background.is_empty()).then(|| Corpus::new(self.background.clone()));
        let own = InputOptions {
            language: self.language,
            query: self.query.as_deref(),
            known: known.as_ref(),
            tree: self.tree.as_ref(),
            cancel: self.cancel.as_ref(),
        };
        summarizer.summarize_with(&self.documents, own)
    }
}

fn document(value: Value) -> Result<Document, Message> {
    let wrong = || "a text must be a string, or a list of sentences that are strings".into();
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
const OUTPUT_FIELDS: [&str; 8] =
    ["summary", "warnings", "error", "passages", "sources", "language", "genre", "method"];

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
    pub result: Result<(Summary, Vec<Document>), Message>,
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
                let read = self.reader.read_path(path).map_err(|error| error.kind.message());
                let result = read.and_then(|documents| {
                    let summary = self.summarizer.summarize(&documents)?;
                    Ok((summary, documents))
                });
                let result = result.map_err(|cause| cause.about(&id));
                Outcome { id: id.into(), kept: Map::new(), result }
            }
        }
    }

    fn summarize_row(&self, row: Row) -> Outcome {
        let (line, mut id, mut kept) = (row.line, Value::from(row.number), Map::new());
        let result = row.parse().and_then(|mut record| {
            if self.keep {
                let cell = |(name, value): (&String, &Value)| {
                    Some((kept_name(&record, name)?, value.clone()))
                };
                kept = record.cells().iter().filter_map(cell).collect();
            }
            id = record.take("id").unwrap_or(id.take());
            let input = Input::take(&mut record)?;
            let summary = input.summarize(self.summarizer)?;
            Ok((summary, input.documents))
        });
        Outcome { id, kept, result: result.map_err(|cause| cause.about(format!("line {line}"))) }
    }
}

/// The fields that a row's text is looked for in: the ones whose columns were named, or else all.
fn text_fields(record: &Record) -> [Option<&'static str>; 3] {
    let any_named = TEXT_FIELDS.iter().any(|field| record.is_named(field));
    TEXT_FIELDS.map(|field| (!any_named || record.is_named(field)).then_some(field))
}

/// Checks that a row, or a table's header as a row of nulls, has a column for the text.
pub fn check_has_text(record: &Record) -> Result<(), Message> {
    if TEXT_FIELDS.iter().any(|field| record.has(field)) {
        return Ok(());
    }
    Err(fields::missing_column(record, "`text`, `sentences` or `documents`", "text"))
}

/// What the output calls a column that it keeps. One with the name of an output field is prefixed.
pub fn kept_name(record: &Record, name: &str) -> Option<String> {
    let mut used = text_fields(record).into_iter().flatten().chain(["id"]);
    let clashes = OUTPUT_FIELDS.iter().chain(&["id"]).any(|field| field.eq_ignore_ascii_case(name));
    let name_out = if clashes { format!("input_{name}") } else { name.into() };
    (!used.any(|field| record.stands_for(name, field))).then_some(name_out)
}

/// An output row.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Row")]
pub struct RowJson<'a> {
    /// The row's own, or its number from 1.
    id: &'a Value,
    #[serde(flatten)]
    kept: &'a Map<String, Value>,
    #[serde(flatten)]
    result: RowResult<'a>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum RowResult<'a> {
    Detailed(SummaryJson<'a>),
    Text {
        summary: String,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        warnings: Vec<String>,
    },
    Failed {
        /// Why the row has no summary.
        error: String,
    },
}

impl Outcome {
    /// Its output row: `id`, the kept columns, and `summary` or else `error`, in this style. `detailed` adds
    /// the fields of [`render::json`].
    pub fn to_json(&self, detailed: bool, style: Style) -> RowJson<'_> {
        let result = match &self.result {
            Ok((summary, documents)) if detailed => {
                RowResult::Detailed(render::json(summary, documents))
            }
            Ok((summary, documents)) => RowResult::Text {
                summary: summary.to_string(),
                warnings: render::warnings(summary, documents),
            },
            Err(error) => RowResult::Failed { error: error.render(style) },
        };
        RowJson { id: &self.id, kept: &self.kept, result }
    }
}
