//! The fields of one row.

use serde_json::{Map, Value};

/// A row's fields. Names match in any letter case, and a null is a missing field.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Record(Map<String, Value>);

impl From<Map<String, Value>> for Record {
    fn from(fields: Map<String, Value>) -> Self {
        Self(fields)
    }
}

impl Record {
    /// Removes a field's value and returns it.
    pub fn take(&mut self, name: &str) -> Option<Value> {
        let value = if self.0.contains_key(name) {
            self.0.get_mut(name)
        } else {
            self.0
                .iter_mut()
                .find(|(key, _)| key.trim().eq_ignore_ascii_case(name))
                .map(|(_, value)| value)
        };
        value.map(Value::take).filter(|value| !value.is_null())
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

    /// The names of its fields.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}
