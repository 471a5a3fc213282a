//! Operations on one vector. Most are plain loops, which [`vectorized`] compiles for each kind of CPU.

pub use gistmill_core::numeric::vectorized;
use rten_simd::functional::simd_map;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_vecmath::Exp;

/// Combines a term of each pair of values. The compiler may not reorder sums, so they go in lanes.
#[inline(always)]
fn fold(
    a: &[f32],
    b: &[f32],
    start: f32,
    term: impl Fn(f32, f32) -> f32,
    join: impl Fn(f32, f32) -> f32,
) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<32>(), b.as_chunks::<32>());
    let mut lanes = [start; 32];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..32 {
            lanes[lane] = join(lanes[lane], term(a[lane], b[lane]));
        }
    }
    let mut rest = start;
    for (&a, &b) in a_rest.iter().zip(b_rest) {
        rest = join(rest, term(a, b));
    }
    for half in [16, 8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] = join(lanes[lane], lanes[lane + half]);
        }
    }
    join(lanes[0], rest)
}

#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    fold(a, b, 0.0, |a, b| a * b, |a, b| a + b)
}

/// The sum of a function of the values.
#[inline(always)]
pub fn total(values: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    fold(values, values, 0.0, |value, _| term(value), |a, b| a + b)
}

/// The greatest of a function of the values.
#[inline(always)]
pub fn greatest(values: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    fold(values, values, f32::MIN, |value, _| term(value), |a, b| if a > b { a } else { b })
}

#[inline(always)]
pub fn add(sum: &mut [f32], factor: f32, other: &[f32]) {
    for (sum, other) in sum.iter_mut().zip(other) {
        *sum += factor * other;
    }
}

#[inline(always)]
pub fn multiply(values: &mut [f32], factor: f32) {
    for value in values {
        *value *= factor;
    }
}

/// Turns scores into the numerators of their softmax. Returns the score that became 1, and their sum.
pub fn exponentiate(scores: &mut [f32]) -> (f32, f32) {
    struct Exponentiate<'a>(&'a mut [f32]);
    impl SimdOp for Exponentiate<'_> {
        type Output = (f32, f32);

        #[inline(always)]
        fn eval<I: Isa>(self, isa: I) -> (f32, f32) {
            let (ops, best) = (isa.f32(), greatest(self.0, |score| score));
            // The floor keeps out subnormal numbers, on which some CPUs are very slow.
            let (shift, floor) = (ops.splat(best), ops.splat(-60.0));
            let weights = simd_map(
                ops,
                self.0,
                #[inline(always)]
                |score| Exp::apply(isa, ops.max(ops.sub(score, shift), floor)),
            );
            (best, total(weights, |weight| weight))
        }
    }
    Exponentiate(scores).dispatch()
}

/// Turns logits into log-probabilities.
pub fn log_softmax(logits: &mut [f32]) {
    let (best, sum) = exponentiate(&mut logits.to_vec());
    let rest = sum.ln();
    vectorized(
        #[inline(always)]
        || {
            for logit in logits {
                *logit = *logit - best - rest;
            }
        },
    );
}
