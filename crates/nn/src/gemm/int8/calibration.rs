//! Calibration that smooths a layer's inputs (SmoothQuant, Xiao et al. 2023).
//!
//! A few channels of a transformer's activations are far larger than the rest, and would take all of a
//! row's range. So inputs are centred and those channels scaled down, and the weights and bias make up
//! for both.

use super::quantize::QuantizedRows;
use crate::reduce::{dot, sum};

/// SmoothQuant's α: how much of an outlier channel's scale moves into the weights, at a cost in their
/// precision.
const MIGRATION_STRENGTH: f32 = 0.4;

/// Statistics of a layer's typical inputs.
#[derive(Debug, Clone)]
pub struct Calibration {
    pub(super) centres: Vec<f32>,
    /// What each channel is multiplied by once it is centred.
    pub(super) factors: Vec<f32>,
    /// The median over rows of the quantization step divided by the L1 norm.
    pub(super) relative_step: f32,
}

/// Quantiles stand in for means and maxima, because a few tokens have values a hundred times the others'.
fn quantile(values: impl Iterator<Item = f32>, fraction: f32) -> f32 {
    let mut values: Vec<_> = values.collect();
    let index = ((values.len() - 1) as f32 * fraction) as usize;
    *values.select_nth_unstable_by(index, f32::total_cmp).1
}

impl Calibration {
    /// The calibration that changes nothing.
    pub fn identity(width: usize) -> Self {
        Self { centres: vec![0.0; width], factors: vec![1.0; width], relative_step: f32::INFINITY }
    }

    /// Calibrates on these rows.
    pub(crate) fn of(inputs: &[f32], width: usize) -> Self {
        let channels = (0..width).map(|channel| {
            let values: Vec<_> = inputs[channel..].iter().step_by(width).copied().collect();
            let centre = quantile(values.iter().copied(), 0.5);
            (centre, quantile(values.iter().map(|value| (value - centre).abs()), 0.97))
        });
        let (centres, sizes): (Vec<_>, Vec<_>) = channels.unzip();
        // No channel is scaled up: one that the sample left idle may be large in another text.
        let typical = (dot(&sizes, &sizes) / width as f32).sqrt().max(f32::MIN_POSITIVE);
        let factors: Vec<_> = sizes
            .iter()
            .map(|size| (typical / size.max(typical)).powf(MIGRATION_STRENGTH))
            .collect();
        let (mut rows, mut smoothed) = (QuantizedRows::new(0, width), vec![0.0; width]);
        let relative_step = inputs.chunks(width).map(|row| {
            smooth(row, &centres, &factors, &mut smoothed);
            rows.push(&smoothed) / sum(&smoothed, f32::abs)
        });
        Self { relative_step: quantile(relative_step, 0.5), centres, factors }
    }
}

#[inline(always)]
pub fn smooth(row: &[f32], centres: &[f32], factors: &[f32], out: &mut [f32]) {
    for (((out, value), centre), factor) in out.iter_mut().zip(row).zip(centres).zip(factors) {
        *out = (value - centre) * factor;
    }
}
