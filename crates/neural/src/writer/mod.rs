//! Models that write: summaries and translations.

mod queue;
mod settings;
mod summarizing;
mod translating;

use std::sync::Arc;

use gistmill_decode::{Hypothesis, Settings};
pub use queue::Queue;
pub use settings::Decoding;
pub use summarizing::Summarizing;
pub use translating::Translating;

use crate::error::Error;
use crate::families::Task;
use crate::model::{Loading, Model};

/// An encoder with a decoder.
#[derive(Clone)]
pub struct Writer {
    model: Arc<Model>,
    threads: usize,
}

impl Writer {
    /// The model in this folder, or with this name on the hub.
    pub fn load(name: &str, loading: Loading) -> Result<Self, Error> {
        Ok(Self { model: Model::load(name, Task::Write, loading)?, threads: loading.threads })
    }

    /// The best output for each text's tokens.
    fn generate(&self, requests: Vec<(Vec<u32>, Settings)>) -> Result<Vec<Hypothesis>, Error> {
        let frame = |(tokens, settings): (Vec<u32>, _)| {
            (self.model.tokenizer.frame(&tokens, None), settings)
        };
        Queue::serve(&self.model, self.threads, requests.into_iter().map(frame))
    }
}
