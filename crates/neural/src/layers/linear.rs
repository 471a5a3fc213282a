//! A linear map, in either precision.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::CHUNK;
use crate::kernels::{Full, Int8, Profile, Rows, add, view};

pub struct Linear {
    pub inputs: usize,
    pub outputs: usize,
    kernel: Kernel,
    /// Where to leave a profile of its inputs, while its model is being prepared.
    seen: Option<Arc<OnceLock<Profile>>>,
    /// Whether int8 takes extra care of rows with extreme values.
    pub refines: bool,
}

enum Kernel {
    Full(Full, Vec<f32>),
    Int8(Int8),
}

impl Linear {
    /// `weights` has a row for each output.
    pub fn full(weights: &[f32], bias: Vec<f32>) -> Self {
        let (inputs, outputs) = (weights.len() / bias.len(), bias.len());
        let kernel = Kernel::Full(Full::new(view(weights, inputs).transposed()), bias);
        Self { inputs, outputs, kernel, seen: None, refines: false }
    }

    pub fn int8(
        map: Int8,
        inputs: usize,
        outputs: usize,
        seen: Option<Arc<OnceLock<Profile>>>,
    ) -> Self {
        Self { inputs, outputs, kernel: Kernel::Int8(map), seen, refines: false }
    }

    /// How many rows to give [`apply_to`](Self::apply_to) at a time. A profile needs them all at once.
    pub(super) fn chunk(&self, rows: usize) -> usize {
        if self.seen.is_some() { rows } else { CHUNK }
    }

    pub fn apply(&self, input: &Rows) -> Rows {
        let (mut out, chunk) =
            (Rows::zeros(input.count(), self.outputs), self.chunk(input.count()));
        let inputs = input.values.par_chunks(chunk * self.inputs);
        let outputs = out.values.par_chunks_mut(chunk * self.outputs);
        inputs.zip(outputs).for_each(|(input, out)| self.apply_to(input, out));
        out
    }

    pub(super) fn apply_to(&self, input: &[f32], out: &mut [f32]) {
        if let Some(seen) = &self.seen {
            seen.get_or_init(|| Profile::of(input, self.inputs));
        }
        match &self.kernel {
            Kernel::Int8(map) => map.apply(input, out, self.refines),
            Kernel::Full(map, bias) => {
                map.apply(view(input, self.inputs), out);
                out.chunks_mut(self.outputs).for_each(|row| add(row, 1.0, bias));
            }
        }
    }
}
