//! Scores, with their intervals.

use std::sync::Arc;

use gistmill::parallel::thread_count;
use gistmill::score::Pair;
use gistmill::{fields, score};
use pyo3::prelude::*;

use crate::calls::{detached, keywords};
use crate::errors::raise;

#[pyclass(frozen, module = "gistmill._native")]
pub struct Scorer(Arc<score::Scorer>);

#[pymethods]
impl Scorer {
    #[new]
    fn new(py: Python, options: &str) -> PyResult<Self> {
        let options = fields::parse(keywords(options)?).map_err(raise)?;
        Ok(Self(Arc::new(py.detach(|| score::Scorer::new(&options)).map_err(raise)?)))
    }

    /// Each value's metric and field.
    fn columns(&self) -> Vec<(&str, &str)> {
        self.0.columns().iter().map(|column| (&*column.metric, column.field)).collect()
    }

    /// For summaries with their references and documents: the report as JSON, unless none was scored,
    /// and why each that failed did so. One without a summary fails.
    fn score(
        &self,
        py: Python,
        items: Vec<(Option<String>, Vec<String>, Vec<String>)>,
        threads: Option<usize>,
    ) -> PyResult<(Option<String>, Vec<String>)> {
        let texts = items.iter().flat_map(|item| item.0.iter().chain(&item.1).chain(&item.2));
        let (size, scorer) = (texts.map(String::len).sum(), self.0.clone());
        let threads = if items.len() > 1 { thread_count(threads) } else { 1 };
        detached(py, size, move |stop| {
            let pairs =
                stop.until(items).enumerate().map(|(index, (summary, references, documents))| {
                    let pair = summary.map(|summary| Pair { summary, references, documents });
                    (
                        index.into(),
                        pair.ok_or_else(|| "it has no `summary`; give it one, be it empty".into()),
                    )
                });
            let tally = scorer.score_pairs(pairs, threads);
            let report =
                tally.report().and_then(|report| serde_json::to_string(&report.json(true)).ok());
            Ok((report, tally.failures().map(String::from).collect()))
        })
    }
}
