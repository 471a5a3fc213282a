//! Concept coverage as an integer program, which is how the paper solves it.
//!
//! The problem is NP-hard, so the search is bounded: by nodes, not by time, so that results repeat.
//! Where it stops short of a proof it says so, and is never worse than the greedy choice.

use microlp::{ComparisonOp, OptimizationDirection, SolveOptions};
use serde::{Deserialize, Serialize};

use super::{Coverage, Problem};
use crate::select::lazy::Objective;
use crate::select::{Selection, Selector};

const CANDIDATES: usize = 1000;

/// Optimal concept coverage.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ExactCoverage {
    /// What counts as a concept and a candidate.
    #[serde(flatten)]
    pub coverage: Coverage,
    /// The most nodes of branch and bound.
    #[serde(deserialize_with = "crate::parameter::between::<_, 1, 1_000_000>")]
    pub nodes: usize,
}

impl Default for ExactCoverage {
    fn default() -> Self {
        Self { coverage: Coverage::default(), nodes: 2000 }
    }
}

impl ExactCoverage {
    pub(super) fn solve(&self, mut problem: Problem, selection: &mut Selection) {
        selection.clear();
        if problem.candidates.len() > CANDIDATES {
            let mut merits = vec![0.0; selection.scores().len()];
            let concepts = problem.concepts(true);
            problem
                .candidates
                .iter()
                .for_each(|&i| merits[i] = concepts.value(i) / selection.cost(i));
            problem.candidates = selection.shortlist(CANDIDATES, |i| merits[i]);
        }
        let (chosen, proven) = self.optimum(&problem, selection).unwrap_or_default();
        let mut concepts = problem.concepts(false);
        let gains: Vec<_> = chosen
            .iter()
            .map(|&i| {
                let gain = concepts.value(i);
                concepts.take(i);
                gain
            })
            .collect();
        if !proven {
            selection.warn(format!(
                "the search stopped after {} nodes, so a better summary may exist; raise `nodes`",
                self.nodes
            ));
            if problem.solve_greedily(selection) >= gains.iter().sum() {
                return;
            }
            selection.clear();
        }
        for (sentence, gain) in chosen.into_iter().zip(gains).filter(|&(_, gain)| gain > 0.0) {
            selection.take(sentence, gain);
        }
    }

    /// The best set found, and whether it is proven best.
    fn optimum(&self, problem: &Problem, selection: &Selection) -> Option<(Vec<usize>, bool)> {
        let held = problem.held.select_rows(&problem.candidates);
        let holders = held.transpose();
        let mut program = microlp::Problem::new(OptimizationDirection::Maximize);
        // A concept with one holder is covered just when that is taken, and needs no variable.
        let own = |row| {
            held.columns(row)
                .filter(|&c| holders.columns(c).len() == 1)
                .map(|c| problem.weights[c])
                .sum()
        };
        let taken: Vec<_> =
            (0..held.height()).map(|row| program.add_binary_var(own(row))).collect();
        for concept in (0..holders.height()).filter(|&concept| holders.columns(concept).len() > 1) {
            let covered = program.add_var(problem.weights[concept], (0.0, 1.0));
            let terms =
                holders.columns(concept).map(|row| (taken[row], -1.0)).chain([(covered, 1.0)]);
            program.add_constraint(terms, ComparisonOp::Le, 0.0);
        }
        let mut constrain = |weight: &dyn Fn(usize) -> usize, most: usize| {
            if problem.candidates.iter().map(|&i| weight(i)).sum::<usize>() > most {
                let terms = taken
                    .iter()
                    .zip(&problem.candidates)
                    .map(|(&variable, &i)| (variable, weight(i) as f64));
                program.add_constraint(terms, ComparisonOp::Le, most as f64);
            }
        };
        constrain(&|i| selection.length(i), selection.room());
        constrain(&|_| 1, selection.limit().sentences());

        let mut options = SolveOptions::default();
        options.node_limit = Some(self.nodes as u64);
        let outcome = program.solve_with(options).ok()?;
        let solution = outcome.solution()?;
        let chosen = taken
            .iter()
            .zip(&problem.candidates)
            .filter(|&(&variable, _)| solution.var_value(variable) > 0.5);
        Some((chosen.map(|(_, &i)| i).collect(), outcome.is_optimal()))
    }
}

impl Selector for ExactCoverage {
    fn select(&self, selection: &mut Selection) {
        let problem = self.coverage.problem(selection);
        if !problem.candidates.is_empty() {
            self.solve(problem, selection);
        }
    }
}
