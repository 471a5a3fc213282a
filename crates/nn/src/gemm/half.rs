//! Products with a matrix that is stored in f16, for attention's keys and values.
//!
//! Each step of decoding reads all of them for a few rows, so it is bound by their size. Eight bits would be
//! too few: the many small weights of attention would round to nothing.

use rten_simd::ops::{BitOps, Extend, NarrowSaturate, NumOps};
use rten_simd::{Isa, SimdOp, f16};
use rten_tensor::MatrixLayout;
use rten_tensor::prelude::*;

use super::View;

/// A right-hand matrix, in panels of as many columns as a vector of f16 holds.
pub struct PackedF16 {
    columns: usize,
    panels: Vec<f16>,
}

impl PackedF16 {
    /// Rounds and packs it.
    pub fn new(matrix: View) -> Self {
        Pack(matrix).dispatch()
    }

    /// `out = left * self`
    pub fn multiply(&self, left: &[f32], out: &mut [f32]) {
        Product { left, right: self, out }.dispatch();
    }
}

struct Pack<'a>(View<'a>);

impl SimdOp for Pack<'_> {
    type Output = PackedF16;

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) -> PackedF16 {
        let ([depth, columns], lanes) = (self.0.shape(), isa.f16().len());
        let mut panels = vec![f16::from_bits(0); depth * columns.next_multiple_of(lanes)];
        let mut panel = vec![0.0; depth * lanes];
        for (index, packed) in panels.chunks_exact_mut(depth * lanes).enumerate() {
            let (first, width) = (index * lanes, lanes.min(columns - index * lanes));
            for (k, row) in panel.chunks_exact_mut(lanes).enumerate() {
                for (column, value) in row[..width].iter_mut().enumerate() {
                    *value = self.0[[k, first + column]];
                }
            }
            for (row, packed) in panel.chunks_exact(lanes).zip(packed.chunks_exact_mut(lanes)) {
                let [low, high] = isa.f32().load_many::<2>(row);
                isa.f16().store(isa.f32().narrow_saturate(low, high), packed);
            }
        }
        PackedF16 { columns: self.0.cols(), panels }
    }
}

struct Product<'a> {
    left: &'a [f32],
    right: &'a PackedF16,
    out: &'a mut [f32],
}

impl SimdOp for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (PackedF16 { columns, panels }, lanes) = (self.right, isa.f16().len());
        let depth = panels.len() / columns.next_multiple_of(lanes);
        for (index, panel) in panels.chunks_exact(depth * lanes).enumerate() {
            // Four rows keep both multipliers busy, and more would spill the registers of AVX2.
            for (left, out) in self.left.chunks(4 * depth).zip(self.out.chunks_mut(4 * columns)) {
                let first = index * lanes;
                match left.len() / depth {
                    1 => tile::<I, 1>(isa, left, panel, out, first),
                    2 => tile::<I, 2>(isa, left, panel, out, first),
                    3 => tile::<I, 3>(isa, left, panel, out, first),
                    _ => tile::<I, 4>(isa, left, panel, out, first),
                }
            }
        }
    }
}

/// Fills the panel's columns, from `first`, in `ROWS` rows of `out`.
#[inline(always)]
fn tile<I: Isa, const ROWS: usize>(
    isa: I,
    left: &[f32],
    panel: &[f16],
    out: &mut [f32],
    first: usize,
) {
    let (full, half) = (isa.f32(), isa.f16());
    let (depth, columns) = (panel.len() / half.len(), out.len() / ROWS);
    let rows: [&[f32]; ROWS] = std::array::from_fn(|row| &left[row * depth..][..depth]);
    let mut sums = [[full.zero(); 2]; ROWS];
    for (k, right) in (0..depth).zip(panel.chunks_exact(half.len())) {
        let right = half.load(right);
        let (low, high) = (half.extend_low(right), half.extend_high(right));
        for row in 0..ROWS {
            let factor = full.splat(rows[row][k]);
            sums[row] =
                [full.mul_add(factor, low, sums[row][0]), full.mul_add(factor, high, sums[row][1])];
        }
    }
    for (row, [low, high]) in sums.into_iter().enumerate() {
        let (out, mut both) = (&mut out[row * columns..][first..columns], [0.0; 32]);
        if out.len() >= half.len() {
            full.store(low, out);
            full.store(high, &mut out[full.len()..]);
        } else {
            full.store(low, &mut both);
            full.store(high, &mut both[full.len()..]);
            out.copy_from_slice(&both[..out.len()]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gemm::view;

    #[test]
    fn products_of_any_shape_equal_the_plain_ones() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let [rows, depth, columns] = [15, 40, 70].map(|limit| random.usize(1..limit));
            // Small whole numbers are exact in f16.
            let mut numbers = |count| Vec::from_iter((0..count).map(|_| f32::from(random.i8(..))));
            let (left, right) = (numbers(rows * depth), numbers(columns * depth));
            let mut out = vec![f32::NAN; rows * columns];
            PackedF16::new(view(&right, depth).transposed()).multiply(&left, &mut out);
            let plain = |row: &[f32], column: &[f32]| {
                row.iter().zip(column).map(|(a, b)| a * b).sum::<f32>()
            };
            let plain = left
                .chunks(depth)
                .flat_map(|row| right.chunks(depth).map(move |column| plain(row, column)));
            assert_eq!(out, plain.collect::<Vec<_>>());
        }
    }
}
