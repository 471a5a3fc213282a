//! Scores, with their intervals.

use std::sync::Arc;

use gistmill::fields::Fields;
use gistmill::parallel::thread_count;
use gistmill::score::{Annotations, Pair};
use gistmill::{Diagnostic, Message, Style, fields, score};
use pyo3::prelude::*;

use crate::calls::{detached, keywords, to_json};
use crate::errors::raise;

/// A summary, its references and documents, and any fields of a study as JSON.
type Item = (Option<String>, Vec<String>, Vec<String>, Option<String>);

#[pyclass(frozen, module = "gistmill._native")]
pub struct Scorer(Arc<score::Scorer>);

fn pair((summary, references, documents, study): Item) -> Result<Pair, Message> {
    let summary = summary.ok_or("it has no `summary`; give it one, be it empty")?;
    let study = study.map_or(Ok(Fields::new()), |json| serde_json::from_str(&json));
    let study = study.map_err(|error| format!("its `study` is wrong: {error}"))?;
    Ok(Pair { summary, references, documents, notes: Annotations::of(&study.into()) })
}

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

    /// The report as JSON, unless none was scored,
    /// and why each that failed did so. One without a summary fails.
    fn score(
        &self,
        py: Python,
        items: Vec<Item>,
        threads: Option<usize>,
    ) -> PyResult<(Option<String>, Vec<String>)> {
        let texts = items.iter().flat_map(|item| item.0.iter().chain(&item.1).chain(&item.2));
        let size = if self.0.is_pretrained() { usize::MAX } else { texts.map(String::len).sum() };
        let scorer = self.0.clone();
        let threads = if items.len() > 1 { thread_count(threads) } else { 1 };
        detached(py, size, move |stop| {
            let pairs =
                stop.until(items).enumerate().map(|(index, item)| (index.into(), pair(item)));
            let tally = scorer.score_pairs(pairs, threads);
            let report = tally.report().map(|report| to_json(&report.json(Some(Style::Keyword))));
            Ok((report, tally.failures().map(|failure| failure.render(Style::Keyword)).collect()))
        })
    }
}
