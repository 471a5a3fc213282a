//! Graphs that count edges. No factoring gives those, so the similar pairs are found by a join.

use super::{Side, Weights};
use crate::error::Error;
use crate::sparse::Matrix;

/// The most shared words, summed over pairs of sentences, that a join will look at.
const MOST_MEETINGS: usize = 60_000_000;

/// Calls `visit(i, j, product)` for each pair of rows `j < i` whose dot product is above the
/// threshold, in order of `i`. The threshold must not be negative.
///
/// A row's commonest columns stay out of the index while they alone cannot lift a product over the
/// threshold (Bayardo, Ma and Srikant 2007), which removes the longest lists.
pub(crate) fn for_each_pair(
    rows: &Matrix,
    threshold: f64,
    mut visit: impl FnMut(usize, usize, f64),
) -> Result<(), Error> {
    let n = rows.height();
    let frequencies = rows.column_counts();
    let longest = (0..n).map(|i| rows.square(i)).fold(0.0, f64::max);
    let parts = (0..n).map(|i| {
        let mut entries: Vec<_> = rows.row(i).collect();
        entries.sort_by_key(|&(column, _)| std::cmp::Reverse(frequencies[column]));
        let mut square = 0.0;
        let harmless = entries.iter().take_while(|(_, value)| {
            square += value * value;
            square * longest < threshold * threshold
        });
        let rare = entries.split_off(harmless.count());
        (entries, rare)
    });
    let (common, rare): (Vec<_>, Vec<_>) = parts.unzip();
    let common = Matrix::from_rows(rows.width(), common);
    let index = Matrix::from_rows(rows.width(), rare).transpose();
    let meetings =
        (0..rows.width()).map(|column| index.row(column).len() * frequencies[column] as usize / 2);
    if meetings.sum::<usize>() > MOST_MEETINGS {
        return Err(Error::TooManyPairs { sentences: n, limit: MOST_MEETINGS });
    }

    let (mut products, mut met, mut own) = (vec![0.0; n], Vec::new(), vec![0.0; rows.width()]);
    for i in 0..n {
        for (column, value) in rows.row(i) {
            own[column] = value;
            for (j, other) in index.row(column).take_while(|&(j, _)| j < i) {
                if products[j] == 0.0 {
                    met.push(j);
                }
                products[j] += value * other;
            }
        }
        for j in met.drain(..) {
            let product = std::mem::take(&mut products[j]) + common.dot(j, &own);
            if product > threshold {
                visit(i, j, product);
            }
        }
        rows.columns(i).for_each(|column| own[column] = 0.0);
    }
    Ok(())
}

/// A weight of 1 between each pair of similar sentences.
pub struct Edges {
    /// Each sentence's earlier neighbours.
    earlier: Vec<Vec<u32>>,
}

impl Edges {
    /// Links the rows whose dot product is above the threshold.
    pub fn above(rows: &Matrix, threshold: f64) -> Result<Self, Error> {
        Self::linking(rows, threshold, |_, _| true)
    }

    /// Links those of them that `allowed` lets through.
    pub fn linking(
        rows: &Matrix,
        threshold: f64,
        allowed: impl Fn(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        let mut earlier = vec![Vec::new(); rows.height()];
        for_each_pair(rows, threshold, |i, j, _| {
            if allowed(i, j) {
                earlier[i].push(j as u32);
            }
        })?;
        Ok(Self { earlier })
    }
}

impl Weights for Edges {
    fn size(&self) -> usize {
        self.earlier.len()
    }

    fn apply(&self, side: Side, v: &[f64], out: &mut [f64]) {
        out.fill(0.0);
        for (i, earlier) in self.earlier.iter().enumerate() {
            if side != Side::Later {
                out[i] += earlier.iter().map(|&j| v[j as usize]).sum::<f64>();
            }
            if side != Side::Earlier {
                earlier.iter().for_each(|&j| out[j as usize] += v[i]);
            }
        }
    }
}
