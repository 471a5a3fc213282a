//! Sums, dot products and maxima.
//!
//! The compiler may not reorder floating-point additions, so terms are accumulated in independent lanes,
//! which it can vectorize. The order in which the lanes are combined decides the last bit of the result,
//! and each family of models keeps its own.

use std::ops::Add;

/// Accumulates a term of each pair in `N` lanes. The pairs that do not fill all lanes are returned.
#[inline(always)]
fn accumulate<'a, const N: usize>(
    [a, b]: [&'a [f32]; 2],
    start: f32,
    term: &impl Fn(f32, f32) -> f32,
    join: &impl Fn(f32, f32) -> f32,
) -> ([f32; N], impl Iterator<Item = (&'a f32, &'a f32)>) {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<N>(), b.as_chunks::<N>());
    let mut lanes = [start; N];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..N {
            lanes[lane] = join(lanes[lane], term(a[lane], b[lane]));
        }
    }
    (lanes, a_rest.iter().zip(b_rest))
}

/// Reduces 32 lanes pairwise: the order of the pretrained transformers.
#[inline(always)]
fn pairwise(
    inputs: [&[f32]; 2],
    start: f32,
    term: impl Fn(f32, f32) -> f32,
    join: impl Fn(f32, f32) -> f32,
) -> f32 {
    let ((mut lanes, pairs), mut rest) = (accumulate::<32>(inputs, start, &term, &join), start);
    for (&a, &b) in pairs {
        rest = join(rest, term(a, b));
    }
    for half in [16, 8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] = join(lanes[lane], lanes[lane + half]);
        }
    }
    join(lanes[0], rest)
}

/// The dot product.
#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    pairwise([a, b], 0.0, |a, b| a * b, f32::add)
}

/// The sum of a function of the values.
#[inline(always)]
pub fn sum(values: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    pairwise([values; 2], 0.0, |value, _| term(value), f32::add)
}

/// The maximum of a function of the values.
#[inline(always)]
pub fn max(values: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    pairwise([values; 2], f32::MIN, |value, _| term(value), |a, b| if a > b { a } else { b })
}

/// The dot product in 8 lanes, for the short vectors of the rankers and the compressor.
#[inline(always)]
pub fn dot_short(a: &[f32], b: &[f32]) -> f32 {
    let (sums, pairs) = accumulate::<8>([a, b], 0.0, &|a, b| a * b, &f32::add);
    let [p, q, r, s] = [sums[0] + sums[4], sums[1] + sums[5], sums[2] + sums[6], sums[3] + sums[7]];
    pairs.fold((p + r) + (q + s), |sum, (a, b)| sum + a * b)
}

/// Sums a term of each pair in 32 lanes, and adds up the lanes one after another: the order of the
/// sequence-to-sequence models.
#[inline(always)]
pub(crate) fn sum_serial(inputs: [&[f32]; 2], term: impl Fn(f32, f32) -> f32) -> f32 {
    let (sums, pairs) = accumulate::<32>(inputs, 0.0, &term, &f32::add);
    let (mut eight, mut sum) = ([0.0; 8], 0.0);
    for lane in 0..8 {
        eight[lane] = (sums[lane] + sums[lane + 8]) + (sums[lane + 16] + sums[lane + 24]);
    }
    for part in eight {
        sum += part;
    }
    for (&a, &b) in pairs {
        sum += term(a, b);
    }
    sum
}

/// The dot product in that order.
#[inline(always)]
pub fn dot_serial(a: &[f32], b: &[f32]) -> f32 {
    sum_serial([a, b], |a, b| a * b)
}

#[test]
fn every_order_is_exact_on_integers_of_any_length() {
    for length in 1..100 {
        let values = Vec::from_fn(length, |at| at as f32 + 1.0);
        let squares = (length * (length + 1) * (2 * length + 1) / 6) as f32;
        assert_eq!([dot, dot_short, dot_serial].map(|dot| dot(&values, &values)), [squares; 3]);
        assert_eq!((sum(&values, |x| x * x), max(&values, |x| -x)), (squares, -1.0));
    }
}
