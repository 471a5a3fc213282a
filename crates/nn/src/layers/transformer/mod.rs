//! The position-wise layers of a transformer, for inference.

mod feed_forward;
mod linear;
mod norm;

pub use feed_forward::{Activation, FeedForward};
pub use linear::Linear;
pub use norm::LayerNorm;

/// How many rows a thread takes at a time: enough to pay for reading the weights, and few enough that
/// their activations stay in its cache. It is a multiple of every kernel's tile.
pub const CHUNK: usize = 48;
