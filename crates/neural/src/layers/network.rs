//! A whole transformer: its stacks and its head.

use gistmill_decode::Step;
use gistmill_nn::Matrix;
use gistmill_nn::layers::transformer::Linear;
use gistmill_nn::vector::{add, scale};

use super::{Sequence, Stack};
use crate::error::Error;

/// A model's layers.
pub struct Network {
    pub encoder: Stack,
    pub decoder: Option<Stack>,
    pub head: Head,
    /// The most tokens of a sequence.
    pub window: usize,
}

/// The layers on top of the last hidden states.
pub enum Head {
    None,
    /// A logit for each token: the projection of the state times `scale`, plus `bias` unless that is empty.
    LanguageModel {
        output: Linear,
        scale: f32,
        bias: Vec<f32>,
    },
    /// A logit for each class.
    Classifier {
        hidden: Linear,
        activation: fn(f32) -> f32,
        output: Linear,
    },
}

impl Network {
    /// The decoder's states with teacher forcing on `target`; the encoder's if there is no decoder.
    pub fn forward(&self, source: &Sequence, target: &[u32]) -> Result<Matrix, Error> {
        let encoded = self.encoder.encode(source)?;
        let Some(decoder) = &self.decoder else { return Ok(encoded) };
        let step = |(at, &token): (usize, &u32)| Step { parent: at.checked_sub(1), token };
        let steps: Vec<_> = target.iter().enumerate().map(step).collect();
        decoder.decode(&mut [(&mut decoder.kv_cache(&encoded), &steps)])
    }

    /// Applies the head to each state.
    pub fn logits(&self, mut states: Matrix) -> Matrix {
        match &self.head {
            Head::None => states,
            Head::LanguageModel { output, scale: factor, bias } => {
                scale(&mut states.values, *factor);
                let mut logits = output.apply(&states);
                logits.rows_mut().for_each(|row| add(row, bias));
                logits
            }
            Head::Classifier { hidden, activation, output } => {
                let mut hidden = hidden.apply(&states);
                hidden.values.iter_mut().for_each(|value| *value = activation(*value));
                output.apply(&hidden)
            }
        }
    }
}
