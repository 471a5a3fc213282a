//! Models that write: summaries and translations.

mod queue;
mod settings;
mod summarizing;
mod translating;

use std::sync::Arc;

pub use gistmill_decode::GenerationConfig;
use gistmill_decode::{Hypothesis, Settings};
pub use queue::Queue;
pub use summarizing::SummarizationPipeline;
pub use translating::TranslationPipeline;

use crate::error::Error;
use crate::families::Task;
use crate::model::{LoadOptions, Model};

/// An encoder with a decoder.
#[derive(Clone)]
pub struct EncoderDecoder {
    model: Arc<Model>,
    threads: usize,
}

impl EncoderDecoder {
    /// The model in this folder, or with this name on the hub.
    pub fn load(name: &str, options: LoadOptions) -> Result<Self, Error> {
        Ok(Self { model: Model::load(name, Task::Write, options)?, threads: options.threads })
    }

    /// The best output for each text's tokens.
    fn generate(&self, requests: Vec<(Vec<u32>, Settings)>) -> Result<Vec<Hypothesis>, Error> {
        let frame = |(tokens, settings): (Vec<u32>, _)| {
            (self.model.tokenizer.frame(&tokens, None), settings)
        };
        Queue::serve(&self.model, self.threads, requests.into_iter().map(frame))
    }
}
