//! Arithmetic on slices. The loops are plain, and written so that the compiler vectorizes them.

pub use gistmill_core::numeric::vectorized;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::Matrix;

/// A right-hand matrix, laid out for many products.
pub type Packed = PackedBMatrix<f32>;

/// Right to about one part in a million from -60 to 60, and level beyond, so never zero or infinite.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    // Adding this leaves a number's nearest integer in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    let x = x.clamp(-60.0, 60.0);
    let twos = x.mul_add(std::f32::consts::LOG2_E, ROUNDER);
    let rest = (twos - ROUNDER).mul_add(-std::f32::consts::LN_2, x);
    let series = rest.mul_add(1.0 / 720.0, 1.0 / 120.0).mul_add(rest, 1.0 / 24.0);
    let series = series.mul_add(rest, 1.0 / 6.0).mul_add(rest, 0.5).mul_add(rest, 1.0);
    series.mul_add(rest, 1.0) * f32::from_bits(twos.to_bits().wrapping_add(127) << 23)
}

#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

#[inline(always)]
pub fn tanh(x: f32) -> f32 {
    1.0 - 2.0 / (1.0 + exp(2.0 * x))
}

/// The sum of `term` over the pairs of two slices, always in the same order.
#[inline(always)]
pub fn sum_of(a: &[f32], b: &[f32], term: impl Fn(f32, f32) -> f32) -> f32 {
    const LANES: usize = 32;
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            sums[lane] += term(a[lane], b[lane]);
        }
    }
    let mut eight = [0.0; 8];
    for lane in 0..8 {
        eight[lane] = (sums[lane] + sums[lane + 8]) + (sums[lane + 16] + sums[lane + 24]);
    }
    let mut sum = 0.0;
    for part in eight {
        sum += part;
    }
    for (&a, &b) in a_rest.iter().zip(b_rest) {
        sum += term(a, b);
    }
    sum
}

#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    sum_of(a, b, |a, b| a * b)
}

#[inline(always)]
pub fn add(sum: &mut [f32], x: &[f32]) {
    for (sum, x) in sum.iter_mut().zip(x) {
        *sum += x;
    }
}

#[inline(always)]
pub fn add_scaled(sum: &mut [f32], scale: f32, x: &[f32]) {
    for (sum, x) in sum.iter_mut().zip(x) {
        *sum = x.mul_add(scale, *sum);
    }
}

/// One row of a matrix of this width.
#[inline(always)]
pub fn row(matrix: &[f32], width: usize, row: usize) -> &[f32] {
    &matrix[row * width..][..width]
}

#[inline(always)]
pub fn row_mut(matrix: &mut [f32], width: usize, row: usize) -> &mut [f32] {
    &mut matrix[row * width..][..width]
}

/// These rows of a matrix.
pub fn gather(matrix: &[f32], width: usize, rows: impl Iterator<Item = usize>) -> Vec<f32> {
    let mut gathered = Vec::with_capacity(rows.size_hint().0 * width);
    rows.for_each(|at| gathered.extend_from_slice(row(matrix, width, at)));
    gathered
}

pub fn matrix(values: &[f32], width: usize) -> Matrix<'_> {
    Matrix::from_data([values.len() / width, width], values)
}

pub fn pack(right: Matrix) -> Packed {
    GemmExecutor::<f32>::new().prepack_b(right)
}

/// Sets `out` to the product, plus `kept` times what it held.
pub fn multiply(out: &mut [f32], kept: f32, left: Matrix, right: &Packed) {
    gemm(out, kept, GemmInputA::Unpacked(left), GemmInputB::Packed(right));
}

/// Adds the transpose of `left` times `right` to `sum`.
pub fn add_transposed_product(sum: &mut [f32], left: Matrix, right: Matrix) {
    // Left alone, the library would lay it out again for each thread, and for a single row would take a
    // kernel that rounds by the number of threads.
    let left = GemmExecutor::<f32>::new().prepack_a(left.transposed());
    gemm(sum, 1.0, GemmInputA::Packed(&left), GemmInputB::Unpacked(right));
}

fn gemm(out: &mut [f32], beta: f32, left: GemmInputA<f32>, right: GemmInputB<f32>) {
    let options = GemmOptions { beta, ..Default::default() };
    GemmExecutor::<f32>::new().gemm(out, left, right, options).expect("a layer's shapes agree");
}
