//! The layers that the networks are made of.
//!
//! candle does the differentiation. Each costly layer has two forms that give the same numbers. The plain
//! one is a few of candle's operations: it runs on any device, and the tests hold the other to it. The fused
//! one is a single operation for the CPU, with its derivative written out.
//!
//! Every tensor is a matrix. A batch's texts lie end to end, a row for each word, so that no work is spent
//! on padding.

mod attention;
mod bidirectional;
mod cell;
pub mod fused;
pub mod kernels;
mod linear;
mod memory;
mod output;
mod parameter;

pub use attention::Attention;
pub use bidirectional::Bidirectional;
use candle_core::{Device, Result, Tensor};
pub use cell::{Cell, Gating};
pub use linear::{Embedding, Linear};
pub use memory::{Memory, Spans};
pub use output::Output;
pub use parameter::{Array, Backend, Origin, Parameter, Weights};

/// Through tanh, whose derivative cannot overflow.
pub fn sigmoid(x: &Tensor) -> Result<Tensor> {
    x.affine(0.5, 0.0)?.tanh()?.affine(0.5, 0.5)
}

/// These rows of a matrix.
pub fn select(matrix: &Tensor, rows: impl IntoIterator<Item = usize>) -> Result<Tensor> {
    let rows = rows.into_iter().map(|row| row as u32);
    matrix.index_select(&Tensor::from_iter(rows, matrix.device())?, 0)
}

/// The same, with zeros for each row that is missing.
pub fn select_or_zero(
    matrix: &Tensor,
    rows: impl IntoIterator<Item = Option<usize>>,
) -> Result<Tensor> {
    let past = matrix.dim(0)?;
    select(&matrix.pad_with_zeros(0, 0, 1)?, rows.into_iter().map(|row| row.unwrap_or(past)))
}

/// A constant matrix, from each cell's row and column.
pub fn tabulate<T: candle_core::WithDType>(
    (rows, columns): (usize, usize),
    device: &Device,
    mut cell: impl FnMut(usize, usize) -> T,
) -> Result<Tensor> {
    let mut cells = Vec::with_capacity(rows * columns);
    for row in 0..rows {
        cells.extend((0..columns).map(|column| cell(row, column)));
    }
    Tensor::from_vec(cells, (rows, columns), device)
}

/// Drops a share of the activations in training (Srivastava et al. 2014).
pub struct Dropout {
    share: f32,
    random: fastrand::Rng,
}

impl Dropout {
    pub fn new(share: f32, seed: u64) -> Self {
        Self { share, random: fastrand::Rng::with_seed(seed) }
    }

    pub fn none() -> Self {
        Self::new(0.0, 0)
    }

    pub fn apply(&mut self, x: Tensor) -> Result<Tensor> {
        let bar = (self.share * 256.0) as u8;
        if bar == 0 {
            return Ok(x);
        }
        let (mut draws, scale) = (vec![0; x.elem_count()], 256.0 / (256.0 - f32::from(bar)));
        self.random.fill(&mut draws);
        let mask = draws.iter().map(|&draw| if draw < bar { 0.0 } else { scale });
        x.mul(&Tensor::from_vec(mask.collect(), x.shape(), x.device())?)
    }
}
