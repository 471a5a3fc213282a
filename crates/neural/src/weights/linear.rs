//! Reading and quantizing the weights of one linear layer.

use gistmill_nn::gemm::{Calibration, Quantized};

use super::tensors::Tensors;
use crate::error::Error;

/// The tensors of one linear layer. Those that have the same input are stacked, and make one product.
#[derive(Clone)]
pub struct LinearWeights {
    /// Their names, without `.weight`.
    pub names: Vec<String>,
    pub inputs: usize,
    /// The outputs of each.
    pub outputs: usize,
}

impl LinearWeights {
    pub fn bias(&self, tensors: &Tensors) -> Result<Vec<f32>, Error> {
        let bias = |name| match format!("{name}.bias") {
            name if tensors.shape(&name).is_some() => tensors.read(&name, &[self.outputs]),
            _ => Ok(vec![0.0; self.outputs]),
        };
        Ok(self.names.iter().map(bias).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Visits each output's weights, with only a few of them in memory.
    pub fn rows(&self, tensors: &Tensors, visit: &mut dyn FnMut(&mut [f32])) -> Result<(), Error> {
        let (size, step) = (self.outputs * self.inputs, 64 * self.inputs);
        for name in &self.names {
            for start in (0..size).step_by(step) {
                let mut rows =
                    tensors.floats(&format!("{name}.weight"), start..size.min(start + step))?;
                rows.chunks_mut(self.inputs).for_each(&mut *visit);
            }
        }
        Ok(())
    }

    pub fn quantize(
        &self,
        tensors: &Tensors,
        calibration: Calibration,
    ) -> Result<Quantized, Error> {
        Quantized::new(self.bias(tensors)?, calibration, |visit| self.rows(tensors, visit))
    }
}

/// The names of its tensors in a cached file.
pub fn names(linear: &LinearWeights) -> [String; 3] {
    ["int8", "terms", "crc32"].map(|part| format!("{}.{part}", linear.names[0]))
}

/// Any bytes are valid weights, so nothing else would show that some have changed.
pub fn checksum(weights: &[u8], terms: &[f32]) -> [u8; 4] {
    let mut sum = crc32fast::Hasher::new();
    sum.update(weights);
    sum.update(bytemuck::cast_slice(terms));
    sum.finalize().to_le_bytes()
}

/// Its int8 form, from a cached file.
pub fn read_quantized(file: &Tensors, linear: &LinearWeights) -> Result<Quantized, Error> {
    let bytes = |name: &str, count: usize| {
        file.check(name, &[count])?;
        let mut bytes = vec![0; count];
        file.bytes(name, 0, &mut bytes).map(|()| bytes)
    };
    let ([of_weights, of_terms, of_sum], outputs) =
        (names(linear), linear.names.len() * linear.outputs);
    let terms = file.read(&of_terms, &[2 * (outputs + linear.inputs) + 1])?;
    let weights = bytes(&of_weights, outputs * linear.inputs)?;
    if bytes(&of_sum, 4)? != checksum(&weights, &terms) {
        return Err(file.error("it is damaged; delete it, and check the disk".into()));
    }
    Ok(Quantized { weights, terms })
}
