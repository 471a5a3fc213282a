//! The rows of a request: its `rows`, or the table that it uploads.

use std::io::Cursor;

use gistmill::fields::{self, Fields, Reading};
use gistmill::pipeline::{Diagnostic, Style};
use gistmill::read::rows::Record;
use serde_json::Value;

use crate::error::Refusal;
use crate::request::{Request, Upload};

/// An error here ends the table, while a bad row fails alone.
pub type Rows = Box<dyn Iterator<Item = Result<Row, Refusal>>>;

pub struct Row {
    /// Its place among the rows, from 1.
    number: usize,
    /// Its line, if it is of a table.
    line: Option<usize>,
    record: Result<Record, String>,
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
        take: fn(&mut Record) -> Result<T, String>,
    ) -> (Value, Result<T, String>) {
        let id = self.record.as_mut().ok().and_then(|record| record.take("id"));
        let taken = self.record.as_mut().map_err(|cause| cause.clone()).and_then(take);
        (id.unwrap_or(self.number.into()), taken)
    }

    /// The cause, after the row's place.
    pub fn blame(&self, cause: String) -> String {
        match self.line {
            Some(line) => format!("line {line}: {cause}"),
            None => format!("row {}: {cause}", self.number),
        }
    }
}

/// Removes the request's rows, if it has any.
pub fn take(request: &mut Request) -> Result<Option<Rows>, Refusal> {
    let mut table = fields::take::<Reading>(&mut request.fields)?.table()?;
    for column in request.take::<Vec<String>>("column")?.unwrap_or_default() {
        table.columns.push(column.parse().map_err(Refusal::options)?);
    }
    match (request.take::<Vec<Value>>("rows")?, request.uploads.pop(), request.uploads.is_empty()) {
        (None, None, _) => Ok(None),
        (Some(rows), None, _) if table.columns.is_empty() => {
            Ok(Some(Box::new((1..).zip(rows).map(|(number, row)| Ok(Row::listed(number, row))))))
        }
        (None, Some(Upload { name, bytes, .. }), true) => {
            let rows = table.read(&name, Cursor::new(bytes))?.map(|row| {
                Ok(row.map(|row| Row {
                    number: row.number,
                    line: Some(row.line),
                    record: row.parse().map_err(|error| error.render(Style::Flag)),
                })?)
            });
            Ok(Some(Box::new(rows)))
        }
        _ => Err(Refusal::input("give `rows`, or else one table with any `column` that it needs")),
    }
}
