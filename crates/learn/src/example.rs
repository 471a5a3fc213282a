//! A training example.

use gistmill_nn::Matrix;

use crate::labels::WordTargets;

/// One topic's features and labels.
pub struct LabelledExample {
    /// The data set that it comes from. The default learner oversamples small ones.
    pub source: usize,
    /// Each sentence's features.
    pub sentences: Matrix,
    /// Each sentence's label.
    pub labels: Vec<f32>,
    /// How many sentences each document has.
    pub(crate) documents: Vec<usize>,
    pub(crate) words: Option<WordTargets>,
}
