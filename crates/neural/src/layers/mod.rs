//! The transformer (Vaswani et al. 2017), once for every family.

mod attention;
mod decoder;
mod embedding;
mod encoder;

mod relative;

pub use decoder::Reading;
pub use embedding::{Embedding, Table};
pub use encoder::Sequence;
use gistmill_nn::layers::transformer::{FeedForward, LayerNorm, Linear};
pub use relative::RelativeBias;

/// An encoder or a decoder.
pub struct Stack {
    pub embedding: Embedding,
    pub layers: Vec<Layer>,
    pub last_norm: Option<LayerNorm>,
    pub heads: Heads,
}

pub struct Layer {
    /// Its projection gives queries, keys and values.
    pub own: Attention,
    /// Its projection gives queries, and the other map gives the source's keys and values.
    pub cross: Option<(Attention, Linear)>,
    pub feed_forward: FeedForward,
}

pub struct Attention {
    pub project: Linear,
    pub output: Linear,
    pub norm: LayerNorm,
}

/// What all of a stack's attention has in common.
pub struct Heads {
    pub count: usize,
    pub size: usize,
    /// What scores are multiplied by.
    pub scale: f32,
    pub bias: Option<RelativeBias>,
    /// Whether keys and values are kept in f16.
    pub halved: bool,
}

impl Heads {
    fn width(&self) -> usize {
        self.count * self.size
    }
}
