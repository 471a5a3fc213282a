//! What can be summarized: texts, files, rows, and lists of them.

use std::path::PathBuf;
use std::sync::Arc;

use crate::calls::to_json;
use gistmill::batch::Input;
use gistmill::fields::{self, ReadOptions};
use gistmill::read::limits::INPUT;
use gistmill::read::read_at_most;
use gistmill::read::rows::{Record, Row, Rows};
use gistmill::read::{ErrorKind, Reader, text, walk};
use gistmill::{Diagnostic, Message, Style};
use gistmill::{Document, Options, Summarizer, render};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyList, PyString, PyTuple};

use crate::calls::{detached, keywords};
use crate::errors::{InputError, ReadError, raise};

/// What errors and sources call a file that came as bytes.
const NAMELESS: &str = "the bytes";

/// An input, in a form that needs no GIL.
pub enum Source {
    Text(PyBackedStr),
    Bytes(PyBackedBytes),
    Path(PathBuf),
    Read(Arc<[Document]>, usize),
    /// A row of a batch, as JSON.
    Row(PyBackedStr),
    Several(Vec<Source>),
}

impl Source {
    /// From what `gistmill._sources.native` gives, where a row is a tuple of its JSON alone, and a
    /// document is a tuple of its file and its index there.
    pub fn new(value: &Bound<PyAny>) -> PyResult<Self> {
        if value.is_instance_of::<PyString>() {
            let cause = "the text has a lone surrogate, which is no character; decode its bytes with the right encoding";
            value.extract().map(Self::Text).map_err(|_| InputError::new_err(cause))
        } else if let Ok(list) = value.cast::<PyList>() {
            list.iter().map(|item| Self::new(&item)).collect::<PyResult<_>>().map(Self::Several)
        } else if let Ok(tuple) = value.cast::<PyTuple>() {
            match tuple.extract::<(PyRef<File>, usize)>() {
                Ok((file, index)) => Ok(Self::Read(file.documents.clone(), index)),
                Err(_) => Ok(Self::Row(tuple.get_item(0)?.extract()?)),
            }
        } else if let Ok(bytes) = value.extract() {
            Ok(Self::Bytes(bytes))
        } else if let Ok(path) = value.extract() {
            Ok(Self::Path(path))
        } else {
            let given = value.get_type().name()?;
            Err(PyTypeError::new_err(format!(
                "cannot summarize a {given}; give a str, a pathlib.Path, bytes or a list of them"
            )))
        }
    }

    /// Its bytes, or a great many for a folder.
    pub fn size(&self) -> usize {
        match self {
            Self::Text(text) | Self::Row(text) => text.len(),
            Self::Bytes(bytes) => bytes.len(),
            Self::Path(path) => match path.metadata() {
                Ok(file) if file.is_file() => usize::try_from(file.len()).unwrap_or(INPUT),
                _ => INPUT,
            },
            Self::Read(documents, index) => documents[*index].text().len(),
            Self::Several(sources) => sources.iter().map(Self::size).fold(0, usize::saturating_add),
        }
    }

    pub fn input(&self, reader: &Reader) -> PyResult<Input> {
        let documents = match self {
            Self::Row(_) if !reader.is_plain() => {
                let cause = "a row's texts are plain; for `input_format`, `pages` or `sections`, give the texts alone";
                return Err(InputError::new_err(cause));
            }
            Self::Row(json) => {
                return record(json)
                    .and_then(|mut row| Input::take(&mut row))
                    .map_err(|error| InputError::new_err(error.render(Style::Keyword)));
            }
            Self::Text(text) if reader.is_plain() => {
                vec![text::parse(&**text)]
            }
            Self::Text(text) => {
                let reader = Reader { encoding: Default::default(), ..reader.clone() };
                reader.read("the text", text.as_bytes()).map_err(raise)?
            }
            Self::Bytes(bytes) => reader.read(NAMELESS, &bytes[..]).map_err(raise)?,
            Self::Path(path) => {
                let read = |file| reader.read_path(file).map_err(raise);
                files(path.clone())?.into_iter().map(read).collect::<PyResult<Vec<_>>>()?.concat()
            }
            Self::Read(documents, index) => vec![documents[*index].clone()],
            Self::Several(sources) => {
                let mut documents = Vec::new();
                for source in sources {
                    documents.extend(source.input(reader)?.documents);
                }
                documents
            }
        };
        Ok(Input {
            documents,
            language: None,
            query: None,
            background: Vec::new(),
            tree: None,
            cancel: None,
        })
    }
}

/// A row's fields, from its JSON.
pub fn record(json: &str) -> Result<Record, Message> {
    let fields: serde_json::Result<fields::Fields> = serde_json::from_str(json);
    fields.map(Into::into).map_err(|error| {
        format!("it cannot be read as a row ({error}); give it texts that are valid Unicode").into()
    })
}

/// The documents in a folder, or else the path itself.
#[pyfunction]
pub fn files(path: PathBuf) -> PyResult<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path]);
    }
    let listing = walk(path);
    listing.errors.into_iter().next().map_or(Ok(listing.files), |error| Err(raise(error)))
}

/// The rows of a table, as JSON.
#[pyfunction]
pub fn rows(path: PathBuf) -> PyResult<Vec<String>> {
    let json = |row: Row| {
        let place = format!("{}: line {}", path.display(), row.line);
        let record = row
            .parse()
            .map_err(|cause| ReadError::new_err(cause.about(place).render(Style::Keyword)))?;
        Ok(to_json(record.cells()))
    };
    Rows::open(&path, Default::default())
        .map_err(raise)?
        .map(|row| json(row.map_err(raise)?))
        .collect()
}

/// A file that has been read. It keeps its bytes, from which it is read again when it is unpickled.
#[pyclass(frozen, module = "gistmill._native")]
pub struct File {
    origin: (PathBuf, Vec<u8>, String),
    documents: Arc<[Document]>,
}

#[pymethods]
impl File {
    #[new]
    fn new(
        py: Python,
        path: Option<PathBuf>,
        bytes: Option<PyBackedBytes>,
        options: String,
    ) -> PyResult<Self> {
        let reader = fields::parse::<ReadOptions>(keywords(&options)?)
            .and_then(|reading| reading.reader())
            .map_err(raise)?;
        detached(py, INPUT, move |_| {
            let path = path.unwrap_or(NAMELESS.into());
            let name = path.display().to_string();
            let load = || read_at_most(std::fs::File::open(&path)?, INPUT);
            let bytes = bytes
                .map_or_else(load, |bytes| Ok(bytes.to_vec()))
                .map_err(|kind: ErrorKind| raise(kind.with_name(&name)))?;
            let documents = reader.read(&name, &bytes[..]).map_err(raise)?.into();
            Ok(Self { origin: (path, bytes, options), documents })
        })
    }

    fn __getnewargs__(&self) -> (&PathBuf, &[u8], &str) {
        (&self.origin.0, &self.origin.1, &self.origin.2)
    }

    /// What `gistmill read --format json` gives.
    fn sentences(&self, py: Python, language: Option<String>, all: bool) -> PyResult<String> {
        let summarizer =
            Summarizer::new(&Options { language, ..Options::default() }).map_err(raise)?;
        let documents = self.documents.clone();
        detached(py, INPUT, move |_| {
            Ok(to_json(&render::sentences_json(&summarizer.sentences(&documents, all))))
        })
    }
}
