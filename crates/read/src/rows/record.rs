//! The fields of one row.

use std::str::FromStr;
use std::sync::Arc;

use serde_json::{Map, Value};

/// A column that stands for a field, written `FIELD=NAME`. A bare `NAME` stands for `text`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Column {
    /// The field, such as `text` or `references`. One that is given several columns is their list.
    pub field: String,
    /// The column's name in the table.
    pub name: String,
}

impl FromStr for Column {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (field, name) = text.split_once('=').unwrap_or(("text", text));
        if field.trim().is_empty() || name.trim().is_empty() {
            return Err("write it as FIELD=NAME, as in text=body".into());
        }
        Ok(Self { field: field.trim().to_lowercase(), name: name.trim().into() })
    }
}

/// A row's fields. Names match in any letter case, and a null is a missing field.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Record {
    cells: Map<String, Value>,
    columns: Arc<[Column]>,
}

impl From<Map<String, Value>> for Record {
    fn from(cells: Map<String, Value>) -> Self {
        Self::new(cells, Arc::default())
    }
}

/// Whether two names of a column differ only in case, or in the white space around them.
pub(super) fn is_same(a: &str, b: &str) -> bool {
    let folded = |name| str::trim(name).chars().flat_map(char::to_lowercase);
    folded(a).eq(folded(b))
}

impl Record {
    pub(super) fn new(cells: Map<String, Value>, columns: Arc<[Column]>) -> Self {
        Self { cells, columns }
    }

    /// Removes a field.
    pub fn take(&mut self, field: &str) -> Option<Value> {
        let columns = self.columns.clone();
        let mut named = columns.iter().filter(|column| column.field == field);
        match (named.next(), named.clone().next()) {
            // A column that stands for another field is not this one.
            (None, _) if columns.iter().any(|column| is_same(&column.name, field)) => None,
            (None, _) => self.take_cell(field),
            (Some(only), None) => self.take_cell(&only.name),
            (Some(first), Some(_)) => Some(
                [first]
                    .into_iter()
                    .chain(named)
                    .filter_map(|column| self.take_cell(&column.name))
                    .collect(),
            ),
        }
    }

    fn take_cell(&mut self, name: &str) -> Option<Value> {
        let is_shared =
            self.columns.iter().filter(|column| is_same(&column.name, name)).count() > 1;
        let value = if self.cells.contains_key(name) {
            self.cells.get_mut(name)
        } else {
            self.cells.iter_mut().find(|(key, _)| is_same(key, name)).map(|(_, value)| value)
        };
        value
            .map(|value| if is_shared { value.clone() } else { value.take() })
            .filter(|value| !value.is_null())
    }

    /// Removes a field that must be text; a blank one is missing.
    pub fn take_text(&mut self, name: &str) -> Result<Option<String>, String> {
        match self.take(name) {
            Some(Value::String(text)) => Ok(Some(text).filter(|text| !text.trim().is_empty())),
            Some(Value::Number(number)) => Ok(Some(number.to_string())),
            Some(_) => Err(format!("`{name}` must be a string")),
            None => Ok(None),
        }
    }

    /// Whether the caller named a column for this field.
    pub fn is_named(&self, field: &str) -> bool {
        self.columns.iter().any(|column| column.field == field)
    }

    /// Whether it has a column for this field, be it empty.
    pub fn has(&self, field: &str) -> bool {
        self.names().any(|name| self.stands_for(name, field))
    }

    /// Whether the column of this name holds this field.
    pub fn stands_for(&self, name: &str, field: &str) -> bool {
        let mut named = self.columns.iter().filter(|column| column.field == field).peekable();
        if named.peek().is_none() {
            is_same(name, field)
        } else {
            named.any(|column| is_same(name, &column.name))
        }
    }

    /// The names of its columns.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.cells.keys().map(String::as_str)
    }

    /// Its columns, with what has not been taken from them.
    pub fn cells(&self) -> &Map<String, Value> {
        &self.cells
    }
}
