//! Concept coverage (Gillick and Favre 2009): cover the greatest weight of distinct bigrams.
//!
//! A concept is a pair of adjacent stems, not both stop words. It weighs the number of documents that
//! hold it, or of sentences where there is one document. Finding concepts and the greedy search are
//! nearly linear in the text.

mod exact;

pub use exact::ExactCoverage;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::lazy::{Objective, maximize, unbounded};
use super::{Selection, Selector};
use crate::cues;
use crate::sparse::Matrix;

/// Greedy concept coverage: by gain for the cost, or by plain gain if that ends better.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Coverage {
    /// The fewest documents or sentences that must hold a concept. 0 means 1 with a query, 3 for five
    /// documents or more, and otherwise 2. It is lowered where no concept would be left.
    pub min_count: usize,
    /// Shorter sentences, like pure quotations, are not taken while others remain.
    pub min_words: usize,
}

impl Default for Coverage {
    fn default() -> Self {
        Self { min_count: 0, min_words: 10 }
    }
}

/// The concepts of each sentence, and what each is worth while it is not covered.
#[derive(Clone)]
struct Concepts<'a> {
    held: &'a Matrix,
    weights: Vec<f64>,
    per_cost: bool,
}

impl Concepts<'_> {
    fn value(&self, sentence: usize) -> f64 {
        self.held.columns(sentence).map(|concept| self.weights[concept]).sum()
    }

    /// Runs the greedy search from an empty selection, and returns the weight that it covers.
    fn run(mut self, selection: &mut Selection, candidates: &[usize]) -> f64 {
        let total: f64 = self.weights.iter().sum();
        selection.clear();
        maximize(selection, &mut self, unbounded(candidates.iter().copied()));
        total - self.weights.iter().sum::<f64>()
    }
}

impl Objective for Concepts<'_> {
    fn gain(&mut self, selection: &Selection, sentence: usize) -> Option<f64> {
        let cost = if self.per_cost { selection.cost(sentence) } else { 1.0 };
        Some(self.value(sentence) / cost).filter(|&gain| gain > 0.0)
    }

    fn take(&mut self, sentence: usize) {
        self.held.columns(sentence).for_each(|concept| self.weights[concept] = 0.0);
    }
}

/// One instance of the coverage problem.
struct Problem {
    held: Matrix,
    weights: Vec<f64>,
    candidates: Vec<usize>,
}

impl Problem {
    fn concepts(&self, per_cost: bool) -> Concepts<'_> {
        Concepts { held: &self.held, weights: self.weights.clone(), per_cost }
    }

    /// Leaves the greedy choice in the selection, and returns the weight that it covers.
    fn solve_greedily(&self, selection: &mut Selection) -> f64 {
        let run = |selection: &mut Selection, per_cost| {
            self.concepts(per_cost).run(selection, &self.candidates)
        };
        let plain = if selection.limit().by_length { run(selection, false) } else { 0.0 };
        let thrifty = run(selection, true);
        if plain > thrifty { run(selection, false) } else { thrifty }
    }
}

impl Coverage {
    fn problem(&self, selection: &Selection) -> Problem {
        let analysis = selection.analysis();
        let mut ids = HashMap::default();
        let mut bigrams = |i| {
            let pairs = analysis.tokens(i).windows(2).filter(|pair| !pair[1].after_pause);
            let concepts =
                pairs.filter(|pair| !pair.iter().all(|token| analysis.is_stop(token.term)));
            let id = |pair: &[crate::analysis::Token]| {
                let next = ids.len();
                *ids.entry((pair[0].term, pair[1].term)).or_insert(next)
            };
            concepts.map(id).collect::<Vec<_>>()
        };
        let rows: Vec<_> = (0..analysis.len()).map(&mut bigrams).collect();
        let held = Matrix::of_counts(ids.len(), rows.into_iter().map(Vec::into_iter), |_| true);

        // Each source votes once for a concept, with the best score of its sentences that hold it.
        let documents = analysis.documents().len();
        let source = |i: usize| if documents > 1 { analysis.sentences()[i].document } else { i };
        let (mut counts, mut weights) = (vec![0; ids.len()], vec![0.0; ids.len()]);
        let mut votes = vec![(usize::MAX, 0.0); ids.len()];
        for (i, &score) in selection.scores().iter().enumerate() {
            for concept in held.columns(i) {
                if votes[concept].0 != source(i) {
                    votes[concept] = (source(i), 0.0);
                    counts[concept] += 1;
                }
                weights[concept] += (score - votes[concept].1).max(0.0);
                votes[concept].1 = score.max(votes[concept].1);
            }
        }
        let usual =
            if selection.context().query.is_some() { 1 } else { 2 + usize::from(documents >= 5) };
        let wanted = if self.min_count == 0 { usual } else { self.min_count };
        let least = wanted.min(counts.iter().copied().max().unwrap_or(0));
        let held = held.map(|concept, _| f64::from(counts[concept] >= least));

        let admitted =
            (0..analysis.len()).filter(|&i| selection.admits(i) && held.columns(i).len() > 0);
        let (whole, slight): (Vec<_>, Vec<_>) = admitted.partition(|&i| {
            analysis.tokens(i).len() >= self.min_words && !cues::is_pure_quotation(analysis.text(i))
        });
        Problem { held, weights, candidates: if whole.is_empty() { slight } else { whole } }
    }
}

impl Selector for Coverage {
    fn select(&self, selection: &mut Selection) {
        self.problem(selection).solve_greedily(selection);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Analysis, Budget, Document, Language};

    #[test]
    fn integer_program_beats_greedy_on_the_worked_knapsack() {
        let documents = [Document::from_sentences(["a b c d e f", "g h i j k", "l m n o p"])];
        let analysis = Analysis::new(&documents, Language::UNDETERMINED);
        let held = Matrix::from_rows(3, (0..3).map(|i| [(i, 1.0)]));
        let problem = Problem { held, weights: vec![7.0, 5.0, 5.0], candidates: vec![0, 1, 2] };
        let mut selection =
            Selection::new(&analysis, &[1.0; 3], Budget::Words(10).limit(&analysis));
        assert_eq!(problem.solve_greedily(&mut selection), 7.0);
        ExactCoverage::default().solve(problem, &mut selection);
        assert_eq!(selection.picks().iter().map(|pick| pick.gain).sum::<f64>(), 10.0);
    }
}
