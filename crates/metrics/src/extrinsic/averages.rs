//! Ratios and means that may have nothing to count.

pub fn ratio(part: f64, whole: f64) -> f64 {
    // Sums of shares that should cancel can leave a rounding error.
    if whole.abs() > 1e-9 { part / whole } else { f64::NAN }
}

pub fn mean(values: impl ExactSizeIterator<Item = impl Into<f64>>) -> Option<f64> {
    let count = values.len();
    (count > 0).then(|| values.map(Into::into).sum::<f64>() / count as f64)
}
