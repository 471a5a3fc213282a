//! The numerical methods that learners share. They know nothing of text.

pub mod dual;
pub mod lbfgs;
pub mod network;

/// A dot product in eight running sums, so that the compiler may vectorize.
#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    let [p, q, r, s] = [sums[0] + sums[4], sums[1] + sums[5], sums[2] + sums[6], sums[3] + sums[7]];
    a_rest.iter().zip(b_rest).fold((p + r) + (q + s), |sum, (a, b)| sum + a * b)
}
