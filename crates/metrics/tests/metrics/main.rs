//! The metrics against worked examples, the reference tools' output, and plain slow forms.

mod brute_force;
#[cfg(feature = "syntax")]
mod parsed;
mod rouge;
mod statistics;
mod translation;

use gistmill_metrics::rouge::{Settings, Variant};
use gistmill_metrics::{Item, Metric, Rouge, Suite};

fn suite(metric: impl Metric + 'static) -> Suite {
    Suite::new([("metric".to_owned(), Box::new(metric) as Box<dyn Metric>)])
}

fn rouge_suite(name: &str, settings: &Settings) -> Suite {
    suite(Rouge::new(Variant::from_name(name).unwrap().0, settings).unwrap())
}

fn values(suite: &Suite, summary: &str, references: &[&str]) -> Vec<f64> {
    suite.values(&suite.measure(&Item::new(summary, references)).unwrap()).collect()
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near && found.len() >= expected.len(), "{found:?} is not {expected:?}");
}
