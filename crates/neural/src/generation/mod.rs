//! Text generation: summaries and translations.

mod config;
mod summarization;
mod translation;

use std::sync::Arc;

pub use gistmill_decode::GenerationConfig;
use gistmill_decode::{Hypothesis, SearchConfig};
pub use summarization::SummarizationPipeline;
pub use translation::TranslationPipeline;

use crate::architectures::Task;
use crate::error::Error;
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
        Ok(Self { model: Model::load(name, Task::Generate, options)?, threads: options.threads })
    }

    /// The best output for each text's tokens.
    fn generate(&self, requests: Vec<(Vec<u32>, SearchConfig)>) -> Result<Vec<Hypothesis>, Error> {
        let with_special_tokens = |(tokens, search_config): (Vec<u32>, _)| {
            (self.model.tokenizer.with_special_tokens(&tokens, None), search_config)
        };
        self.model.batcher.generate(self.threads, requests.into_iter().map(with_special_tokens))
    }
}
