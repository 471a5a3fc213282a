//! From the option `model` to the model that it names.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub use gistmill_learn::Model;
use gistmill_read::ErrorKind;

use crate::error::Error;

/// No model comes near this size, so no more of a wrong file is read.
const LARGEST: u64 = 64 << 20;

/// What the option `model` names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ModelSource {
    /// One of the endpoint's models.
    Served(String),
    /// A generator's folder, or its name on the hub.
    Generator(PathBuf),
    /// The file of `gistmill train parser`.
    Parser(PathBuf),
    /// That of `gistmill train compressor`.
    Compressor(PathBuf),
    /// Any other file; [`load`] says what is wrong with one that is no ranker.
    Ranker(PathBuf),
}

impl ModelSource {
    /// What this path or name stands for, where there is or is not an endpoint to ask.
    pub fn parse(model: &Path, has_endpoint: bool) -> Self {
        let owner = model.parent().filter(|owner| owner.iter().count() == 1 && model.is_relative());
        let is_name = owner.is_some_and(|owner| !owner.exists())
            && model.extension().is_none_or(|end| end != "model");
        if has_endpoint && !model.exists() {
            return Self::Served(model.display().to_string());
        }
        if model.is_dir() || is_name {
            return Self::Generator(model.into());
        }
        // A pipe can be read only once. Whoever reads the whole file reports what is wrong with it.
        #[cfg(feature = "syntax")]
        match model.is_file().then(|| first_bytes(model, 32)) {
            Some(Ok(bytes)) if gistmill_syntax::Parser::opens(&bytes) => {
                return Self::Parser(model.into());
            }
            Some(Ok(bytes)) if gistmill_syntax::compress::Compressor::opens(&bytes) => {
                return Self::Compressor(model.into());
            }
            _ => {}
        }
        Self::Ranker(model.into())
    }

    /// The method that it implies.
    pub fn method(&self) -> Option<&'static str> {
        match self {
            Self::Served(_) => Some("llm"),
            Self::Generator(_) => Some("abstractive"),
            Self::Compressor(_) => Some("compress"),
            Self::Ranker(_) => Some("trained"),
            Self::Parser(_) => None,
        }
    }
}

/// Reads a ranker's model.
pub fn load(path: &Path) -> Result<Model, Error> {
    read(path, Model::from_bytes)
}

pub(crate) fn read<T, E: std::fmt::Display>(
    path: &Path,
    from_bytes: fn(&[u8]) -> Result<T, E>,
) -> Result<T, Error> {
    let name = path.display().to_string();
    let bytes =
        first_bytes(path, LARGEST).map_err(|error| ErrorKind::from(error).with_name(&name))?;
    from_bytes(&bytes).map_err(|error| Error::model(format!("{name}: {error}")))
}

fn first_bytes(path: &Path, most: u64) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
