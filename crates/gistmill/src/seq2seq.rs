//! Neural summarizers that were trained from scratch, by [`train::neural`](crate::train::neural).

use std::path::Path;

use gistmill_core::generate::Generator;
use gistmill_core::{Analysis, Diagnostic, Document, Language};
use gistmill_read::ErrorKind;
pub use gistmill_seq2seq::{
    Encoder, Kind, Model, Optimizer, Options, OutputWord, Pair, Preset, Progress, Settings,
    StopReason, Trace, Trainer, Validation, Word,
};

use crate::error::Error;

/// In a model's folder, the file that is all that it takes to summarize.
pub(crate) const MODEL_FILE: &str = "summarizer.safetensors";
/// The file that a run resumes from.
pub(crate) const STATE_FILE: &str = "training.safetensors";

/// Whether a run has written to this folder.
pub(crate) fn is_folder(path: &Path) -> bool {
    [MODEL_FILE, STATE_FILE].iter().any(|name| path.join(name).exists())
}

/// Reads the model in a folder.
pub fn load(folder: &Path) -> Result<Model, Error> {
    let path = folder.join(MODEL_FILE);
    if !path.exists() {
        let remedy = match is_folder(folder) {
            true => "its training has not reached a validation, so run that command again",
            false => {
                "give the folder written by `gistmill train abs`, `seq2seq` or `pointer-generator`"
            }
        };
        return Err(Error::model(format!(
            "{}: it has no {MODEL_FILE}; {remedy}",
            folder.display()
        )));
    }
    Model::from_bytes(&read(&path)?).map_err(|error| named(&path, error))
}

/// A model's summary of the start of some documents, with what it attended to and copied.
pub fn trace(
    model: &Model,
    documents: &[Document],
    language: Option<&str>,
) -> Result<Trace, Error> {
    let language =
        crate::options::language(language)?.unwrap_or_else(|| Language::detect(documents));
    let analysis = Analysis::new(documents, language);
    if analysis.is_empty() {
        return Err(gistmill_core::Error::NoWords.into());
    }
    model.check(language)?;
    Ok(model.trace(&content(&analysis), language)?)
}

/// The sentences as one text, without what was set aside.
pub(crate) fn content(analysis: &Analysis) -> String {
    Vec::from_iter((0..analysis.len()).map(|sentence| analysis.text(sentence))).join(" ")
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    Ok(std::fs::read(path)
        .map_err(|error| ErrorKind::from(error).with_name(&path.display().to_string()))?)
}

pub(crate) fn named(path: &Path, error: gistmill_seq2seq::Error) -> Error {
    Error::Model(error.message().about(path.display()))
}

impl From<gistmill_seq2seq::Error> for Error {
    fn from(error: gistmill_seq2seq::Error) -> Self {
        match error {
            gistmill_seq2seq::Error::Options(message) => Self::Options(message),
            other => Self::Model(other.message()),
        }
    }
}
