//! Sentence graphs as linear operators.
//!
//! Iterative rankers need only products with the weight matrix. Where a weight is a dot product of
//! two sentences, such a product takes time linear in the text and the matrix is never built.

mod dense;
mod edges;
mod factored;
mod length_kernel;
pub mod walks;

pub use dense::Dense;
pub use edges::Edges;
pub(crate) use edges::for_each_pair;
use factored::Factored;
use serde::{Deserialize, Serialize};

use crate::sparse::Matrix;

/// Which of a sentence's neighbours a product sums over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// Those before it.
    Earlier,
    /// Those after it.
    Later,
    /// All but itself.
    Both,
}

/// Symmetric weights between sentences, without self-links.
pub trait Weights {
    /// The number of sentences.
    fn size(&self) -> usize;

    /// Sets `out[i]` to the sum of `w(i, j) * v[j]` over the sentences `j` on that side of `i`.
    fn apply(&self, side: Side, v: &[f64], out: &mut [f64]);

    /// Each sentence's total weight towards that side.
    fn degrees(&self, side: Side) -> Vec<f64> {
        let mut degrees = vec![0.0; self.size()];
        self.apply(side, &vec![1.0; self.size()], &mut degrees);
        degrees
    }
}

/// Weights that are the dot products of the rows.
pub fn dot_products(rows: &Matrix) -> Box<dyn Weights> {
    let rows = shared_columns(rows);
    if is_short(&rows, 1) {
        Box::new(Dense::of_products(&rows))
    } else {
        Box::new(Factored::plain(rows))
    }
}

/// TextRank's weights: the rows' dot products over the sum of the logarithms of their lengths.
pub fn overlaps(rows: &Matrix, lengths: &[usize]) -> Box<dyn Weights> {
    let rows = shared_columns(rows);
    if !is_short(&rows, length_kernel::RANK) {
        return Box::new(Factored::scaled(rows, length_kernel::factor(lengths)));
    }
    let logs: Vec<f64> = lengths.iter().map(|&length| (length.max(1) as f64).ln()).collect();
    Box::new(Dense::of_products(&rows).scaled(|i, j| length_kernel::exact(logs[i], logs[j])))
}

/// Drops the columns that link nothing, so that a row is empty just when its sentence is isolated.
fn shared_columns(rows: &Matrix) -> Matrix {
    let counts = rows.column_counts();
    rows.map(|column, value| if counts[column] > 1 { value } else { 0.0 })
}

/// Whether a product with the full matrix, which vectorizes well, beats one with its factors.
fn is_short(rows: &Matrix, rank: usize) -> bool {
    rows.height() <= 400 && rows.height().pow(2) <= 10 * rows.entries() * rank.div_ceil(3)
}

/// Which way the edges between sentences point.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    /// Both ways.
    #[default]
    Undirected,
    /// From a sentence to later ones.
    Forward,
    /// From a sentence to earlier ones.
    Backward,
}

/// A directed, weighted graph, known by its products.
pub trait Graph {
    /// The number of nodes.
    fn size(&self) -> usize;

    /// Sets `out[i]` to the sum of `w * v[j]` over the edges from `i` to `j`.
    fn outgoing(&self, v: &[f64], out: &mut [f64]);

    /// Sets `out[i]` to the sum of `w * v[j]` over the edges from `j` to `i`.
    fn incoming(&self, v: &[f64], out: &mut [f64]);

    /// Its weights, if every edge points both ways.
    fn undirected(&self) -> Option<&dyn Weights> {
        None
    }
}

/// Weights with a direction.
pub struct Directed<'a>(pub &'a dyn Weights, pub Direction);

impl Directed<'_> {
    /// Where a sentence's targets and its sources stand.
    fn sides(&self) -> (Side, Side) {
        match self.1 {
            Direction::Undirected => (Side::Both, Side::Both),
            Direction::Forward => (Side::Later, Side::Earlier),
            Direction::Backward => (Side::Earlier, Side::Later),
        }
    }
}

impl Graph for Directed<'_> {
    fn size(&self) -> usize {
        self.0.size()
    }

    fn outgoing(&self, v: &[f64], out: &mut [f64]) {
        self.0.apply(self.sides().0, v, out);
    }

    fn incoming(&self, v: &[f64], out: &mut [f64]) {
        self.0.apply(self.sides().1, v, out);
    }

    fn undirected(&self) -> Option<&dyn Weights> {
        (self.1 == Direction::Undirected).then_some(self.0)
    }
}

/// The same graph with every edge turned round.
pub struct Reversed<'a>(pub &'a dyn Graph);

impl Graph for Reversed<'_> {
    fn size(&self) -> usize {
        self.0.size()
    }

    fn outgoing(&self, v: &[f64], out: &mut [f64]) {
        self.0.incoming(v, out);
    }

    fn incoming(&self, v: &[f64], out: &mut [f64]) {
        self.0.outgoing(v, out);
    }
}
