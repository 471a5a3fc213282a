//! Affine quantization to eight bits.

use crate::reduce::max;

/// The low byte of each value's multiple of `scale`, rounded, counted from `zero` and at most `limit`.
#[inline(always)]
pub fn quantize(values: &[f32], scale: f32, zero: f32, limit: f32, out: &mut [u8]) {
    // From here on an f32 has no bits for fractions, so adding it rounds.
    const WHOLE: f32 = (1 << 23) as f32;
    let (factor, zero, limit) = (scale.recip(), WHOLE + zero, WHOLE + limit);
    for (byte, value) in out.iter_mut().zip(values) {
        let whole = value * factor + zero;
        let whole = if whole > WHOLE { whole } else { WHOLE };
        *byte = if whole < limit { whole } else { limit }.to_bits() as u8;
    }
}

/// Rows of inputs, each with a scale and a zero point.
pub struct QuantizedRows {
    pub bytes: Vec<u8>,
    pub scales: Vec<f32>,
    pub zeros: Vec<u8>,
}

impl QuantizedRows {
    pub fn new(rows: usize, width: usize) -> Self {
        Self { bytes: Vec::with_capacity(rows * width), scales: Vec::new(), zeros: Vec::new() }
    }

    /// Returns the row's scale.
    #[inline(always)]
    pub fn push(&mut self, row: &[f32]) -> f32 {
        let (below, above) = (max(row, |x| -x).max(0.0), max(row, |x| x).max(0.0));
        let scale = ((below + above) / 255.0).max(f32::MIN_POSITIVE);
        let (zero, start) = ((below / scale).round(), self.bytes.len());
        self.bytes.resize(start + row.len(), 0);
        quantize(row, scale, zero, 255.0, &mut self.bytes[start..]);
        self.scales.push(scale);
        self.zeros.push(zero as u8);
        scale
    }

    /// Replaces the last row that was pushed by its quantization error.
    pub fn subtract_last(&self, row: &mut [f32]) {
        let last = self.scales.len() - 1;
        let (scale, zero, bytes) =
            (self.scales[last], f32::from(self.zeros[last]), &self.bytes[last * row.len()..]);
        row.iter_mut()
            .zip(bytes)
            .for_each(|(value, &byte)| *value -= (f32::from(byte) - zero) * scale);
    }
}
