//! A fully connected layer, and its training.

use crate::optimizer::Adam;
use crate::reduce::dot_short;
use crate::vector::add_scaled;

/// A layer with `N` outputs: a row of weights for each input, and a last row of biases.
#[derive(Debug, Clone)]
pub struct Dense<const N: usize>(pub Vec<[f32; N]>);

impl<const N: usize> Dense<N> {
    /// A layer with uniform random weights, and biases of zero.
    pub fn random(inputs: usize, random: &mut fastrand::Rng) -> Self {
        let size = (12.0 / inputs as f32).sqrt();
        let rows = (0..inputs).map(|_| std::array::from_fn(|_| size * (random.f32() - 0.5)));
        Self(rows.chain([[0.0; N]]).collect())
    }

    /// Its outputs. Zero inputs, which are common after a ReLU, are skipped.
    pub fn forward(&self, input: &[f32]) -> [f32; N] {
        let mut sums = self.0[input.len()];
        for (&value, row) in input.iter().zip(&self.0).filter(|(value, _)| **value != 0.0) {
            add_scaled(&mut sums, value, row);
        }
        sums
    }
}

/// A layer's gradient since its last step, and its optimizer.
pub struct DenseTrainer<const N: usize> {
    gradient: Vec<[f32; N]>,
    adam: Adam,
}

impl<const N: usize> DenseTrainer<N> {
    /// A trainer for this layer.
    pub fn new(layer: &Dense<N>) -> Self {
        Self { gradient: vec![[0.0; N]; layer.0.len()], adam: Adam::default() }
    }

    /// Accumulates the weights' gradient from the outputs', and returns the inputs'. An input of exactly
    /// 0 is an inactive ReLU or a constant, and gets none.
    pub fn backward<const M: usize>(
        &mut self,
        layer: &Dense<N>,
        input: &[f32; M],
        gradient: &[f32; N],
    ) -> [f32; M] {
        add_scaled(&mut self.gradient[M], 1.0, gradient);
        std::array::from_fn(|i| {
            if input[i] == 0.0 {
                return 0.0;
            }
            add_scaled(&mut self.gradient[i], input[i], gradient);
            dot_short(&layer.0[i], gradient)
        })
    }

    /// Updates the layer, and clears the gradient.
    pub fn step(&mut self, layer: &mut Dense<N>, rate: f32) {
        self.adam.step(layer.0.as_flattened_mut(), self.gradient.as_flattened_mut(), rate, 0.0);
    }
}
