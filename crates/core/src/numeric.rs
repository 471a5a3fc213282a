//! Arithmetic that the models of several crates share.

use rten_simd::{Isa, SimdOp};

/// Runs `work` as compiled for the widest vectors that this processor has. That reaches only what is
/// inlined, so the closure and all that it calls must be `#[inline(always)]`. The compiler neither reorders
/// nor fuses arithmetic, so the result is the same on every processor.
#[inline(always)]
pub fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    struct Work<F>(F);
    impl<R, F: FnOnce() -> R> SimdOp for Work<F> {
        type Output = R;

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) -> R {
            self.0()
        }
    }
    Work(work).dispatch()
}

/// A dot product in eight running sums, which the compiler can vectorize.
#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    let [p, q, r, s] = [sums[0] + sums[4], sums[1] + sums[5], sums[2] + sums[6], sums[3] + sums[7]];
    a_rest.iter().zip(b_rest).fold((p + r) + (q + s), |sum, (a, b)| sum + a * b)
}

/// Adam (Kingma and Ba 2015), with decoupled weight decay.
#[derive(Default)]
pub struct Adam {
    moments: Vec<(f32, f32)>,
    steps: i32,
}

impl Adam {
    /// Takes a step, and clears the gradient.
    pub fn step(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f32, decay: f32) {
        self.moments.resize(weights.len(), (0.0, 0.0));
        self.steps += 1;
        let corrected =
            rate * (1.0 - 0.999_f32.powi(self.steps)).sqrt() / (1.0 - 0.9_f32.powi(self.steps));
        for ((weight, slope), (mean, square)) in
            weights.iter_mut().zip(gradient).zip(&mut self.moments)
        {
            // The small term keeps an idle weight's moments out of the slow, subnormal numbers.
            let slope = std::mem::take(slope) + 1e-12;
            (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.999 * *square + 0.001 * slope * slope);
            *weight -= corrected * *mean / (square.sqrt() + 1e-7) + rate * decay * *weight;
        }
    }
}
