//! The arithmetic, on rten's kernels, which choose the CPU's widest instructions at run time.

mod half;
mod int8;
mod vector;

use std::ops::Range;

pub use half::Half;
pub use int8::{Int8, Profile, Quantized};
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::{Matrix, NdTensorView};
pub use vector::{add, dot, exponentiate, greatest, log_softmax, multiply, total, vectorized};

/// A vector for each token.
#[derive(Debug, Clone)]
pub struct Rows {
    pub width: usize,
    pub values: Vec<f32>,
}

impl Rows {
    pub fn zeros(count: usize, width: usize) -> Self {
        Self { width, values: vec![0.0; count * width] }
    }

    pub fn count(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.width..][..self.width]
    }

    /// These rows, in this order.
    pub fn pick(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        let values = rows.into_iter().flat_map(|row| self.row(row)).copied().collect();
        Self { width: self.width, values }
    }

    pub fn part(&self, rows: Range<usize>, columns: Range<usize>) -> Matrix<'_> {
        view(&self.values, self.width).slice((rows, columns))
    }
}

/// Values as a matrix with rows of this width.
pub fn view<T>(values: &[T], width: usize) -> Matrix<'_, T> {
    NdTensorView::from_data([values.len() / width, width], values)
}

type Gemm = GemmExecutor<f32, f32, f32>;

/// The right-hand side of products in f32.
pub struct Full(PackedBMatrix<f32>);

impl Full {
    pub fn new(matrix: Matrix) -> Self {
        Self(Gemm::new().prepack_b(matrix))
    }

    pub fn apply(&self, left: Matrix, out: &mut [f32]) {
        let (left, right) = (GemmInputA::Unpacked(left), GemmInputB::Packed(&self.0));
        Gemm::new()
            .gemm(out, left, right, GemmOptions::default())
            .expect("shapes are checked on loading");
    }
}
