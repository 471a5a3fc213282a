//! A summary as the sum of its sentences' vectors, for selectors that rescore everything at each pick.

use super::Selection;
use crate::sparse::Matrix;

/// Each pick costs a pass over the candidates, so there are at most this many.
const CANDIDATES: usize = 5000;

/// The sum of the vectors taken so far.
pub struct VectorSum<'a> {
    vectors: &'a Matrix,
    candidates: Vec<usize>,
    sum: Vec<f64>,
    square: f64,
}

impl<'a> VectorSum<'a> {
    /// An empty sum; `merit` decides the candidates where there are too many.
    pub fn new(
        selection: &mut Selection,
        vectors: &'a Matrix,
        merit: impl Fn(usize) -> f64,
    ) -> Self {
        let candidates = selection.shortlist(CANDIDATES, merit);
        Self { vectors, candidates, sum: vec![0.0; vectors.width()], square: 0.0 }
    }

    /// The admitted sentence with the greatest `value(sentence, its product with the sum, the sum's square)`.
    pub fn best(
        &mut self,
        selection: &Selection,
        value: impl Fn(usize, f64, f64) -> f64,
    ) -> Option<(usize, f64)> {
        self.candidates.retain(|&i| selection.admits(i));
        let values = self
            .candidates
            .iter()
            .map(|&i| (i, value(i, self.vectors.dot(i, &self.sum), self.square)));
        values.reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    /// Adds a sentence to the selection and the sum.
    pub fn take(&mut self, selection: &mut Selection, sentence: usize, gain: f64) {
        selection.take(sentence, gain);
        self.square += 2.0 * self.vectors.dot(sentence, &self.sum) + self.vectors.square(sentence);
        self.vectors.add_row(sentence, 1.0, &mut self.sum);
    }
}
