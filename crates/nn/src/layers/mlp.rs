//! A multilayer perceptron with one hidden layer of `H` ReLU units and `O` outputs, trained by Adam.

use std::array::from_fn;

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};
use serde::{Deserialize, Serialize};

use crate::optimizer::Adam;
use crate::reduce::dot_short;
use crate::vector::add_scaled;

/// Its weights, in rows of `H`: one for each input, the hidden biases, one for each output, and the
/// outputs' biases.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mlp<const H: usize, const O: usize>(Vec<f32>);

/// Consecutive inputs, with the index of the first.
pub type InputSlice<'a> = (usize, &'a [f32]);

/// The forward pass for rows of inputs that all start from the same hidden pre-activations.
struct Forward<'a, const H: usize, const O: usize, R, F> {
    network: &'a Mlp<H, O>,
    start: &'a [f32; H],
    inputs: R,
    sink: F,
}

impl<'a, const H: usize, const O: usize, R, F> SimdOp for Forward<'_, H, O, R, F>
where
    R: Iterator<Item: AsRef<[InputSlice<'a>]>>,
    F: FnMut(&[f32; H], [f32; O]),
{
    type Output = ();

    /// Plain loops would do, but the compiler makes branches of the ReLU. Nothing is fused, so the
    /// result is the same on every processor.
    #[inline(always)]
    fn eval<I: Isa>(mut self, isa: I) {
        const { assert!(H <= 32 && H.is_multiple_of(16), "it must fill vectors of any width") };
        let (rows, ops) = (self.network.rows(), isa.f32());
        let (last, width) = (&rows[rows.len() - O - 1..], ops.len());
        for parts in self.inputs {
            let mut vectors = [ops.zero(); 8];
            let vectors = &mut vectors[..H / width];
            for (at, vector) in vectors.iter_mut().enumerate() {
                *vector = ops.load(&self.start[at * width..]);
            }
            for &(first, inputs) in parts.as_ref() {
                for (weights, &input) in rows[first..][..inputs.len()].iter().zip(inputs) {
                    for (at, vector) in vectors.iter_mut().enumerate() {
                        let weights = ops.load(&weights[at * width..]);
                        *vector = ops.add(*vector, ops.mul(ops.splat(input), weights));
                    }
                }
            }
            let (mut sums, mut hidden, mut outputs) = ([0.0; H], [0.0; H], [0.0; O]);
            for (at, &vector) in vectors.iter().enumerate() {
                ops.store(vector, &mut sums[at * width..]);
                ops.store(ops.max(vector, ops.zero()), &mut hidden[at * width..]);
            }
            for (at, output) in outputs.iter_mut().enumerate() {
                *output = dot_short(&hidden, &last[at]) + last[O][at];
            }
            (self.sink)(&sums, outputs);
        }
    }
}

impl<const H: usize, const O: usize> Mlp<H, O> {
    /// A network with uniform random weights.
    pub fn new(inputs: usize, rng: &mut fastrand::Rng) -> Self {
        let spread = |row: usize| if row < inputs { (6.0 / inputs as f32).sqrt() } else { 0.05 };
        Self((0..(inputs + O + 2) * H).map(|at| spread(at / H) * (2.0 * rng.f32() - 1.0)).collect())
    }

    /// Zeros of the same shape, for a gradient.
    pub fn zeros_like(&self) -> Self {
        Self(vec![0.0; self.0.len()])
    }

    /// Sets an input's weights to 0.
    pub fn zero_input(&mut self, input: usize) {
        self.0[input * H..][..H].fill(0.0);
    }

    /// Whether it has this many inputs.
    pub fn has_inputs(&self, inputs: usize) -> bool {
        self.0.len() == (inputs + O + 2) * H
    }

    fn rows(&self) -> &[[f32; H]] {
        self.0.as_chunks().0
    }

    /// The hidden layer's biases.
    pub fn biases(&self) -> &[f32; H] {
        &self.rows()[self.rows().len() - O - 2]
    }

    /// Adds inputs to the hidden pre-activations `sums`, and returns those and the outputs. So inputs that
    /// many rows share are added only once.
    #[inline(always)]
    pub fn forward(&self, sums: &[f32; H], parts: &[InputSlice]) -> ([f32; H], [f32; O]) {
        let mut result = (*sums, [0.0; O]);
        let sink = |sums: &[f32; H], outputs| result = (*sums, outputs);
        Forward { network: self, start: sums, inputs: [parts].into_iter(), sink }.dispatch();
        result
    }

    /// The outputs for each of many rows, which is quicker than one by one.
    #[inline(always)]
    pub fn outputs<'a, const N: usize>(
        &self,
        sums: &[f32; H],
        inputs: impl Iterator<Item = [InputSlice<'a>; N]>,
    ) -> Vec<[f32; O]> {
        let mut all = Vec::with_capacity(inputs.size_hint().0);
        Forward {
            network: self,
            start: sums,
            inputs,
            sink: |_: &[f32; H], outputs| all.push(outputs),
        }
        .dispatch();
        all
    }

    /// Adds the weights' gradient to `gradient`, given the outputs', and returns that of the hidden sums.
    pub fn backward(
        &self,
        sums: &[f32; H],
        parts: &[InputSlice],
        doutputs: [f32; O],
        gradient: &mut Self,
    ) -> [f32; H] {
        let (rows, gradient) = (self.rows(), gradient.0.as_chunks_mut::<H>().0);
        let biases = rows.len() - O - 2;
        let mut dsums = [0.0; H];
        for (output, doutput) in doutputs.into_iter().enumerate() {
            let (weights, row) = (&rows[biases + 1 + output], &mut gradient[biases + 1 + output]);
            let active = sums.map(|sum| if sum > 0.0 { doutput } else { 0.0 });
            *row = from_fn(|unit| row[unit] + active[unit] * sums[unit]);
            dsums = from_fn(|unit| dsums[unit] + active[unit] * weights[unit]);
            gradient[biases + 1 + O][output] += doutput;
        }
        for &(start, inputs) in parts.iter().chain(&[(biases, &[1.0][..])]) {
            for (row, input) in gradient[start..].iter_mut().zip(inputs) {
                add_scaled(row, *input, &dsums);
            }
        }
        dsums
    }

    /// The gradient of one input, from that of the hidden sums.
    pub fn input_gradient(&self, input: usize, dsums: &[f32; H]) -> f32 {
        dot_short(&self.rows()[input], dsums)
    }

    /// Takes an optimizer step, and clears the gradient.
    pub fn step(&mut self, adam: &mut Adam, gradient: &mut Self, rate: f32, decay: f32) {
        adam.step(&mut self.0, &mut gradient.0, rate, decay);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gradient_equals_finite_differences() {
        let network = Mlp::<16, 2>::new(3, &mut fastrand::Rng::with_seed(3));
        let parts = [(0, &[0.9, -0.4][..]), (2, &[0.7][..])];
        let forward = |network: &Mlp<16, 2>| network.forward(network.biases(), &parts);
        let loss = |network: &Mlp<16, 2>| dot_short(&forward(network).1, &[2.0, -3.0]);
        let mut gradient = network.zeros_like();
        network.backward(&forward(&network).0, &parts, [2.0, -3.0], &mut gradient);
        for at in 0..network.0.len() {
            let mut moved = network.clone();
            moved.0[at] += 1e-3;
            assert!(((loss(&moved) - loss(&network)) / 1e-3 - gradient.0[at]).abs() < 2e-3, "{at}");
        }
    }
}
