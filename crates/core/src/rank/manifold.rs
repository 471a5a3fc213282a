//! Manifold ranking (Wan, Yang and Xiao 2007): the topic's score spreads over the graph of sentences,
//! more freely between documents than within one.
//!
//! Linear in the text: the weights are `across` times all cosines, less the difference to `within`
//! times the cosines inside each document. The paper's diversity penalty is the selector
//! [`Diversity`](crate::select::Diversity). Without a query, the topic is the whole input.

use serde::{Deserialize, Serialize};

use super::{Context, Ranker, Ranking, similarity};
use crate::error::Error;
use crate::graph::{self, Side, Weights, walks};
use crate::sparse::Matrix;

/// Manifold ranking.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Manifold {
    /// The share of a score that comes from the neighbours.
    #[serde(deserialize_with = "crate::parameter::damping")]
    pub alpha: f64,
    /// The weight of a link within a document, the paper's λ1.
    #[serde(deserialize_with = "crate::parameter::weight")]
    pub within: f64,
    /// The weight of a link between documents, the paper's λ2.
    #[serde(deserialize_with = "crate::parameter::weight")]
    pub across: f64,
}

impl Default for Manifold {
    fn default() -> Self {
        Self { alpha: 0.6, within: 0.3, across: 1.0 }
    }
}

/// The graph: node 0 is the topic, which is a document of its own, and the sentences follow.
pub struct Links {
    /// Each node's unit vector.
    pub vectors: Matrix,
    cosines: Box<dyn Weights>,
    inner_cosines: Box<dyn Weights>,
    within: f64,
    across: f64,
}

impl Links {
    /// The graph of this input and query.
    pub fn new(context: &Context, within: f64, across: f64) -> Self {
        let vectors = similarity::vectors(context);
        // With columns of its own for each document, only sentences of one document meet.
        let (mut columns, mut width) = (vec![(usize::MAX, 0); vectors.width()], 0);
        let mut rows = vec![Vec::new()];
        for (sentence, node) in context.analysis.sentences().iter().zip(1..) {
            let entry = |(term, value): (usize, f64)| {
                if columns[term].0 != sentence.document {
                    columns[term] = (sentence.document, width);
                    width += 1;
                }
                (columns[term].1, value)
            };
            rows.push(vectors.row(node).map(entry).collect());
        }
        let inner_cosines = graph::dot_products(&Matrix::from_rows(width, rows));
        Self { cosines: graph::dot_products(&vectors), inner_cosines, vectors, within, across }
    }
}

impl Weights for Links {
    fn size(&self) -> usize {
        self.vectors.height()
    }

    fn apply(&self, side: Side, v: &[f64], out: &mut [f64]) {
        let mut inner = vec![0.0; v.len()];
        self.inner_cosines.apply(side, v, &mut inner);
        self.cosines.apply(side, v, out);
        for (out, inner) in out.iter_mut().zip(inner) {
            *out = self.across * (*out - inner) + self.within * inner;
        }
    }
}

impl Ranker for Manifold {
    fn rank(&self, context: &Context) -> Result<Ranking, Error> {
        let links = Links::new(context, self.within, self.across);
        Ok(walks::spread(&links, self.alpha).into_iter().skip(1).collect())
    }

    fn reads_query(&self) -> bool {
        true
    }
}
