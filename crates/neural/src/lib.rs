//! Pretrained transformers on a plain CPU: BART and T5 to write, BERT and its kin to judge and embed.
//!
//! ```text
//! hub (files) -> weights (f32, or int8 prepared once) -> families (names) -> layers -> kernels
//! ```
//!
//! There is one encoder and one decoder; a family only says what its tensors are called and where its
//! norms stand. Sequences are laid end to end and never padded, and each row is quantized by itself, so
//! no result depends on what else shared its pass, or on the number of threads.

mod embedder;
mod endpoint;
mod error;
mod families;
mod hub;
mod judge;
mod layers;
mod model;
mod pool;
mod tokenizer;
mod weights;
mod writer;

pub use embedder::{Embedder, TokenEmbeddings};
pub use endpoint::{Endpoint, RetryPolicy};
pub use error::Error;
pub use hub::{Progress, report_downloads};
pub use judge::{NliModel, NliScores};
pub use model::{LoadOptions, Precision, check_before_download};
pub use writer::{EncoderDecoder, GenerationConfig, SummarizationPipeline, TranslationPipeline};
