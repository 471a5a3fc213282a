//! The softmax and its logarithm.

use rten_simd::SimdUnaryOp;
use rten_simd::functional::simd_map;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};
use rten_vecmath::Exp;

use crate::activation::exp;
use crate::reduce::{max, sum, sum_serial};

/// Turns scores into the numerators of their softmax. Returns the maximum score, and their sum.
pub fn exponentiate(scores: &mut [f32]) -> (f32, f32) {
    struct Exponentiate<'a>(&'a mut [f32]);
    impl SimdOp for Exponentiate<'_> {
        type Output = (f32, f32);

        #[inline(always)]
        fn eval<I: Isa>(self, isa: I) -> (f32, f32) {
            let (ops, best) = (isa.f32(), max(self.0, |score| score));
            // The floor keeps out subnormal numbers, on which some CPUs are very slow.
            let (shift, floor) = (ops.splat(best), ops.splat(-60.0));
            let weights = simd_map(
                ops,
                self.0,
                #[inline(always)]
                |score| Exp::apply(isa, ops.max(ops.sub(score, shift), floor)),
            );
            (best, sum(weights, |weight| weight))
        }
    }
    Exponentiate(scores).dispatch()
}

/// Turns logits into log-probabilities, with the rounding of the pretrained transformers.
pub fn log_softmax(logits: &mut [f32]) {
    let (best, sum) = exponentiate(&mut logits.to_vec());
    let rest = sum.ln();
    vectorized!({
        for logit in logits {
            *logit = *logit - best - rest;
        }
    });
}

/// The same with the rounding of the sequence-to-sequence models.
pub fn log_softmax_serial(logits: &mut [f32]) {
    vectorized!({
        let best = max(logits, |logit| logit);
        let sum = sum_serial(
            [logits; 2],
            #[inline(always)]
            |logit, _| exp(logit - best),
        );
        let normalizer = best + sum.ln();
        for logit in logits {
            *logit -= normalizer;
        }
    });
}
