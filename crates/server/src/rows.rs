//! The rows of a request: its `rows`, or the table that it uploads.

use std::io::Cursor;

use gistmill::Message;
use gistmill::fields::{self, Fields, ReadOptions};
use gistmill::read::rows::Record;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::ApiError;
use crate::request::{Request, Upload};

/// An error here ends the table, while a bad row fails alone.
pub type Rows = Box<dyn Iterator<Item = Result<Row, ApiError>>>;

/// `rows`, or one table as the body or in a form.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RowsFields {
    /// Rows with the fields that the command of this name reads. A bare string is a row's text.
    rows: Option<Vec<Value>>,
    /// The table's format: `jsonl`, `csv`, `tsv` or `parquet`.
    input_format: Option<String>,
    /// Its encoding; by default UTF-8.
    encoding: Option<String>,
    /// Its columns that stand for fields, as in `text=body`.
    column: Vec<String>,
}

pub struct Row {
    /// Its place among the rows, from 1.
    number: usize,
    /// Its line, if it is of a table.
    line: Option<usize>,
    record: Result<Record, Message>,
}

impl Row {
    /// A row of a JSON list. A bare string is its text.
    pub fn listed(number: usize, value: Value) -> Self {
        let record = match value {
            Value::Object(fields) => Ok(fields.into()),
            Value::String(_) => Ok(Fields::from_iter([("text".into(), value)]).into()),
            _ => Err("it is neither an object nor a text; make it one".into()),
        };
        Self { number, line: None, record }
    }

    /// Its id, and what `take` makes of its fields.
    pub fn open<T>(
        &mut self,
        take: fn(&mut Record) -> Result<T, Message>,
    ) -> (Value, Result<T, Message>) {
        let id = self.record.as_mut().ok().and_then(|record| record.take("id"));
        let taken = self.record.as_mut().map_err(|cause| cause.clone()).and_then(take);
        (id.unwrap_or(self.number.into()), taken)
    }

    /// The cause, after the row's place.
    pub fn locate(&self, cause: Message) -> Message {
        match self.line {
            Some(line) => cause.about(format!("line {line}")),
            None => cause.about(format!("row {}", self.number)),
        }
    }
}

/// Removes the request's rows, if it has any.
pub fn take(request: &mut Request) -> Result<Option<Rows>, ApiError> {
    let RowsFields { rows, input_format, encoding, column } = fields::take(&mut request.fields)?;
    let mut table = ReadOptions { input_format, encoding, ..ReadOptions::default() }.table()?;
    for column in column {
        table.columns.push(column.parse().map_err(ApiError::options)?);
    }
    match (rows, request.uploads.pop(), request.uploads.is_empty()) {
        (None, None, _) => Ok(None),
        (Some(rows), None, _) if table.columns.is_empty() => {
            Ok(Some(Box::new((1..).zip(rows).map(|(number, row)| Ok(Row::listed(number, row))))))
        }
        (None, Some(Upload { name, bytes, .. }), true) => {
            let rows = table.read(&name, Cursor::new(bytes))?.map(|row| {
                Ok(row.map(|row| Row {
                    number: row.number,
                    line: Some(row.line),
                    record: row.parse(),
                })?)
            });
            Ok(Some(Box::new(rows)))
        }
        _ => Err(ApiError::input("give `rows`, or else one table with any `column` that it needs")),
    }
}
