//! The transformer (Vaswani et al. 2017), once for every architecture.

mod attention;
mod decoder;
mod embedding;
mod encoder;
mod network;
mod relative_bias;

pub use decoder::KvCache;
pub use embedding::Embedding;
pub use encoder::Sequence;
use gistmill_nn::layers::transformer::{FeedForward, LayerNorm, Linear};
pub use network::{Head, Network};
pub use relative_bias::RelativeBias;

/// An encoder or a decoder.
pub struct Stack {
    pub embedding: Embedding,
    pub layers: Vec<Layer>,
    pub final_norm: Option<LayerNorm>,
    pub heads: Heads,
}

pub struct Layer {
    /// Its projection gives queries, keys and values.
    pub self_attention: Attention,
    /// Its projection gives queries, and the other layer gives the source's keys and values.
    pub cross_attention: Option<(Attention, Linear)>,
    pub feed_forward: FeedForward,
}

pub struct Attention {
    pub projection: Linear,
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
    pub kv_in_f16: bool,
}

impl Heads {
    fn width(&self) -> usize {
        self.count * self.size
    }
}
