//! Building a ranker or selector from named parameters.
//!
//! A stage's parameters are its serde fields and their defaults its `Default`, so adding one to the
//! struct adds it to every front end.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::Error;

/// A stage's struct.
pub(super) trait Parameters: Default + Serialize + DeserializeOwned + 'static {}
impl<T: Default + Serialize + DeserializeOwned + 'static> Parameters for T {}

type Build<T> = fn(&Map<String, Value>) -> serde_json::Result<Box<T>>;

/// A ranker or selector that can be asked for by name.
pub struct Stage<T: ?Sized> {
    /// Its name.
    pub name: &'static str,
    /// What it does, and when to choose it.
    pub about: &'static str,
    defaults: fn() -> serde_json::Result<Value>,
    build: Build<T>,
}

pub(super) fn parse<P: Parameters>(values: &Map<String, Value>) -> serde_json::Result<P> {
    P::deserialize(values)
}

impl<T: ?Sized> Stage<T> {
    pub(super) const fn new<P: Parameters>(
        name: &'static str,
        about: &'static str,
        build: Build<T>,
    ) -> Self {
        Self { name, about, defaults: || serde_json::to_value(P::default()), build }
    }

    /// Its parameters, with their default values.
    pub fn defaults(&self) -> Map<String, Value> {
        match (self.defaults)() {
            Ok(Value::Object(defaults)) => defaults,
            _ => Map::new(),
        }
    }

    /// The stage with those of the settings that are its own.
    pub(super) fn build(&self, settings: &BTreeMap<String, Value>) -> Result<Box<T>, Error> {
        let mut values = self.defaults();
        for (name, value) in settings {
            if let Some((_, slot)) =
                values.iter_mut().find(|(known, _)| super::is_named(known, name))
            {
                *slot = value.clone();
                // Building after each setting tells which one is wrong.
                (self.build)(&values).map_err(|error| {
                    Error::Options(format!("parameter `{name}` cannot be {value}: {error}"))
                })?;
            }
        }
        (self.build)(&values).map_err(|error| Error::Options(error.to_string()))
    }
}
