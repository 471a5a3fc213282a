//! L-BFGS (Nocedal 1980) with a backtracking line search, for a smooth convex function.

use std::collections::VecDeque;

use nalgebra::DVector;

const MEMORY: usize = 10;
const MAX_STEPS: usize = 200;
/// It stops when a step gains less than this share of the value.
const TOLERANCE: f64 = 1e-9;

/// The minimum, from 0. `function` returns the value and writes the gradient.
pub fn minimize(
    size: usize,
    function: impl Fn(&[f64], &mut [f64]) -> f64,
    progress: &mut dyn FnMut(f64),
) -> Vec<f64> {
    let evaluate = |point: &DVector<f64>| {
        let mut gradient = DVector::zeros(size);
        (function(point.as_slice(), gradient.as_mut_slice()), gradient)
    };
    let mut point = DVector::zeros(size);
    let (mut value, mut gradient) = evaluate(&point);
    let mut history: VecDeque<(DVector<f64>, DVector<f64>)> = VecDeque::new();
    for count in 0..MAX_STEPS {
        let (mut direction, mut shares) = (-&gradient, Vec::new());
        for (step, change) in history.iter().rev() {
            shares.push(step.dot(&direction) / step.dot(change));
            direction -= change * shares[shares.len() - 1];
        }
        direction *= history.back().map_or(1.0 / gradient.norm().max(1.0), |(step, change)| {
            step.dot(change) / change.norm_squared()
        });
        for ((step, change), share) in history.iter().zip(shares.into_iter().rev()) {
            direction += step * (share - change.dot(&direction) / step.dot(change));
        }
        let mut trials = (0..30)
            .map(|halvings| &direction * 0.5_f64.powi(halvings))
            .map(|step| (evaluate(&(&point + &step)), step));
        let Some(((lower, next), step)) =
            trials.find(|((trial, _), step)| *trial < value + 1e-4 * gradient.dot(step))
        else {
            break;
        };
        point += &step;
        if value - lower < TOLERANCE * value.abs() {
            break;
        }
        history.drain(..history.len().saturating_sub(MEMORY - 1));
        history.push_back((step, &next - &gradient));
        (value, gradient) = (lower, next);
        progress(count as f64 / MAX_STEPS as f64);
    }
    point.as_slice().into()
}
