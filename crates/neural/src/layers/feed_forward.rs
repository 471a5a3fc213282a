//! The position-wise sublayer.

use rayon::prelude::*;
use rten_simd::SimdUnaryOp;
use rten_vecmath::{ApproxGelu, Gelu, LeakyRelu, Silu};

use super::{Linear, Norm};
use crate::kernels::Rows;

#[derive(Clone, Copy)]
pub enum Activation {
    Relu,
    Gelu,
    /// GELU by its approximation with tanh.
    TanhGelu,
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

pub struct FeedForward {
    /// Where it has twice as many outputs as `down` has inputs, the first half gates the second.
    pub up: Linear,
    pub activation: Activation,
    pub down: Linear,
    pub norm: Norm,
}

impl FeedForward {
    pub fn apply(&self, rows: &mut Rows) {
        let (input, mut change) = (self.norm.before(rows), Rows::zeros(rows.count(), rows.width));
        let (size, inner) = (self.up.chunk(rows.count()) * rows.width, self.down.inputs);
        input.values.par_chunks(size).zip(change.values.par_chunks_mut(size)).for_each(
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
        self.norm.after(rows, &change);
    }
}
