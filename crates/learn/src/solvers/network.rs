//! A network with one hidden layer of `H` rectified units and `O` outputs, trained by Adam.

use std::array::from_fn;

use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::dot;

/// The most hidden units.
const WIDEST: usize = 32;

/// Its weights, in rows of `H`: one for each input, the hidden biases, one for each output, and the
/// outputs' biases.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Network<const H: usize, const O: usize>(Vec<f32>);

/// Inputs that follow one another, from the one at `start`.
pub type Part<'a> = (usize, &'a [f32]);

impl<const H: usize, const O: usize> Network<H, O> {
    pub fn new(inputs: usize, rng: &mut fastrand::Rng) -> Self {
        const { assert!(H <= WIDEST && H.is_multiple_of(4)) };
        let spread = |row: usize| if row < inputs { (6.0 / inputs as f32).sqrt() } else { 0.05 };
        Self((0..(inputs + O + 2) * H).map(|at| spread(at / H) * (2.0 * rng.f32() - 1.0)).collect())
    }

    pub fn zeros_like(&self) -> Self {
        Self(vec![0.0; self.0.len()])
    }

    /// Sets an input's weights to 0.
    pub fn ignore(&mut self, input: usize) {
        self.0[input * H..][..H].fill(0.0);
    }

    /// Whether it has this many inputs.
    pub fn takes(&self, inputs: usize) -> bool {
        self.0.len() == (inputs + O + 2) * H
    }

    fn rows(&self) -> &[[f32; H]] {
        self.0.as_chunks().0
    }

    /// The hidden units' sums before any input.
    pub fn biases(&self) -> [f32; H] {
        self.rows()[self.rows().len() - O - 2]
    }

    /// The sums with some more inputs. Inputs that many rows share need be added only once.
    #[inline(always)]
    pub fn add(&self, mut sums: [f32; H], parts: &[Part]) -> [f32; H] {
        // Left to itself, the compiler keeps the sums in memory.
        let mut lanes = [f32x4::ZERO; WIDEST / 4];
        lanes.iter_mut().zip(sums.as_chunks().0).for_each(|(lane, &four)| *lane = f32x4::new(four));
        for &(start, inputs) in parts {
            for (weights, &input) in self.rows()[start..][..inputs.len()].iter().zip(inputs) {
                for (lane, &four) in lanes.iter_mut().zip(weights.as_chunks().0) {
                    *lane += f32x4::splat(input) * f32x4::new(four);
                }
            }
        }
        sums.as_chunks_mut()
            .0
            .iter_mut()
            .zip(lanes)
            .for_each(|(four, lane)| *four = lane.to_array());
        sums
    }

    #[inline(always)]
    pub fn output(&self, sums: &[f32; H]) -> [f32; O] {
        let mut hidden = *sums;
        for four in hidden.as_chunks_mut().0 {
            *four = f32x4::new(*four).fast_max(f32x4::ZERO).to_array();
        }
        let (last, mut outputs) = (&self.rows()[self.rows().len() - O - 1..], [0.0; O]);
        for (at, output) in outputs.iter_mut().enumerate() {
            *output = dot(&hidden, &last[at]) + last[O][at];
        }
        outputs
    }

    /// Adds to `gradient` what follows from these slopes of the loss at the outputs, and returns its
    /// slopes at the sums.
    pub fn backward(
        &self,
        sums: &[f32; H],
        parts: &[Part],
        slopes: [f32; O],
        gradient: &mut Self,
    ) -> [f32; H] {
        let (rows, gradient) = (self.rows(), gradient.0.as_chunks_mut::<H>().0);
        let biases = rows.len() - O - 2;
        let mut at_sums = [0.0; H];
        for (output, slope) in slopes.into_iter().enumerate() {
            let (weights, row) = (&rows[biases + 1 + output], &mut gradient[biases + 1 + output]);
            let open = sums.map(|sum| if sum > 0.0 { slope } else { 0.0 });
            *row = from_fn(|unit| row[unit] + open[unit] * sums[unit]);
            at_sums = from_fn(|unit| at_sums[unit] + open[unit] * weights[unit]);
            gradient[biases + 1 + O][output] += slope;
        }
        for &(start, inputs) in parts.iter().chain(&[(biases, &[1.0][..])]) {
            for (row, input) in gradient[start..].iter_mut().zip(inputs) {
                *row = from_fn(|unit| row[unit] + input * at_sums[unit]);
            }
        }
        at_sums
    }

    /// The loss's slope at an input, from those at the sums.
    pub fn slope_at(&self, input: usize, at_sums: &[f32; H]) -> f32 {
        dot(&self.rows()[input], at_sums)
    }
}

/// Adam (Kingma and Ba 2015), with decoupled weight decay.
pub struct Adam {
    moments: Vec<(f32, f32)>,
    steps: i32,
}

impl Adam {
    pub fn new<const H: usize, const O: usize>(network: &Network<H, O>) -> Self {
        Self { moments: vec![(0.0, 0.0); network.0.len()], steps: 0 }
    }

    /// Takes a step, and clears the gradient.
    pub fn step<const H: usize, const O: usize>(
        &mut self,
        network: &mut Network<H, O>,
        gradient: &mut Network<H, O>,
        rate: f32,
        decay: f32,
    ) {
        self.steps += 1;
        let corrected =
            rate * (1.0 - 0.999_f32.powi(self.steps)).sqrt() / (1.0 - 0.9_f32.powi(self.steps));
        for ((weight, slope), (mean, square)) in
            network.0.iter_mut().zip(&mut gradient.0).zip(&mut self.moments)
        {
            // The small term keeps an idle weight's moments out of the slow, subnormal numbers.
            let slope = std::mem::take(slope) + 1e-12;
            (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.999 * *square + 0.001 * slope * slope);
            *weight -= corrected * *mean / (square.sqrt() + 1e-7) + rate * decay * *weight;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gradient_equals_finite_differences() {
        let network = Network::<8, 2>::new(3, &mut fastrand::Rng::with_seed(3));
        let parts = [(0, &[0.9, -0.4][..]), (2, &[0.7][..])];
        let sums = |network: &Network<8, 2>| network.add(network.biases(), &parts);
        let loss = |network: &Network<8, 2>| dot(&network.output(&sums(network)), &[2.0, -3.0]);
        let mut gradient = network.zeros_like();
        network.backward(&sums(&network), &parts, [2.0, -3.0], &mut gradient);
        for at in 0..network.0.len() {
            let mut moved = network.clone();
            moved.0[at] += 1e-3;
            assert!(((loss(&moved) - loss(&network)) / 1e-3 - gradient.0[at]).abs() < 2e-3, "{at}");
        }
    }
}
