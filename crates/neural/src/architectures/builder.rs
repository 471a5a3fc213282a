//! Building a stack's layers from their names.

use gistmill_nn::layers::transformer::{Activation, FeedForward, LayerNorm};
use rayon::prelude::*;

use crate::error::Error;
use crate::layers::{Attention, Heads, Layer};
use crate::weights::{Loader, Mode};

/// The names of a layer's parts, after that of the layer and its number.
#[derive(Clone, Copy)]
pub struct LayerNames {
    /// Query, key, value, output and norm.
    pub self_attention: [&'static str; 5],
    pub cross_attention: Option<[&'static str; 5]>,
    /// One projection, or the gate and value projections of a gated layer.
    pub up: &'static [&'static str],
    pub down: &'static str,
    pub norm: &'static str,
}

pub struct StackBuilder<'a> {
    pub loader: &'a Loader<'a>,
    pub width: usize,
    pub heads: usize,
    pub head_size: usize,
    pub ffn_size: usize,
    pub activation: Activation,
    pub epsilon: f32,
    /// Whether it is laid out as T5: RMSNorm stands before each sublayer, and scores are not scaled.
    pub pre_norm: bool,
}

impl StackBuilder<'_> {
    pub fn norm(&self, name: &str) -> Result<LayerNorm, Error> {
        let read = |part| self.loader.tensors.read(&format!("{name}.{part}"), &[self.width]);
        let bias = (!self.pre_norm).then(|| read("bias")).transpose()?;
        Ok(LayerNorm {
            weight: read("weight")?,
            bias,
            epsilon: self.epsilon,
            pre_norm: self.pre_norm,
        })
    }

    pub fn heads(&self) -> Heads {
        Heads {
            count: self.heads,
            size: self.head_size,
            scale: if self.pre_norm { 1.0 } else { (self.head_size as f32).sqrt().recip() },
            bias: None,
            kv_in_f16: !matches!(self.loader.mode, Mode::F32),
        }
    }

    pub fn layers(&self, name: &str, count: usize, names: LayerNames) -> Result<Vec<Layer>, Error> {
        let layers = (0..count).into_par_iter().with_max_len(1);
        // Collected whole, so that the error is always that of the first layer.
        let layers: Vec<_> =
            layers.map(|number| self.layer(&format!("{name}.{number}"), names)).collect();
        layers.into_iter().collect()
    }

    fn layer(&self, layer: &str, names: LayerNames) -> Result<Layer, Error> {
        let (width, all_heads) = (self.width, self.heads * self.head_size);
        let is_decoder = names.cross_attention.is_some();
        let linear = |parts: &[&str], inputs, outputs| {
            let names: Vec<_> = parts.iter().map(|part| format!("{layer}.{part}")).collect();
            let mut layer = self.loader.linear(&names, inputs, outputs)?;
            // A decoder's start tokens have outliers, and decide the first word. An encoder gains nothing.
            layer.refines = is_decoder;
            Ok::<_, Error>(layer)
        };
        let attention = |names: [&str; 5], projected: usize| {
            Ok::<_, Error>(Attention {
                projection: linear(&names[..projected], width, all_heads)?,
                output: linear(&names[3..4], all_heads, width)?,
                norm: self.norm(&format!("{layer}.{}", names[4]))?,
            })
        };
        let cross_attention =
            |names| Ok::<_, Error>((attention(names, 1)?, linear(&names[1..3], width, all_heads)?));
        Ok(Layer {
            self_attention: attention(names.self_attention, 3)?,
            cross_attention: names.cross_attention.map(cross_attention).transpose()?,
            feed_forward: FeedForward {
                up: linear(names.up, width, self.ffn_size)?,
                activation: self.activation,
                down: linear(&[names.down], self.ffn_size, width)?,
                norm: self.norm(&format!("{layer}.{}", names.norm))?,
            },
        })
    }
}
