//! A fully connected layer, and the Adam optimizer (Kingma and Ba 2015) for it.

/// A layer with `N` outputs: a row of weights for each input, and a last row of biases.
#[derive(Debug, Clone)]
pub struct Dense<const N: usize>(pub Vec<[f32; N]>);

#[inline]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, row: &[f32; N]) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += scale * value);
}

/// Sums in lanes, which the compiler can vectorize without changing the result.
#[inline]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.chunks(16).zip(b.chunks(16)) {
        lanes.iter_mut().zip(a.iter().zip(b)).for_each(|(lane, (a, b))| *lane += a * b);
    }
    (0..4).map(|i| (lanes[i] + lanes[i + 4]) + (lanes[i + 8] + lanes[i + 12])).sum()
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

/// A layer's gradient since its last step, and the running means of that and of its square.
pub struct Adam<const N: usize> {
    gradient: Vec<[f32; N]>,
    moments: Vec<[f32; 2]>,
}

impl<const N: usize> Adam<N> {
    pub fn new(layer: &Dense<N>) -> Self {
        Self { gradient: vec![[0.0; N]; layer.0.len()], moments: vec![[0.0; 2]; N * layer.0.len()] }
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
        let weights = layer.0.as_flattened_mut().iter_mut().zip(self.gradient.as_flattened_mut());
        for ((weight, gradient), [mean, square]) in weights.zip(&mut self.moments) {
            // The nudge keeps the means of an idle weight out of the slow subnormal numbers.
            let gradient = std::mem::take(gradient) + 1e-12;
            *mean += 0.1 * (gradient - *mean);
            *square += 0.01 * (gradient * gradient - *square);
            *weight -= rate * *mean / (square.sqrt() + 1e-6);
        }
    }
}
