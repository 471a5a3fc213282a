//! Options from named values, such as Python's keywords or the fields of a request.
//!
//! The names are those of the options' own struct, so a field that is added there needs no code here.

use std::str::FromStr;

use gistmill_core::Message;
use gistmill_read::Reader;
use gistmill_read::rows::Record;
use schemars::JsonSchema;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use crate::error::Error;

/// Values by name. A null stands for the default.
pub type Fields = Map<String, Value>;

/// A struct of options.
pub trait Named: Default + Serialize + DeserializeOwned {}
impl<T: Default + Serialize + DeserializeOwned> Named for T {}

/// The names of a struct's options.
pub fn names<T: Named>() -> Vec<String> {
    match serde_json::to_value(T::default()) {
        Ok(Value::Object(defaults)) => defaults.into_iter().map(|(name, _)| name).collect(),
        _ => Vec::new(),
    }
}

/// The options that these fields give. An error names the field at fault.
pub fn parse<T: Named>(mut fields: Fields) -> Result<T, Error> {
    fields.retain(|_, value| !value.is_null());
    T::deserialize(&fields).map_err(|whole| {
        let alone = |(name, value): (String, Value)| {
            let error = T::deserialize(Fields::from_iter([(name.clone(), value)])).err()?;
            let known = names::<T>();
            Some(match known.contains(&name) {
                true => Error::options(format!("option `{name}` is wrong: {}", plainly(&error))),
                false => Error::unknown("option", &name, known.iter().map(String::as_str)),
            })
        };
        fields.into_iter().find_map(alone).unwrap_or_else(|| Error::options(whole.to_string()))
    })
}

/// The same for those of the fields that are the struct's own, which it removes.
pub fn take<T: Named>(fields: &mut Fields) -> Result<T, Error> {
    parse(names::<T>().iter().filter_map(|name| fields.shift_remove_entry(name)).collect())
}

/// The error for a row that has no column for this field.
pub(crate) fn missing_column(record: &Record, wanted: &str, field: &str) -> Message {
    let names = Vec::from_iter(record.names().take(12)).join(", ");
    Message::new(format!("it has no {wanted} (it has: {names}); name the column"))
        .set("column", format!("{field}=NAME"))
}

/// serde's message, without Rust's names for types.
fn plainly(error: &serde_json::Error) -> String {
    let types = [
        ("usize", "a whole number that is not negative"),
        ("u64", "a whole number that is not negative"),
        ("f64", "a number"),
        ("a sequence", "a list"),
    ];
    types.iter().fold(error.to_string(), |message, (rust, plain)| {
        message.replace(&format!("expected {rust}"), &format!("expected {plain}"))
    })
}

/// How to read files.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// Their format; by default the one that each one's name or first bytes suggest.
    pub input_format: Option<String>,
    /// Their encoding, where they have no byte-order mark; by default UTF-8.
    pub encoding: Option<String>,
    /// Only these pages or slides, as in `1-3,7,10-`.
    #[serde(deserialize_with = "pages")]
    pub pages: Option<String>,
    /// Only the sections under these headings.
    #[serde(deserialize_with = "sections")]
    pub sections: Vec<String>,
}

/// Pages as text, or the number of one.
fn pages<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    match Value::deserialize(from)? {
        Value::Number(page) => Ok(Some(page.to_string())),
        other => Deserialize::deserialize(other).map_err(D::Error::custom),
    }
}

/// A list of headings, or one.
fn sections<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    match Value::deserialize(from)? {
        Value::String(heading) => Ok(vec![heading]),
        other => Deserialize::deserialize(other).map_err(D::Error::custom),
    }
}

impl ReadOptions {
    /// Checks the options.
    pub fn reader(&self) -> Result<Reader, Error> {
        Ok(Reader {
            format: parsed(&self.input_format)?,
            encoding: parsed(&self.encoding)?.unwrap_or_default(),
            pages: parsed(&self.pages)?,
            sections: self.sections.clone(),
            progress: None,
        })
    }

    /// Checks the options, for a table.
    pub fn table(&self) -> Result<gistmill_read::rows::Table, Error> {
        Ok(gistmill_read::rows::Table {
            format: parsed(&self.input_format)?,
            encoding: parsed(&self.encoding)?.unwrap_or_default(),
            columns: Vec::new(),
        })
    }
}

fn parsed<T: FromStr<Err = String>>(text: &Option<String>) -> Result<Option<T>, Error> {
    text.as_deref().map(str::parse).transpose().map_err(Error::options)
}
