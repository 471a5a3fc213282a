//! A fully connected layer, and its training.

use gistmill_core::numeric::{Adam, dot};

/// A layer with `N` outputs: a row of weights for each input, and a last row of biases.
#[derive(Debug, Clone)]
pub struct Dense<const N: usize>(pub Vec<[f32; N]>);

#[inline]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, row: &[f32; N]) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += scale * value);
}

/// Within 0.025 of tanh. Plain arithmetic is quicker, and the same on every machine.
#[inline]
pub fn tanh(x: f32) -> f32 {
    let x = x.clamp(-3.0, 3.0);
    x * (27.0 + x * x) / (27.0 + 9.0 * x * x)
}

#[inline]
pub fn sigmoid(x: f32) -> f32 {
    0.5 + 0.5 * tanh(0.5 * x)
}

impl<const N: usize> Dense<N> {
    pub fn random(inputs: usize, random: &mut fastrand::Rng) -> Self {
        let size = (12.0 / inputs as f32).sqrt();
        let rows = (0..inputs).map(|_| std::array::from_fn(|_| size * (random.f32() - 0.5)));
        Self(rows.chain([[0.0; N]]).collect())
    }

    pub fn apply(&self, input: &[f32]) -> [f32; N] {
        let mut sums = self.0[input.len()];
        for (&value, row) in input.iter().zip(&self.0).filter(|(value, _)| **value != 0.0) {
            add_scaled(&mut sums, value, row);
        }
        sums
    }
}

/// A layer's gradient since its last step, and its optimizer.
pub struct Training<const N: usize> {
    gradient: Vec<[f32; N]>,
    adam: Adam,
}

impl<const N: usize> Training<N> {
    pub fn new(layer: &Dense<N>) -> Self {
        Self { gradient: vec![[0.0; N]; layer.0.len()], adam: Adam::default() }
    }

    /// Records the loss's slope at the outputs, and returns its slope at the inputs. An input of
    /// exactly 0 is a rectifier that is off, or a constant, and gets none.
    pub fn back<const M: usize>(
        &mut self,
        layer: &Dense<N>,
        input: &[f32; M],
        slope: &[f32; N],
    ) -> [f32; M] {
        add_scaled(&mut self.gradient[M], 1.0, slope);
        std::array::from_fn(|i| {
            if input[i] == 0.0 {
                return 0.0;
            }
            add_scaled(&mut self.gradient[i], input[i], slope);
            dot(&layer.0[i], slope)
        })
    }

    pub fn step(&mut self, layer: &mut Dense<N>, rate: f32) {
        self.adam.step(layer.0.as_flattened_mut(), self.gradient.as_flattened_mut(), rate, 0.0);
    }
}
