//! From the option `model` to the model that it names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use gistmill_learn::Model;
use gistmill_read::ErrorKind;

use crate::error::Error;

/// No model comes near this size, so no more of a wrong file is read.
const LARGEST: u64 = 64 << 20;

/// What a model's path or name stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// One of the endpoint's models.
    Served,
    /// A folder, or a name on the hub.
    Generator,
    /// The file of `gistmill train parser`.
    Parser,
    /// That of `gistmill train compressor`.
    Compressor,
    /// Any other file; [`load`] says what is wrong with one that is no ranker.
    Ranker,
}

impl Kind {
    /// The methods that use a compressor without the option `compress`.
    pub(crate) const COMPRESSING: [&str; 2] = ["compress", "headline"];

    /// The kind of this model, where there is or is not an endpoint to ask.
    pub fn of(model: &Path, has_endpoint: bool) -> Self {
        let owner = model.parent().filter(|owner| owner.iter().count() == 1 && model.is_relative());
        let is_name = owner.is_some_and(|owner| !owner.exists())
            && model.extension().is_none_or(|end| end != "model");
        if has_endpoint && !model.exists() {
            Self::Served
        } else if model.is_dir() || is_name {
            Self::Generator
        } else {
            crate::syntax::kind(model).unwrap_or(Self::Ranker)
        }
    }

    /// The method that it implies by its kind alone.
    pub fn method(self) -> Option<&'static str> {
        match self {
            Self::Served => Some("llm"),
            Self::Generator => Some("abstractive"),
            Self::Compressor => Some("compress"),
            Self::Parser | Self::Ranker => None,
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
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    let read = File::open(path).and_then(|file| file.take(LARGEST).read_to_end(&mut bytes));
    read.map_err(|error| ErrorKind::from(error).with_name(&name))?;
    from_bytes(&bytes).map_err(|error| Error::Model(format!("{name}: {error}")))
}
