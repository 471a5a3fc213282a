//! The diversity penalty of manifold ranking (Wan, Yang and Xiao 2007): when sentence i is taken, every
//! other j loses `penalty · T_ji · score_i`, where T is the graph with each row scaled to sum to 1.
//!
//! Each pick costs the sentences that share a word with it.

use serde::{Deserialize, Serialize};

use super::lazy::{Objective, Queue, maximize};
use super::{Selection, Selector};
use crate::graph::{Side, Weights, walks};
use crate::rank::{Links, Manifold};
use crate::sparse::Neighbours;

/// The diversity penalty.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Diversity {
    /// Its strength, the paper's ω.
    #[serde(deserialize_with = "crate::parameter::weight")]
    pub penalty: f64,
    /// The weight of a link within a document.
    #[serde(deserialize_with = "crate::parameter::weight")]
    pub within: f64,
    /// The weight of a link between documents.
    #[serde(deserialize_with = "crate::parameter::weight")]
    pub across: f64,
}

impl Default for Diversity {
    fn default() -> Self {
        let Manifold { within, across, .. } = Manifold::default();
        Self { penalty: 8.0, within, across }
    }
}

struct Penalized<F> {
    /// Each sentence's first score, times the penalty.
    strengths: Vec<f64>,
    scores: Vec<f64>,
    lower: F,
}

impl<F: FnMut(usize, &mut dyn FnMut(usize, f64))> Objective for Penalized<F> {
    fn gain(&mut self, _: &Selection, sentence: usize) -> Option<f64> {
        Some(self.scores[sentence])
    }

    fn take(&mut self, sentence: usize) {
        (self.lower)(sentence, &mut |j, share| self.scores[j] -= self.strengths[sentence] * share);
    }
}

impl Diversity {
    /// Selects on any graph: `column(i, visit)` calls `visit` with each `j` and its `T_ji`.
    pub fn select_with(
        &self,
        selection: &mut Selection,
        column: impl FnMut(usize, &mut dyn FnMut(usize, f64)),
    ) {
        let scores = selection.scores().to_vec();
        let strengths = scores.iter().map(|score| score * self.penalty).collect();
        let queue = Queue::new(scores.iter().copied().enumerate());
        maximize(selection, &mut Penalized { strengths, scores, lower: column }, queue);
    }
}

impl Selector for Diversity {
    fn select(&self, selection: &mut Selection) {
        let links = Links::new(selection.context(), self.within, self.across);
        let (degrees, sentences) = (links.degrees(Side::Both), selection.analysis().sentences());
        let mut neighbours = Neighbours::new(&links.vectors);
        self.select_with(selection, |i, visit| {
            neighbours.for_each(i + 1, |node, cosine| {
                if node > 0 && degrees[node] > walks::ISOLATED {
                    let inner = sentences[node - 1].document == sentences[i].document;
                    let weight = if inner { self.within } else { self.across };
                    visit(node - 1, weight * cosine / degrees[node]);
                }
            });
        });
    }
}
