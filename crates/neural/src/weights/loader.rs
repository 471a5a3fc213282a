//! Building layers from a model's tensors.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use gistmill_nn::gemm::{Calibration, PackedInt8};
use gistmill_nn::layers::transformer::Linear;

use super::linear::{LinearWeights, read_quantized};
use super::table::EmbeddingTable;
use super::tensors::Tensors;
use crate::error::Error;

/// How linear layers are built.
pub enum Mode {
    /// In f32.
    F32,
    /// In uncalibrated int8, each with an observer of its first inputs.
    Calibrating(Mutex<Vec<(LinearWeights, Arc<OnceLock<Calibration>>)>>),
    /// In int8, from a cached file of calibrated weights.
    Int8(Tensors),
}

pub struct Loader<'a> {
    pub tensors: &'a Arc<Tensors>,
    pub mode: &'a Mode,
}

impl Loader<'_> {
    /// One layer that gives the outputs of all these, concatenated.
    pub fn linear(
        &self,
        names: &[impl AsRef<str>],
        inputs: usize,
        outputs: usize,
    ) -> Result<Linear, Error> {
        let names: Vec<String> = names.iter().map(|name| name.as_ref().into()).collect();
        for name in &names {
            self.tensors.check(&format!("{name}.weight"), &[outputs, inputs])?;
        }
        let (all, linear) = (names.len() * outputs, LinearWeights { names, inputs, outputs });
        let int8 = |quantized, observer| {
            Linear::int8(PackedInt8::new(quantized, inputs), inputs, all, observer)
        };
        Ok(match self.mode {
            Mode::F32 => {
                let mut weights = Vec::with_capacity(all * inputs);
                linear.rows(self.tensors, &mut |row| weights.extend_from_slice(row))?;
                Linear::f32(&weights, linear.bias(self.tensors)?)
            }
            Mode::Calibrating(layers) => {
                let (plain, observer) =
                    (linear.quantize(self.tensors, Calibration::identity(inputs))?, Arc::default());
                layers
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push((linear, Arc::clone(&observer)));
                int8(plain, Some(observer))
            }
            Mode::Int8(file) => int8(read_quantized(file, &linear)?, None),
        })
    }

    /// The same loader for what is too small to be worth quantizing.
    pub fn in_f32(&self) -> Self {
        Self { tensors: self.tensors, mode: &Mode::F32 }
    }

    /// The first of these that the model has, or else the last.
    pub fn first<'n>(&self, names: &[&'n str]) -> &'n str {
        let has = |name: &&&str| self.tensors.shape(&format!("{name}.weight")).is_some();
        names.iter().find(has).or(names.last()).copied().unwrap_or_default()
    }

    pub fn table(&self, name: &str, rows: usize, width: usize) -> Result<EmbeddingTable, Error> {
        let name = format!("{name}.weight");
        self.tensors.check(&name, &[rows, width])?;
        Ok(EmbeddingTable { tensors: self.tensors.clone(), name, rows, width })
    }
}
