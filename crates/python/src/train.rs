//! Training a ranker, and the model that comes of it.

use std::path::PathBuf;
use std::sync::Arc;

use gistmill::Diagnostic;
use gistmill::parallel::thread_count;
use gistmill::read::rows::Rows;
use gistmill::score::Tally;
use gistmill::train::{Examples, Training};
use gistmill::{Error, OutputFile, fields, model};
use pyo3::prelude::*;

use crate::calls::{Stop, detached, keywords};
use crate::errors::{ModelError, raise};
use crate::read::record;

#[pyclass(frozen, module = "gistmill._native")]
pub struct Model(pub Arc<model::Model>);

#[pymethods]
impl Model {
    #[new]
    fn new(bytes: &[u8]) -> PyResult<Self> {
        let model = model::Model::from_bytes(bytes)
            .map_err(|error| ModelError::new_err(error.to_string()))?;
        Ok(Self(Arc::new(model)))
    }

    fn __getnewargs__(&self) -> (Vec<u8>,) {
        (self.0.to_bytes(),)
    }

    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        Ok(Self(Arc::new(model::load(&path).map_err(raise)?)))
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        OutputFile::new(&path).and_then(|file| file.write(&self.0.to_bytes())).map_err(raise)
    }

    fn method(&self) -> &str {
        self.0.learner().name()
    }

    fn features(&self) -> Vec<&str> {
        self.0.features().iter().map(|feature| feature.name).collect()
    }
}

/// A data set: a table, or rows as JSON.
#[derive(FromPyObject)]
pub enum Data {
    Table(PathBuf),
    Rows(Vec<String>),
}

impl Data {
    /// Gives its rows to `add`, and passes on the notice of those that were of no use.
    pub fn give(
        self,
        stop: &Stop,
        add: impl FnOnce(Examples) -> Result<Option<String>, Error>,
    ) -> Result<Option<String>, Error> {
        match self {
            Self::Rows(rows) => {
                add(&mut stop.until(rows).zip(1..).map(|(row, line)| Ok((line, record(&row)))))
            }
            Self::Table(path) => {
                let rows = stop.until(Rows::open(&path, Default::default())?);
                let notice = add(&mut rows.map(|row| Ok(row.map(|row| (row.line, row.parse()))?)))?;
                Ok(notice.map(|notice| format!("{}: {notice}", path.display())))
            }
        }
    }
}

/// A comparison on held-out rows, as JSON and as a table.
pub fn report(tally: &Tally) -> Option<(String, String)> {
    let report = tally.report()?;
    let json = serde_json::json!(report.comparison_json(None));
    Some((json.to_string(), report.comparison_table(None).text()))
}

/// The model, its report as JSON and as a table, and notices of the rows that were of no use.
type Trained = (Model, Option<(String, String)>, Vec<String>);

/// `out` is only checked here, so that an interrupted call never writes it.
#[pyfunction]
pub fn train(
    py: Python,
    data: Vec<Data>,
    out: Option<PathBuf>,
    options: &str,
    threads: Option<usize>,
) -> PyResult<Trained> {
    let mut given = keywords(options)?;
    let options = fields::take(&mut given).map_err(raise)?;
    let mut training =
        Training::new(&options, &fields::parse(given).map_err(raise)?).map_err(raise)?;
    out.as_deref().map(OutputFile::new).transpose().map_err(raise)?;
    let work = move |stop: &Stop| {
        let (mut notices, threads) = (Vec::new(), thread_count(threads));
        for data in data {
            notices.extend(data.give(stop, |rows| training.add(rows, threads))?);
        }
        if stop.is_set() {
            return Err(Error::Model("the training was interrupted".into()));
        }
        let model = training.fit(&mut |_| {}).map_err(|error| match notices.first() {
            Some(notice) => Error::Model(error.message().noting(notice)),
            None => error,
        })?;
        let report = report(&training.compare(&model)?);
        Ok((Model(model), report, notices))
    };
    detached(py, usize::MAX, |stop| work(stop).map_err(raise))
}
