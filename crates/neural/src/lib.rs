//! Pretrained transformers on a plain CPU: BART and T5 for generation, and BERT-like encoders for
//! entailment and embeddings.
//!
//! ```text
//! hub (files) -> weights (f32, or int8 quantized once) -> architectures (tensor names) -> layers
//! ```
//!
//! There is one encoder and one decoder; an architecture only says what its tensors are called and where its
//! norms stand. Sequences are packed end to end and never padded, and each row is quantized by itself, so
//! no result depends on the rest of its batch, or on the number of threads.

mod architectures;
mod batcher;
mod embedder;
mod endpoint;
mod error;
mod generation;
mod hub;
mod layers;
mod model;
mod nli;
mod pool;
mod tokenizer;
mod weights;

pub use embedder::{Embedder, TokenEmbeddings};
pub use endpoint::{Endpoint, RetryPolicy};
pub use error::Error;
pub use generation::{
    EncoderDecoder, GenerationConfig, SummarizationPipeline, TranslationPipeline,
};
pub use hub::{Progress, report_downloads};
pub use model::{LoadOptions, Precision, check_before_download};
pub use nli::{NliModel, NliScores};
