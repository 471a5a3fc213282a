//! Summaries, one or many.

use std::convert::Infallible;
use std::sync::Arc;

use gistmill::fields::{self, ReadOptions};
use gistmill::parallel::{map_in_order, thread_count};
use gistmill::read::Reader;
use gistmill::{Corpus, Document, Options, render};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::calls::{detached, keywords, to_json};
use crate::errors::raise;
use crate::read::Source;
use crate::train::Model;

#[pyclass(frozen, module = "gistmill._native")]
pub struct Summarizer(Arc<Shared>);

struct Shared {
    summarizer: gistmill::Summarizer,
    reader: Reader,
    /// The least work of any call, in bytes: with a model, even a short text takes a while.
    least: usize,
}

/// A summary with its documents. Its forms are made only when they are asked for.
#[pyclass(frozen, module = "gistmill._native")]
pub struct Summary {
    summary: gistmill::Summary,
    documents: Vec<Document>,
}

/// What one of many inputs gives.
#[derive(IntoPyObject)]
enum Output {
    Whole(Summary),
    /// The text alone, so that a column's documents are not all held at once.
    Bare(String),
}

impl Shared {
    fn summarize(&self, source: &Source) -> PyResult<Summary> {
        let input = source.input(&self.reader)?;
        let summary = input.summarize(&self.summarizer).map_err(raise)?;
        Ok(Summary { summary, documents: input.documents })
    }
}

#[pymethods]
impl Summarizer {
    /// `texts` has the sources of `corpus`, `known` and `liked`.
    #[new]
    #[pyo3(signature = (options, model=None, texts=Vec::new(), deferred=false))]
    fn new(
        py: Python,
        options: &str,
        model: Option<PyRef<Model>>,
        texts: Vec<(String, Bound<PyAny>)>,
        deferred: bool,
    ) -> PyResult<Self> {
        let mut given = keywords(options)?;
        let reader = fields::take::<ReadOptions>(&mut given)
            .and_then(|reading| reading.reader())
            .map_err(raise)?;
        let options: Options = fields::parse(given).map_err(raise)?;
        let model = model.map(|model| model.0.clone());
        let plan = py
            .detach(|| model.map_or_else(|| options.resolve(), |model| options.resolve_with(model)))
            .map_err(raise)?;
        let least = if plan.needs().is_slow() { usize::MAX } else { 0 };
        let build = move || {
            gistmill::Summarizer::deferred(plan)
                .and_then(|it| if deferred { Ok(it) } else { it.loaded() })
        };
        let mut summarizer = detached(py, least, |_| build().map_err(raise))?;
        for (name, source) in texts {
            let source = Source::new(&source)?;
            let corpus = Corpus::new(py.detach(|| source.input(&Reader::default()))?.documents);
            summarizer = match &*name {
                "known" => summarizer.with_known(corpus),
                "liked" => summarizer.with_liked(corpus),
                _ => summarizer.with_corpus(corpus),
            };
        }
        Ok(Self(Arc::new(Shared { summarizer, reader, least })))
    }

    fn summarize(&self, py: Python, source: &Bound<PyAny>) -> PyResult<Summary> {
        let (source, shared) = (Source::new(source)?, self.0.clone());
        detached(py, source.size().max(shared.least), move |_| shared.summarize(&source))
    }

    /// For each source its summary (its text, if `bare`), `None` for `None`, or its exception.
    fn summarize_many<'py>(
        &self,
        py: Python<'py>,
        sources: Vec<Option<Bound<'py, PyAny>>>,
        threads: Option<usize>,
        bare: bool,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let sources: Vec<_> =
            sources.iter().map(|source| source.as_ref().map(Source::new).transpose()).collect();
        let size = sources
            .iter()
            .flatten()
            .flatten()
            .map(Source::size)
            .fold(self.0.least, usize::saturating_add);
        let (shared, threads) = (
            self.0.clone(),
            self.0.summarizer.concurrency(thread_count(threads)).min(sources.len()),
        );
        let results = detached(py, size, move |stop| {
            let make = |source: Source| {
                let output = shared.summarize(&source)?;
                Ok(if bare { Output::Bare(output.text()) } else { Output::Whole(output) })
            };
            let mut results: Vec<PyResult<_>> = Vec::with_capacity(sources.len());
            let Ok(()) = map_in_order(
                stop.until(sources),
                threads,
                |source| source?.map(make).transpose(),
                |result| {
                    results.push(result);
                    Ok::<_, Infallible>(())
                },
            );
            Ok(results)
        })?;
        let object = |result: PyResult<Option<Output>>| match result {
            Ok(output) => output.into_bound_py_any(py),
            Err(error) => error.into_bound_py_any(py),
        };
        results.into_iter().map(object).collect()
    }
}

#[pymethods]
impl Summary {
    fn text(&self) -> String {
        self.summary.to_string()
    }

    fn json(&self) -> String {
        to_json(&render::json(&self.summary, &self.documents))
    }

    fn markdown(&self) -> String {
        render::markdown(&self.summary, &self.documents)
    }

    fn html(&self) -> String {
        render::html(&self.summary, &self.documents)
    }

    fn texts(&self) -> Vec<&str> {
        self.documents.iter().map(Document::text).collect()
    }
}
