//! ROUGE in the shapes of Google's rouge-score.
//!
//! A pair takes a few microseconds, which is less than JSON would, so these results are built directly.

use std::sync::Arc;

use gistmill::fields;
use gistmill::parallel::{map_in_order, thread_count};
use gistmill::score::metrics::rouge::Variant;
use gistmill::score::metrics::{self, Metric, Resampling, Sample, Suite};
use gistmill::score::{Item, Options, Scorer};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::calls::{detached, keywords};
use crate::errors::{OptionsError, raise};

/// Threads take this many pairs at a time.
const CHUNK: usize = 64;

#[pyclass(frozen, module = "gistmill._native")]
pub struct Rouge {
    scorer: Arc<Scorer>,
    names: Vec<Py<PyString>>,
    /// The named tuple `Score`, and `tuple.__new__`, which makes one without running Python code.
    score: (Py<PyAny>, Py<PyAny>),
}

/// The precision, recall and F1 of each variant, end to end.
fn measure(
    scorer: &Scorer,
    targets: &[&str],
    prediction: &str,
    values: &mut Vec<f64>,
) -> PyResult<()> {
    values.extend(scorer.score(&Item::new(prediction, targets)).map_err(raise)?.values());
    Ok(())
}

impl Rouge {
    fn dict<'py>(&self, py: Python<'py>, values: &[f64]) -> PyResult<Bound<'py, PyDict>> {
        let (dict, (class, new)) = (PyDict::new(py), &self.score);
        for (name, three) in self.names.iter().zip(values.chunks(3)) {
            dict.set_item(name, new.call1(py, (class, (three[0], three[1], three[2])))?)?;
        }
        Ok(dict)
    }
}

#[pymethods]
impl Rouge {
    #[new]
    fn new(py: Python, options: &str, score: Py<PyAny>) -> PyResult<Self> {
        let options: Options = fields::parse(keywords(options)?).map_err(raise)?;
        let scorer = Scorer::new(&options).map_err(raise)?;
        if scorer.columns().len() != 3 * options.metrics.len() {
            return Err(OptionsError::new_err(
                "name one or more variants of ROUGE, each once; gistmill.score has the other metrics",
            ));
        }
        let names =
            options.metrics.iter().map(|name| PyString::intern(py, name).unbind()).collect();
        Ok(Self {
            scorer: Arc::new(scorer),
            names,
            score: (score, py.get_type::<PyTuple>().getattr("__new__")?.unbind()),
        })
    }

    fn score<'py>(
        &self,
        py: Python<'py>,
        target: PyBackedStr,
        prediction: PyBackedStr,
    ) -> PyResult<Bound<'py, PyDict>> {
        self.score_multi(py, vec![target], prediction)
    }

    fn score_multi<'py>(
        &self,
        py: Python<'py>,
        targets: Vec<PyBackedStr>,
        prediction: PyBackedStr,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (scorer, mut values) = (self.scorer.clone(), Vec::with_capacity(3 * self.names.len()));
        let size = targets.iter().map(|target| target.len() + prediction.len()).sum();
        let values = detached(py, size, move |_| {
            let targets: Vec<&str> = targets.iter().map(|target| &**target).collect();
            measure(&scorer, &targets, &prediction, &mut values).map(|()| values)
        })?;
        self.dict(py, &values)
    }

    fn score_batch<'py>(
        &self,
        py: Python<'py>,
        targets: Vec<PyBackedStr>,
        predictions: Vec<PyBackedStr>,
        threads: Option<usize>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let (scorer, threads) =
            (self.scorer.clone(), thread_count(threads).min(targets.len().div_ceil(CHUNK)));
        let size = targets.iter().chain(&predictions).map(|text| text.len()).sum();
        let chunks = detached(py, size, move |stop| {
            let work = |(targets, predictions): (&[PyBackedStr], &[PyBackedStr])| {
                let (mut pairs, mut values) = (targets.iter().zip(predictions), Vec::new());
                pairs
                    .try_for_each(|(target, prediction)| {
                        measure(&scorer, &[target], prediction, &mut values)
                    })
                    .map(|()| values)
            };
            let mut chunks = Vec::new();
            let pairs = targets.chunks(CHUNK).zip(predictions.chunks(CHUNK));
            map_in_order(stop.until(pairs), threads, work, |values| {
                values.map(|values| chunks.push(values))
            })?;
            Ok(chunks)
        })?;
        chunks
            .iter()
            .flat_map(|values| values.chunks(3 * self.names.len()))
            .map(|values| self.dict(py, values))
            .collect()
    }
}

/// For scores of precision, recall and F1: each one's lower bound, mean and upper bound.
#[pyfunction]
pub fn bootstrap(
    py: Python,
    scores: Vec<[f64; 3]>,
    confidence: f64,
    resamples: usize,
) -> PyResult<Vec<[f64; 3]>> {
    // Every variant has these three statistics, and averages them in the same way.
    let (variant, name) = Variant::from_name("rouge1").expect("it is one of ROUGE's");
    let rouge: Box<dyn Metric> =
        Box::new(metrics::Rouge::new(variant, &Default::default()).map_err(raise)?);
    detached(py, scores.len().saturating_mul(resamples), move |_| {
        let mut sample = Sample::default();
        scores.iter().for_each(|score| sample.push(score));
        let estimates = Resampling { resamples, confidence, seed: 0 }
            .estimate(&Suite::new([(name, rouge)]), &sample);
        let bounds = |estimate: &metrics::Estimate| {
            let [low, high] = estimate.interval.unwrap_or([estimate.value; 2]);
            [low, estimate.value, high]
        };
        Ok(estimates.iter().map(bounds).collect())
    })
}
