//! The optimizers of the small networks.

use crate::vector::add_scaled;

/// Adam (Kingma and Ba 2015), with decoupled weight decay.
#[derive(Default)]
pub struct Adam {
    moments: Vec<(f32, f32)>,
    steps: i32,
}

impl Adam {
    /// Takes a step, and clears the gradient.
    pub fn step(&mut self, weights: &mut [f32], gradients: &mut [f32], rate: f32, decay: f32) {
        self.moments.resize(weights.len(), (0.0, 0.0));
        self.steps += 1;
        let corrected =
            rate * (1.0 - 0.999_f32.powi(self.steps)).sqrt() / (1.0 - 0.9_f32.powi(self.steps));
        for ((weight, gradient), (mean, square)) in
            weights.iter_mut().zip(gradients).zip(&mut self.moments)
        {
            // The small term keeps an idle weight's moments out of the slow, subnormal numbers.
            let gradient = std::mem::take(gradient) + 1e-12;
            (*mean, *square) =
                (0.9 * *mean + 0.1 * gradient, 0.999 * *square + 0.001 * gradient * gradient);
            *weight -= corrected * *mean / (square.sqrt() + 1e-7) + rate * decay * *weight;
        }
    }
}

/// A step of row-wise AdaGrad (Duchi et al. 2011), which suits embeddings because most rows are rarely
/// used. `squares` is the row's sum of squared gradients, with this one.
#[inline]
pub fn adagrad(row: &mut [f32], gradient: &[f32], squares: f32, rate: f32) {
    add_scaled(row, -rate / squares.sqrt(), gradient);
}
