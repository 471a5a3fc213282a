//! Building a stack's layers from their names.

use gistmill_nn::layers::transformer::{Activation, FeedForward, LayerNorm};
use rayon::prelude::*;

use crate::error::Error;
use crate::layers::{Attention, Heads, Layer};
use crate::weights::{Form, Loader};

/// The names of a layer's parts, after that of the layer and its number.
#[derive(Clone, Copy)]
pub struct Names {
    /// Query, key, value, output and norm.
    pub own: [&'static str; 5],
    pub cross: Option<[&'static str; 5]>,
    /// One map, or a gate and what it gates.
    pub up: &'static [&'static str],
    pub down: &'static str,
    pub norm: &'static str,
}

pub struct Plan<'a> {
    pub loader: &'a Loader<'a>,
    pub width: usize,
    pub heads: usize,
    pub head_size: usize,
    pub inner: usize,
    pub activation: Activation,
    pub epsilon: f32,
    /// Whether it is laid out as T5: norms come first and have no bias, and scores are not scaled.
    pub norm_first: bool,
}

impl Plan<'_> {
    pub fn norm(&self, name: &str) -> Result<LayerNorm, Error> {
        let read = |part| self.loader.tensors.read(&format!("{name}.{part}"), &[self.width]);
        let bias = (!self.norm_first).then(|| read("bias")).transpose()?;
        Ok(LayerNorm {
            weight: read("weight")?,
            bias,
            epsilon: self.epsilon,
            pre_norm: self.norm_first,
        })
    }

    pub fn heads(&self) -> Heads {
        Heads {
            count: self.heads,
            size: self.head_size,
            scale: if self.norm_first { 1.0 } else { (self.head_size as f32).sqrt().recip() },
            bias: None,
            halved: !matches!(self.loader.form, Form::Full),
        }
    }

    pub fn layers(&self, name: &str, count: usize, names: Names) -> Result<Vec<Layer>, Error> {
        let layers = (0..count).into_par_iter().with_max_len(1);
        // Collected whole, so that the error is always that of the first layer.
        let layers: Vec<_> =
            layers.map(|number| self.layer(&format!("{name}.{number}"), names)).collect();
        layers.into_iter().collect()
    }

    fn layer(&self, layer: &str, names: Names) -> Result<Layer, Error> {
        let (width, all_heads) = (self.width, self.heads * self.head_size);
        let is_decoder = names.cross.is_some();
        let linear = |parts: &[&str], inputs, outputs| {
            let names: Vec<_> = parts.iter().map(|part| format!("{layer}.{part}")).collect();
            let mut map = self.loader.linear(&names, inputs, outputs)?;
            // A decoder's start tokens have such rows, and choose the first word. In an encoder it is no help.
            map.refines = is_decoder;
            Ok::<_, Error>(map)
        };
        let attention = |names: [&str; 5], projected: usize| {
            Ok::<_, Error>(Attention {
                project: linear(&names[..projected], width, all_heads)?,
                output: linear(&names[3..4], all_heads, width)?,
                norm: self.norm(&format!("{layer}.{}", names[4]))?,
            })
        };
        let cross =
            |names| Ok::<_, Error>((attention(names, 1)?, linear(&names[1..3], width, all_heads)?));
        Ok(Layer {
            own: attention(names.own, 3)?,
            cross: names.cross.map(cross).transpose()?,
            feed_forward: FeedForward {
                up: linear(names.up, width, self.inner)?,
                activation: self.activation,
                down: linear(&[names.down], self.inner, width)?,
                norm: self.norm(&format!("{layer}.{}", names.norm))?,
            },
        })
    }
}
