//! Support vectors by dual coordinate descent (Hsieh et al. 2008; Ho and Lin 2012), in memory linear in
//! the rows.
//!
//! It minimizes `½‖Σ β_i x_i‖² - Σ t_i β_i + ε Σ |β_i|` within a box, which is classification or
//! regression by the choice of box. Those papers penalize the bias; we enforce `Σ β_i = 0` by the method
//! of multipliers instead, and so reach the solution of the standard SVM.

use gistmill_nn::Matrix;
use gistmill_nn::reduce::dot_short;
use gistmill_nn::vector::add_scaled;
use serde::{Deserialize, Serialize};

/// It stops when no row violates optimality by this much, or at a limit on multiplications or epochs.
const TOLERANCE: f32 = 1e-3;
const MAX_WORK: usize = 12_000_000_000;
const MAX_EPOCHS: usize = 20_000;

/// One row's dual variable β.
#[derive(Debug, Clone, Copy)]
pub struct DualVariable {
    pub row: usize,
    pub target: f32,
    /// The least and the greatest β.
    pub bounds: (f32, f32),
}

/// A linear function.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hyperplane {
    pub weights: Vec<f32>,
    pub bias: f32,
}

impl Hyperplane {
    pub fn at(&self, row: &[f32]) -> f32 {
        dot_short(&self.weights, row) + self.bias
    }
}

pub fn solve(
    rows: &Matrix,
    variables: &[DualVariable],
    epsilon: f32,
    rng: &mut fastrand::Rng,
    progress: &mut dyn FnMut(f64),
) -> Hyperplane {
    let mut plane = Hyperplane { weights: vec![0.0; rows.width], bias: 0.0 };
    let curvatures: Vec<_> = variables
        .iter()
        .map(|variable| dot_short(rows.row(variable.row), rows.row(variable.row)) + 1.0)
        .collect();
    let (mut betas, mut imbalance, mut work) = (vec![0.0_f32; variables.len()], 0.0, 0);
    let (mut active, mut slack): (Vec<_>, _) = ((0..variables.len()).collect(), f32::INFINITY);
    for pass in 0..MAX_EPOCHS {
        rng.shuffle(&mut active);
        work += active.len() * (rows.width + 100);
        let (mut worst, complete) = (0.0_f32, active.len() == variables.len());
        active.retain(|&i| {
            let (DualVariable { row, target, bounds: (low, high) }, beta) =
                (variables[i], betas[i]);
            let gradient = plane.at(rows.row(row)) - target;
            // What the objective gains by a small step up, and by one down.
            let up = if beta < high {
                -gradient - if beta >= 0.0 { epsilon } else { -epsilon }
            } else {
                f32::MIN
            };
            let down = if beta > low {
                gradient - if beta <= 0.0 { epsilon } else { -epsilon }
            } else {
                f32::MIN
            };
            let violation = up.max(down);
            worst = worst.max(violation);
            if violation > 0.0 {
                let free = beta - gradient / curvatures[i];
                betas[i] =
                    (free.abs() - epsilon / curvatures[i]).max(0.0).copysign(free).clamp(low, high);
                let step = betas[i] - beta;
                add_scaled(&mut plane.weights, step, rows.row(row));
                plane.bias += step;
                imbalance += step;
            }
            // Shrinking: a row that is firmly at a bound is skipped until the others have converged.
            violation > -slack
        });
        plane.bias += imbalance;
        worst = worst.max(imbalance.abs());
        progress((work as f64 / MAX_WORK as f64).min(1.0));
        if worst < TOLERANCE && complete || work > MAX_WORK {
            break;
        }
        slack = worst;
        if worst < TOLERANCE || pass % 50 == 49 {
            active = (0..variables.len()).collect();
        }
    }
    plane
}
