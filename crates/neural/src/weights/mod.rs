//! Turning a model's tensors into the parts of layers.

mod prepared;
mod tensors;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use prepared::prepared;
pub use tensors::Tensors;

use gistmill_nn::gemm::{Calibration, PackedInt8, Quantized};
use gistmill_nn::layers::transformer::Linear;

use crate::error::Error;
use crate::layers::Table;

/// How linear maps are to be made.
pub enum Form {
    /// In f32.
    Full,
    /// In plain int8, each keeping a profile of the first inputs that it gets.
    Observing(Mutex<Vec<(Source, Arc<OnceLock<Calibration>>)>>),
    /// In int8, from a file that was prepared with such profiles.
    Prepared(Tensors),
}

/// The tensors of one linear map. Those that have the same input are stacked, and make one product.
#[derive(Clone)]
pub struct Source {
    /// Their names, without `.weight`.
    names: Vec<String>,
    inputs: usize,
    /// The outputs of each.
    outputs: usize,
}

pub struct Loader<'a> {
    pub tensors: &'a Arc<Tensors>,
    pub form: &'a Form,
}

impl Source {
    fn bias(&self, tensors: &Tensors) -> Result<Vec<f32>, Error> {
        let bias = |name| match format!("{name}.bias") {
            name if tensors.shape(&name).is_some() => tensors.read(&name, &[self.outputs]),
            _ => Ok(vec![0.0; self.outputs]),
        };
        Ok(self.names.iter().map(bias).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Hands over each output's weights, with only a few of them in memory.
    fn rows(&self, tensors: &Tensors, visit: &mut dyn FnMut(&mut [f32])) -> Result<(), Error> {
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

    fn quantize(&self, tensors: &Tensors, calibration: Calibration) -> Result<Quantized, Error> {
        Quantized::new(self.bias(tensors)?, calibration, |visit| self.rows(tensors, visit))
    }
}

impl Loader<'_> {
    /// The map that gives the outputs of all these, side by side.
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
        let (all, source) = (names.len() * outputs, Source { names, inputs, outputs });
        let int8 = |quantized, observer| {
            Linear::int8(PackedInt8::new(quantized, inputs), inputs, all, observer)
        };
        Ok(match self.form {
            Form::Full => {
                let mut weights = Vec::with_capacity(all * inputs);
                source.rows(self.tensors, &mut |row| weights.extend_from_slice(row))?;
                Linear::f32(&weights, source.bias(self.tensors)?)
            }
            Form::Observing(maps) => {
                let (plain, observer) =
                    (source.quantize(self.tensors, Calibration::identity(inputs))?, Arc::default());
                maps.lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push((source, Arc::clone(&observer)));
                int8(plain, Some(observer))
            }
            Form::Prepared(file) => int8(prepared::read(file, &source)?, None),
        })
    }

    /// The same loader for what is too small to be worth quantizing.
    pub fn in_full(&self) -> Self {
        Self { tensors: self.tensors, form: &Form::Full }
    }

    /// The first of these that the model has, or else the last.
    pub fn first<'n>(&self, names: &[&'n str]) -> &'n str {
        let has = |name: &&&str| self.tensors.shape(&format!("{name}.weight")).is_some();
        names.iter().find(has).or(names.last()).copied().unwrap_or_default()
    }

    pub fn table(&self, name: &str, rows: usize, width: usize) -> Result<Table, Error> {
        let name = format!("{name}.weight");
        self.tensors.check(&name, &[rows, width])?;
        Ok(Table { tensors: self.tensors.clone(), name, rows, width })
    }
}
