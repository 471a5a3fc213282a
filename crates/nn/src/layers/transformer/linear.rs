//! A linear layer in f32 or int8.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::CHUNK;
use crate::Matrix;
use crate::gemm::{Calibration, Packed, PackedInt8, view};
use crate::vector::add;

/// `x W + b`
pub struct Linear {
    pub(super) inputs: usize,
    pub(super) outputs: usize,
    kernel: Kernel,
    /// Receives the calibration of its first inputs, while its model is being quantized.
    observer: Option<Arc<OnceLock<Calibration>>>,
    /// Whether int8 corrects the quantization error of rows with outliers.
    pub refines: bool,
}

enum Kernel {
    F32(Packed, Vec<f32>),
    Int8(PackedInt8),
}

impl Linear {
    /// A layer in f32. `weights` has a row for each output.
    pub fn f32(weights: &[f32], bias: Vec<f32>) -> Self {
        let (inputs, outputs) = (weights.len() / bias.len(), bias.len());
        let kernel = Kernel::F32(Packed::new(view(weights, inputs).transposed()), bias);
        Self { inputs, outputs, kernel, observer: None, refines: false }
    }

    /// A layer in int8.
    pub fn int8(
        packed: PackedInt8,
        inputs: usize,
        outputs: usize,
        observer: Option<Arc<OnceLock<Calibration>>>,
    ) -> Self {
        Self { inputs, outputs, kernel: Kernel::Int8(packed), observer, refines: false }
    }

    /// How many rows to give [`apply_to`](Self::apply_to) at a time. Calibration needs them all at once.
    pub(super) fn chunk(&self, rows: usize) -> usize {
        if self.observer.is_some() { rows } else { CHUNK }
    }

    /// Applies it to each row.
    pub fn apply(&self, input: &Matrix) -> Matrix {
        let (mut out, chunk) =
            (Matrix::zeros(input.height(), self.outputs), self.chunk(input.height()));
        let inputs = input.values.par_chunks(chunk * self.inputs);
        let outputs = out.values.par_chunks_mut(chunk * self.outputs);
        inputs.zip(outputs).for_each(|(input, out)| self.apply_to(input, out));
        out
    }

    pub(super) fn apply_to(&self, input: &[f32], out: &mut [f32]) {
        if let Some(observer) = &self.observer {
            observer.get_or_init(|| Calibration::of(input, self.inputs));
        }
        match &self.kernel {
            Kernel::Int8(packed) => packed.apply(input, out, self.refines),
            Kernel::F32(packed, bias) => {
                packed.multiply(view(input, self.inputs), 0.0, out);
                out.chunks_mut(self.outputs).for_each(|row| add(row, bias));
            }
        }
    }
}
