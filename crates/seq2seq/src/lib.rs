//! Neural summarizers that train from scratch: ABS and ABS+, Nallapati's encoder-decoder, and the
//! pointer-generator.
//!
//! Each network is defined once, in `networks`, as an encoder, a decoder step and a prediction. The one
//! [`Trainer`] and the one decoder run any of them. On the CPU the costly layers are fused operations
//! under a small autograd; on a GPU they run in candle. There is no I/O here: a [`Model`] and a
//! trainer's state are read and written as bytes.

mod checkpoint;
mod decode;
mod error;
mod layers;
mod model;
mod networks;
mod options;
mod tensor;
#[cfg(test)]
mod tests;
mod text;
mod train;

pub use decode::{OutputWord, Trace, Word};
pub use error::Error;
pub use gistmill_decode::GenerationConfig;
pub use model::Model;
pub use options::{Encoder, Kind, Optimizer, Options, Preset, Settings};
pub use text::Pair;
pub use train::{Progress, StopReason, Trainer, Validation};

/// A thread pool for one call or run. The matrix kernels would otherwise start a pool that outlives it.
fn pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    // Backpropagation walks the graph by recursion, and a long summary makes a deep one.
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1)).stack_size(64 << 20);
    builder.build().map_err(|error| Error::Compute(error.to_string()))
}
