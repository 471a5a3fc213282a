//! Linear layers in int8: weights are quantized per output channel, and inputs dynamically per row.

mod calibration;
mod quantize;

pub use calibration::Calibration;
use calibration::smooth;
use quantize::{QuantizedRows, quantize};
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix, QuantParams};

use super::view;
use crate::reduce::{dot, max, sum};
use crate::vector::add;

type Gemm = GemmExecutor<u8, i8, i32>;

/// A row is refined if its relative quantization step is this many times the calibrated one.
const REFINE_RATIO: f32 = 3.0;

/// A quantized layer, as it is stored.
pub struct Quantized {
    /// A row for each output.
    pub weights: Vec<u8>,
    /// Each output's scale and bias, then the calibration.
    pub terms: Vec<f32>,
}

impl Quantized {
    /// Quantizes the weights, which `read` passes to its argument for one output after another.
    pub fn new<E>(
        mut bias: Vec<f32>,
        Calibration { centres, factors, relative_step }: Calibration,
        read: impl FnOnce(&mut dyn FnMut(&mut [f32])) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut weights = vec![0; bias.len() * centres.len()];
        let (mut scales, mut pairs) = (Vec::new(), vec![0.0; centres.len() / 2]);
        read(&mut |row| {
            vectorized!({
                bias[scales.len()] += dot(row, &centres);
                row.iter_mut().zip(&factors).for_each(|(weight, factor)| *weight /= factor);
                // Without VNNI, x86 adds the products of two neighbours in 16 bits, and saturates.
                // That cannot happen while the two weights' sum is within 128, which costs less
                // than giving up a bit.
                pairs.iter_mut().zip(row.as_chunks().0).for_each(|(sum, [a, b])| *sum = a + b);
                let magnitude = max(row, f32::abs).max(max(&pairs, f32::abs));
                let scale = (magnitude / 127.0).max(f32::MIN_POSITIVE);
                // Around 256, a negative number's byte is its two's complement.
                quantize(row, scale, 256.0, 511.0, &mut weights[scales.len() * row.len()..]);
                scales.push(scale);
            })
        })?;
        Ok(Self { weights, terms: [scales, bias, centres, factors, vec![relative_step]].concat() })
    }
}

/// A quantized layer that is ready to use.
pub struct PackedInt8 {
    weights: PackedBMatrix<i8>,
    terms: Vec<f32>,
}

impl PackedInt8 {
    /// Packs its weights.
    pub fn new(Quantized { weights, terms }: Quantized, inputs: usize) -> Self {
        let weights = view(bytemuck::cast_slice::<u8, i8>(&weights), inputs);
        Self { weights: Gemm::new().prepack_b(weights.transposed()), terms }
    }

    /// Applies the layer. With `refine`, a row with outliers gets a second product, for its
    /// quantization error.
    pub fn apply(&self, input: &[f32], out: &mut [f32], refine: bool) {
        let (inputs, outputs) = (self.weights.rows(), self.weights.cols());
        let (bias, rest) = self.terms[outputs..].split_at(outputs);
        let (centres, factors) = rest.split_at(inputs);
        let (mut rows, mut smoothed) =
            (QuantizedRows::new(input.len() / inputs, inputs), vec![0.0; inputs]);
        let (mut remainders, mut coarse) = (QuantizedRows::new(0, inputs), Vec::new());
        let limit = REFINE_RATIO * self.terms[self.terms.len() - 1];
        vectorized!({
            for (index, row) in input.chunks(inputs).enumerate() {
                smooth(row, centres, factors, &mut smoothed);
                let scale = rows.push(&smoothed);
                if refine && scale > limit * sum(&smoothed, f32::abs) {
                    rows.subtract_last(&mut smoothed);
                    remainders.push(&smoothed);
                    coarse.push(index);
                }
            }
        });
        self.multiply(&rows, bias, out);
        if !coarse.is_empty() {
            let mut more = vec![0.0; coarse.len() * outputs];
            self.multiply(&remainders, &vec![0.0; outputs], &mut more);
            for (index, more) in coarse.into_iter().zip(more.chunks(outputs)) {
                add(&mut out[index * outputs..], more);
            }
        }
    }

    fn multiply(&self, rows: &QuantizedRows, bias: &[f32], out: &mut [f32]) {
        let (gemm, zeros) = (Gemm::new(), QuantParams { zero_point: &rows.zeros });
        let left = gemm.prepack_a_quantized(view(&rows.bytes, self.weights.rows()), zeros);
        let left = left.expect("each row has a zero point");
        let (left, right) = (GemmInputA::Packed(&left), GemmInputB::Packed(&self.weights));
        // The i32 accumulators have the size of an f32, so they are written to `out` and converted in place.
        let sums = gemm.gemm(bytemuck::cast_slice_mut(out), left, right, GemmOptions::default());
        sums.expect("shapes are checked on loading");
        vectorized!({
            for (row, row_scale) in out.chunks_mut(bias.len()).zip(&rows.scales) {
                for ((value, scale), bias) in row.iter_mut().zip(&self.terms).zip(bias) {
                    *value = value.to_bits().cast_signed() as f32 * (scale * row_scale) + bias;
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn apply(weights: &[f32], calibration: Calibration, input: &[f32]) -> (Vec<f32>, Vec<f32>) {
        let width = calibration.centres.len();
        let read = |visit: &mut dyn FnMut(&mut [f32])| {
            weights.to_vec().chunks_mut(width).for_each(visit);
            Ok::<_, ()>(())
        };
        let quantized =
            Quantized::new(vec![0.5; weights.len() / width], calibration, read).unwrap();
        let exact =
            input.chunks(width).flat_map(|x| weights.chunks(width).map(|w| dot(x, w) + 0.5));
        let exact: Vec<_> = exact.collect();
        let mut out = vec![0.0; exact.len()];
        PackedInt8::new(quantized, width).apply(input, &mut out, true);
        (out, exact)
    }

    /// The worst case for a CPU without VNNI: the largest inputs meet the largest weights, side by side.
    #[test]
    fn extreme_values_do_not_saturate() {
        let weights =
            [[1.0; 64], [-1.0; 64], std::array::from_fn(|k| [1.0, 0.0, 1.0, -1.0][k % 4])];
        let (out, exact) = apply(weights.as_flattened(), Calibration::identity(64), &[3.0; 128]);
        assert!(out.iter().zip(&exact).all(|(a, b)| (a - b).abs() < 0.01 * b.abs()), "{out:?}");
    }

    #[test]
    fn calibration_reduces_the_error_from_outlier_channels() {
        let mut random = fastrand::Rng::with_seed(2);
        let weights: Vec<_> = (0..64 * 20).map(|_| random.f32() - 0.5).collect();
        let value = |at: usize| {
            (random.f32() - 0.5) * if at % 64 == 3 { 9.0 } else { 1.0 }
                + if at % 64 == 7 { 40.0 } else { 0.0 }
        };
        let input: Vec<_> = (0..64 * 50).map(value).collect();
        let error = |calibration| {
            let (mut out, exact) = apply(&weights, calibration, &input);
            crate::vector::add_scaled(&mut out, -1.0, &exact);
            (dot(&out, &out) / out.len() as f32).sqrt()
        };
        let (identity, calibrated) =
            (error(Calibration::identity(64)), error(Calibration::of(&input, 64)));
        assert!(
            calibrated < 0.03 && calibrated < identity / 4.0,
            "{calibrated} against {identity}"
        );
    }
}
