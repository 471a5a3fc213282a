//! Training a neural summarizer into a folder, and its view of a text.

use std::ops::ControlFlow;
use std::path::PathBuf;

use gistmill::Diagnostic;
use gistmill::parallel::thread_count;
use gistmill::seq2seq::{self, Kind};
use gistmill::train::neural::{Outcome, Purpose, Training};
use gistmill::{Error, fields, read, render};
use pyo3::prelude::*;

use crate::calls::{Stop, detached, keywords};
use crate::errors::raise;
use crate::train::{Data, report};

/// What the model is, its curve as JSON, its report, and notices of the rows that were of no use.
type Trained = (String, String, Option<(String, String)>, Vec<String>);

#[pyfunction]
pub fn train_neural(
    py: Python,
    kind: &str,
    data: Vec<Data>,
    dev: Vec<Data>,
    out: PathBuf,
    options: &str,
    threads: Option<usize>,
) -> PyResult<Trained> {
    let unknown = || raise(Error::unknown("kind", kind, Kind::ALL.map(Kind::name)));
    let kind = Kind::ALL.into_iter().find(|known| known.name() == kind).ok_or_else(unknown)?;
    let mut given = keywords(options)?;
    let setup = fields::take(&mut given).map_err(raise)?;
    let mut training =
        Training::new(kind, &fields::parse(given).map_err(raise)?, &setup).map_err(raise)?;
    let work = move |stop: &Stop| {
        let (mut notices, threads) = (Vec::new(), thread_count(threads));
        for (purpose, sets) in [(Purpose::Train, data), (Purpose::Dev, dev)] {
            for set in sets {
                notices.extend(set.give(stop, |rows| training.add(purpose, rows, threads))?);
            }
        }
        // Part of the data would make another run, which the whole could not resume.
        if stop.is_set() {
            return Err(Error::Model("the training was interrupted".into()));
        }
        let flow =
            || if stop.is_set() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let Outcome { model, progress, .. } = training
            .run(&out, threads, &mut |_| flow())
            .map_err(|error| match notices.first() {
                Some(notice) => Error::Model(error.message().noting(notice)),
                None => error,
            })?;
        let curve = serde_json::json!(progress.curve).to_string();
        Ok((model.describe(), curve, report(&training.compare(&model, threads)?), notices))
    };
    detached(py, usize::MAX, |stop| work(stop).map_err(raise))
}

#[pyfunction]
pub fn attention(
    py: Python,
    folder: PathBuf,
    text: &str,
    language: Option<&str>,
) -> PyResult<String> {
    let page = || {
        let model = seq2seq::load(&folder)?;
        let trace = seq2seq::trace(&model, &[read::text::parse(text)], language)?;
        Ok::<_, Error>(render::attention(&trace, &model.describe()))
    };
    py.detach(page).map_err(raise)
}
