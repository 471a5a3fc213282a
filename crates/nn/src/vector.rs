//! Element-wise operations on slices. They are plain loops, which `vectorized!` compiles for each CPU.

use rten_simd::{Isa, SimdOp};

/// Evaluates an expression as compiled for the widest vectors that this processor has. That reaches only
/// what is inlined, so all that it calls must be `#[inline(always)]`. The compiler neither reorders nor
/// fuses arithmetic, so the result is the same on every processor.
#[macro_export]
macro_rules! vectorized {
    ($work:expr) => {
        $crate::vector::dispatch(
            #[inline(always)]
            || $work,
        )
    };
}

#[doc(hidden)]
#[inline(always)]
pub fn dispatch<R>(work: impl FnOnce() -> R) -> R {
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

/// `sum += x`
#[inline(always)]
pub fn add(sum: &mut [f32], x: &[f32]) {
    add_scaled(sum, 1.0, x);
}

/// `sum += factor * x`
#[inline(always)]
pub fn add_scaled(sum: &mut [f32], factor: f32, x: &[f32]) {
    for (sum, x) in sum.iter_mut().zip(x) {
        *sum += factor * x;
    }
}

/// The same with fused multiply-add, which rounds once and is fast only within `vectorized!`.
#[inline(always)]
pub fn add_scaled_fma(sum: &mut [f32], factor: f32, x: &[f32]) {
    for (sum, x) in sum.iter_mut().zip(x) {
        *sum = x.mul_add(factor, *sum);
    }
}

/// `values *= factor`
#[inline(always)]
pub fn scale(values: &mut [f32], factor: f32) {
    for value in values {
        *value *= factor;
    }
}
