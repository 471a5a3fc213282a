//! The bridge to candle.

use candle_core::{Device, Tensor as Candle, Var};
use gistmill_nn::Matrix;

use super::Tensor;
use crate::error::Error;

/// A tensor on a GPU. An error, such as a lack of memory, passes through all later operations, so that
/// the networks need not handle it.
pub type Storage = Result<Candle, Error>;

impl From<candle_core::Error> for Error {
    fn from(error: candle_core::Error) -> Self {
        Self::Compute(first_line(&error))
    }
}

/// candle's message, without the backtrace that it may add.
pub fn first_line(error: &candle_core::Error) -> String {
    error.to_string().lines().next().unwrap_or_default().into()
}

pub fn variable(matrix: &Matrix, device: &Device) -> Storage {
    Ok(Var::from_slice(&matrix.values, (matrix.height(), matrix.width), device)?.into_inner())
}

pub fn download(tensor: &Candle) -> Result<Vec<f32>, Error> {
    Ok(tensor.flatten_all()?.to_vec1()?)
}

/// The result of an operation, if any of its inputs is on a GPU.
pub fn apply(
    (height, width): (usize, usize),
    inputs: &[&Tensor],
    operation: impl FnOnce(&[Candle]) -> candle_core::Result<Candle>,
) -> Option<Tensor> {
    let first = inputs.iter().find_map(|input| input.gpu.clone())?;
    let result = first.and_then(|first| {
        let upload = |input: &&Tensor| match input.gpu.clone() {
            Some(storage) => storage,
            None => Ok(Candle::from_slice(input.values(), input.shape(), first.device())?),
        };
        let inputs = inputs.iter().map(upload).collect::<Result<Vec<_>, _>>()?;
        Ok(operation(&inputs)?.reshape((height, width))?)
    });
    Some(Tensor { height, width, gpu: Some(result), ..Tensor::default() })
}

fn indices(indices: &[usize], device: &Device) -> candle_core::Result<Candle> {
    Candle::from_iter(indices.iter().map(|&index| index as u32), device)
}

/// These rows.
pub fn select(matrix: &Candle, rows: &[usize]) -> candle_core::Result<Candle> {
    matrix.index_select(&indices(rows, matrix.device())?, 0)
}

/// Of each row, the entries in its equal share of `columns`.
pub fn gather(matrix: &Candle, columns: &[usize]) -> candle_core::Result<Candle> {
    matrix.gather(&indices(columns, matrix.device())?.reshape((matrix.dim(0)?, ()))?, 1)
}

/// Backpropagates from a loss on a GPU. The result gives a variable's gradient, which is empty for zeros.
pub fn backward(loss: &Tensor) -> Result<impl Fn(&Tensor) -> Result<Vec<f32>, Error>, Error> {
    let storage = |tensor: &Tensor| tensor.gpu.clone().expect("a network is on one device");
    let gradients = storage(loss)?.backward()?;
    Ok(move |variable: &Tensor| gradients.get(&storage(variable)?).map_or(Ok(Vec::new()), download))
}
