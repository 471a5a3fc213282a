//! The pretrained models that a plan needs, behind the pipeline's traits.

use gistmill_core::embed::Embedder;
use gistmill_core::generate::{Generator, Translator};

#[derive(Default)]
pub(crate) struct Resources {
    pub generator: Option<Box<dyn Generator>>,
    #[cfg(feature = "neural")]
    pub verifier: Option<Box<dyn gistmill_core::generate::Entailment>>,
    pub translator: Option<Box<dyn Translator>>,
    pub embedder: Option<Box<dyn Embedder>>,
}
