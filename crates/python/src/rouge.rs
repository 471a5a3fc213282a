//! ROUGE in the shapes of Google's rouge-score.
//!
//! A pair takes a few microseconds, which is less than JSON would, so these results are built directly.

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

/// The fewest and the most pairs that a thread takes at a time. It waits for the GIL once for them all.
const CHUNK: [usize; 2] = [64, 1024];

#[pyclass(frozen, module = "gistmill._native")]
pub struct Rouge {
    scorer: Scorer,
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
    fn dict(&self, py: Python, values: &[f64]) -> PyResult<Py<PyDict>> {
        let (dict, (class, new)) = (PyDict::new(py), &self.score);
        for (name, three) in self.names.iter().zip(values.chunks(3)) {
            dict.set_item(name, new.call1(py, (class, (three[0], three[1], three[2])))?)?;
        }
        Ok(dict.unbind())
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
            scorer,
            names,
            score: (score, py.get_type::<PyTuple>().getattr("__new__")?.unbind()),
        })
    }

    fn score(
        this: Bound<Self>,
        target: PyBackedStr,
        prediction: PyBackedStr,
    ) -> PyResult<Py<PyDict>> {
        Self::score_multi(this, vec![target], prediction)
    }

    fn score_multi(
        this: Bound<Self>,
        targets: Vec<PyBackedStr>,
        prediction: PyBackedStr,
    ) -> PyResult<Py<PyDict>> {
        let size = targets.iter().map(|target| target.len() + prediction.len()).sum();
        let (own, mut values) =
            (this.clone().unbind(), Vec::with_capacity(3 * this.get().names.len()));
        // Python's objects come back, since dropping one without the GIL is slow.
        let (values, ..) = detached(this.py(), size, move |_| {
            let texts: Vec<&str> = targets.iter().map(|target| &**target).collect();
            measure(&own.get().scorer, &texts, &prediction, &mut values)?;
            Ok((values, own, targets, prediction))
        })?;
        this.get().dict(this.py(), &values)
    }

    fn score_batch(
        this: Bound<Self>,
        targets: Vec<PyBackedStr>,
        predictions: Vec<PyBackedStr>,
        threads: Option<usize>,
    ) -> PyResult<Vec<Py<PyDict>>> {
        let threads = thread_count(threads).min(targets.len().div_ceil(CHUNK[0]));
        let chunk = (targets.len() / (8 * threads.max(1))).clamp(CHUNK[0], CHUNK[1]);
        let size = targets.iter().chain(&predictions).map(|text| text.len()).sum();
        let (py, own) = (this.py(), this.unbind());
        let (dicts, ..) = detached(py, size, move |stop| {
            let (rouge, mut dicts) = (own.get(), Vec::with_capacity(targets.len()));
            let work = |(targets, predictions): (&[PyBackedStr], &[PyBackedStr])| {
                let mut values = Vec::new();
                for (target, prediction) in targets.iter().zip(predictions) {
                    measure(&rouge.scorer, &[target], prediction, &mut values)?;
                }
                // Making the results takes a third of the time, so it goes on while other threads score.
                Python::attach(|py| {
                    let each = values.chunks(3 * rouge.names.len());
                    each.map(|values| rouge.dict(py, values)).collect::<PyResult<Vec<_>>>()
                })
            };
            let pairs = targets.chunks(chunk).zip(predictions.chunks(chunk));
            map_in_order(stop.until(pairs), threads, work, |output| {
                output.map(|output| dicts.extend(output))
            })?;
            Ok((dicts, targets, predictions))
        })?;
        Ok(dicts)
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
