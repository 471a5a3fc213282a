//! Building a ranker, selector or composer from named parameters.
//!
//! A stage's parameters are its serde fields and their defaults its `Default`, so adding one to the
//! struct adds it to every front end.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::Error;

/// A stage's struct.
pub trait Parameters: Default + Serialize + DeserializeOwned + 'static {}
impl<T: Default + Serialize + DeserializeOwned + 'static> Parameters for T {}

type Build<T> = fn(&Map<String, Value>) -> serde_json::Result<T>;

/// Makes a `T` of parameters.
pub struct Stage<T> {
    defaults: fn() -> serde_json::Result<Value>,
    build: Build<T>,
}

impl<T> Stage<T> {
    pub const fn new<P: Parameters>(build: Build<T>) -> Self {
        Self { defaults: || serde_json::to_value(P::default()), build }
    }

    /// A stage with no parameters.
    #[cfg(feature = "syntax")]
    pub const fn fixed(build: Build<T>) -> Self {
        Self::new::<()>(build)
    }

    /// Its parameters, with their default values.
    pub fn defaults(&self) -> Map<String, Value> {
        match (self.defaults)() {
            Ok(Value::Object(defaults)) => defaults,
            _ => Map::new(),
        }
    }

    /// The stage with those of the settings that are its own.
    pub fn build(&self, settings: &BTreeMap<String, Value>) -> Result<T, Error> {
        let mut values = self.defaults();
        for (name, value) in settings {
            if let Some((_, slot)) = values.iter_mut().find(|(known, _)| is_named(known, name)) {
                *slot = value.clone();
                // Building after each setting tells which one is wrong.
                (self.build)(&values).map_err(|error| {
                    Error::options(format!("parameter `{name}` cannot be {value}: {error}"))
                })?;
            }
        }
        (self.build)(&values).map_err(|error| Error::options(error.to_string()))
    }
}

/// Names match in any letter case, with or without their hyphens.
pub fn is_named(known: &str, name: &str) -> bool {
    let letters = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
    letters(known) == letters(name)
}
