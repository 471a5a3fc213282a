//! Matrix products in f32, f16 and int8, on rten's kernels, which choose their instructions at run time.
//! The right-hand matrix is packed once and used for many products.

mod half;
mod int8;

pub use half::PackedF16;
pub use int8::{Calibration, PackedInt8, Quantized};
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
pub use rten_tensor::Matrix as View;

/// Borrowed values as a matrix of this width.
pub fn view<T>(values: &[T], width: usize) -> View<'_, T> {
    View::from_data([values.len() / width, width], values)
}

/// A right-hand matrix in f32.
pub struct Packed(PackedBMatrix<f32>);

impl Packed {
    /// Packs it.
    pub fn new(right: View) -> Self {
        Self(GemmExecutor::<f32>::new().prepack_b(right))
    }

    /// `out = left * self + beta * out`
    pub fn multiply(&self, left: View, beta: f32, out: &mut [f32]) {
        gemm(GemmInputA::Unpacked(left), GemmInputB::Packed(&self.0), beta, out);
    }
}

/// `sum += leftᵀ * right`
pub fn add_transposed_product(sum: &mut [f32], left: View, right: View) {
    // Unpacked, it would be packed again by each thread, and a single row would get a kernel whose
    // rounding depends on the number of threads.
    let left = GemmExecutor::<f32>::new().prepack_a(left.transposed());
    gemm(GemmInputA::Packed(&left), GemmInputB::Unpacked(right), 1.0, sum);
}

fn gemm(left: GemmInputA<f32>, right: GemmInputB<f32>, beta: f32, out: &mut [f32]) {
    let options = GemmOptions { beta, ..Default::default() };
    GemmExecutor::<f32>::new().gemm(out, left, right, options).expect("a layer's shapes agree");
}
