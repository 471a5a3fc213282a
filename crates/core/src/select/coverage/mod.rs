//! Concept coverage (Gillick and Favre 2009): cover the greatest weight of distinct bigrams.
//!
//! Finding the concepts and the greedy search are nearly linear in the text.

mod exact;

use crate::document::is_pure_quotation;
pub use exact::ExactCoverage;
use serde::{Deserialize, Serialize};

use super::bigrams::Bigrams;
use super::lazy::{Objective, maximize, unbounded};
use super::{Selection, Selector};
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
        let plain = if selection.limit().is_length() { run(selection, false) } else { 0.0 };
        let thrifty = run(selection, true);
        if plain > thrifty { run(selection, false) } else { thrifty }
    }
}

impl Coverage {
    fn problem(&self, selection: &Selection) -> Problem {
        let analysis = selection.analysis();
        let usual = if selection.context().query.is_some() {
            1
        } else {
            2 + usize::from(analysis.documents().len() >= 5)
        };
        let least = if self.min_count == 0 { usual } else { self.min_count };
        let Bigrams { held, weights } = Bigrams::of(selection, least, |_| true);

        let admitted =
            (0..analysis.len()).filter(|&i| selection.admits(i) && held.columns(i).len() > 0);
        let (whole, slight): (Vec<_>, Vec<_>) = admitted.partition(|&i| {
            analysis.tokens(i).len() >= self.min_words && !is_pure_quotation(analysis.text(i))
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
        let ranking = vec![1.0; 3].into();
        let mut selection = Selection::new(
            crate::rank::Context::of(&analysis),
            &ranking,
            Budget::Words(10).limit(&analysis),
        );
        assert_eq!(problem.solve_greedily(&mut selection), 7.0);
        ExactCoverage::default().solve(problem, &mut selection);
        assert_eq!(selection.picks().iter().map(|pick| pick.gain).sum::<f64>(), 10.0);
    }
}
