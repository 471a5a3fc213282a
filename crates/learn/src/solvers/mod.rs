//! The numerical methods that learners share. They know nothing of text.

pub mod dual;
pub mod lbfgs;
pub mod network;

use wide::f32x4;

/// A dot product in eight running sums.
#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let (mut low, mut high) = (f32x4::ZERO, f32x4::ZERO);
    let half = |eight: &[f32; 8], at: usize| f32x4::new(eight.as_chunks().0[at]);
    for (a, b) in a.iter().zip(b) {
        low += half(a, 0) * half(b, 0);
        high += half(a, 1) * half(b, 1);
    }
    let [p, q, r, s] = (low + high).to_array();
    a_rest.iter().zip(b_rest).fold((p + r) + (q + s), |sum, (a, b)| sum + a * b)
}
