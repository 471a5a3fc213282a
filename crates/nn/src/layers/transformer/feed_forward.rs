//! The feed-forward sublayer.

use rayon::prelude::*;
use rten_simd::SimdUnaryOp;
use rten_vecmath::{ApproxGelu, Gelu, LeakyRelu, Silu};

use super::{LayerNorm, Linear};
use crate::Matrix;

/// Its activation function.
#[derive(Clone, Copy)]
pub enum Activation {
    /// ReLU.
    Relu,
    /// GELU.
    Gelu,
    /// GELU by its approximation with tanh.
    TanhGelu,
    /// SiLU, or swish.
    Silu,
}

impl Activation {
    fn apply(self, values: &mut [f32]) {
        match self {
            Self::Relu => LeakyRelu { alpha: 0.0 }.map_mut(values),
            Self::Gelu => Gelu {}.map_mut(values),
            Self::TanhGelu => ApproxGelu {}.map_mut(values),
            Self::Silu => Silu {}.map_mut(values),
        }
    }
}

/// Two linear layers, with their norm and residual connection.
pub struct FeedForward {
    /// The first layer. If it has twice as many outputs as `down` has inputs, the first half gates the
    /// second.
    pub up: Linear,
    /// Applied between the layers.
    pub activation: Activation,
    /// The second layer.
    pub down: Linear,
    /// The norm.
    pub norm: LayerNorm,
}

impl FeedForward {
    /// Updates the residual stream.
    pub fn apply(&self, rows: &mut Matrix) {
        let (input, mut output) =
            (self.norm.sublayer_input(rows), Matrix::zeros(rows.height(), rows.width));
        let (size, inner) = (self.up.chunk(rows.height()) * rows.width, self.down.inputs);
        input.values.par_chunks(size).zip(output.values.par_chunks_mut(size)).for_each(
            |(input, out)| {
                let mut hidden = vec![0.0; input.len() / self.up.inputs * self.up.outputs];
                self.up.apply_to(input, &mut hidden);
                hidden.par_chunks_mut(self.up.outputs).with_min_len(4).for_each(|row| {
                    let (gates, gated) = row.split_at_mut(inner);
                    self.activation.apply(gates);
                    gates.iter_mut().zip(gated).for_each(|(gate, value)| *gate *= *value);
                });
                if self.up.outputs > inner {
                    hidden = hidden
                        .chunks(self.up.outputs)
                        .map(|row| &row[..inner])
                        .collect::<Vec<_>>()
                        .concat();
                }
                self.down.apply_to(&hidden, out);
            },
        );
        drop(input);
        self.norm.add_residual(rows, &output);
    }
}
