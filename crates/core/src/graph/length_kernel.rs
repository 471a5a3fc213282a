//! TextRank's divisor, `1 / (ln a + ln b)` for sentence lengths `a` and `b`, as a product of low rank.
//!
//! For lengths of two or more it is a Cauchy matrix, whose spectrum falls so fast that ten steps of a
//! pivoted Cholesky factorization leave an error near 1e-10. One-word sentences, whose logarithm is
//! 0, take two more factors.

use super::factored::Scale;

const STEPS: usize = 10;
/// The number of factors.
pub const RANK: usize = STEPS + 2;

/// The divisor for two logarithms of lengths; 0 between two one-word sentences.
#[inline]
pub fn exact(a: f64, b: f64) -> f64 {
    if a + b > 0.0 { 1.0 / (a + b) } else { 0.0 }
}

/// The factors for sentences of these lengths.
pub fn factor(lengths: &[usize]) -> Scale<RANK> {
    let mut distinct = lengths.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    let logs: Vec<f64> = distinct.iter().map(|&length| (length.max(1) as f64).ln()).collect();
    let kernel =
        |a: usize, b: usize| if logs[a] * logs[b] > 0.0 { exact(logs[a], logs[b]) } else { 0.0 };

    let mut columns = vec![[0.0; RANK]; logs.len()];
    for step in 0..STEPS {
        let residual = |a: usize, b: usize| {
            kernel(a, b) - (0..step).map(|r| columns[a][r] * columns[b][r]).sum::<f64>()
        };
        let pivot = (0..logs.len()).max_by(|&a, &b| residual(a, a).total_cmp(&residual(b, b)));
        let Some(pivot) = pivot.filter(|&pivot| residual(pivot, pivot) > 1e-14) else { break };
        let scale = residual(pivot, pivot).sqrt();
        let column: Vec<f64> = (0..logs.len()).map(|a| residual(a, pivot) / scale).collect();
        columns.iter_mut().zip(column).for_each(|(factors, value)| factors[step] = value);
    }

    let sides = |(mut left, &log): ([f64; RANK], &f64)| {
        let (single, against_single) = (f64::from(log == 0.0), exact(log, 0.0));
        let mut right = left;
        left[STEPS..].copy_from_slice(&[single, against_single]);
        right[STEPS..].copy_from_slice(&[against_single, single]);
        (left, right)
    };
    Scale {
        classes: lengths
            .iter()
            .map(|length| distinct.partition_point(|other| other < length) as u32)
            .collect(),
        factors: columns.into_iter().zip(&logs).map(sides).collect(),
    }
}
