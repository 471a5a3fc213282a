//! Dropout (Srivastava et al. 2014).

use crate::tensor::Tensor;

pub struct Dropout {
    rate: f32,
    random: fastrand::Rng,
}

impl Dropout {
    pub fn new(rate: f32, seed: u64) -> Self {
        Self { rate, random: fastrand::Rng::with_seed(seed) }
    }

    pub fn none() -> Self {
        Self::new(0.0, 0)
    }

    pub fn apply(&mut self, x: Tensor) -> Tensor {
        let threshold = (self.rate * 256.0) as u8;
        if threshold == 0 {
            return x;
        }
        let (mut draws, scale) =
            (vec![0; x.height * x.width], 256.0 / (256.0 - f32::from(threshold)));
        self.random.fill(&mut draws);
        let mask = draws.iter().map(|&draw| if draw < threshold { 0.0 } else { scale });
        x.mul(&Tensor::new(mask.collect(), x.width))
    }
}
