//! What an entry of the table says of a method.

#[cfg(feature = "neural")]
use gistmill_core::generate::AbstractiveConfig;
use gistmill_core::{Composer, Ranker, compose};
#[cfg(feature = "neural")]
use gistmill_neural::{GenerationConfig, RetryPolicy};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use super::stage::{Parameters, Stage};

/// A named way to summarize: a ranker, with the selector that suits it, and a kind of summary.
pub struct Method {
    /// Its name.
    pub name: &'static str,
    /// What it does, and when to choose it.
    pub about: &'static str,
    /// The name of its default selector.
    pub selector: &'static str,
    /// What it needs, whatever the other options are.
    pub needs: Needs,
    /// Whether it quotes whole sentences, which the option `compress` can shorten.
    pub(crate) is_extract: bool,
    /// Whether its output grows with the input when there is no budget.
    pub(crate) covers_input: bool,
    pub(crate) ranker: Stage<RankerKind>,
    pub(crate) composer: Stage<ComposerKind>,
}

/// What a summary needs besides its text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Needs {
    /// The dependency parser.
    pub parser: bool,
    /// The model of which words a shortened sentence keeps.
    pub compressor: bool,
    /// A pretrained model that embeds sentences.
    pub encoder: bool,
    /// A model that writes.
    pub generator: bool,
    /// An entailment model that checks what it wrote.
    pub verifier: bool,
    /// A model that translates.
    pub translator: bool,
    /// The user's endpoint, to which text is sent.
    pub network: bool,
    /// A query, without which the method falls back on a general ranking.
    pub query: bool,
}

impl Needs {
    pub(super) const NOTHING: Self = Self {
        parser: false,
        compressor: false,
        encoder: false,
        generator: false,
        verifier: false,
        translator: false,
        network: false,
        query: false,
    };

    /// Whether there may be a download, and a summary may take seconds.
    pub fn is_slow(&self) -> bool {
        self.encoder || self.generator || self.verifier || self.translator || self.network
    }
}

/// A ranker that is ready, or one that is made for each input from the resources that it uses.
pub(crate) enum RankerKind {
    Ready(Box<dyn Ranker>),
    #[cfg(feature = "syntax")]
    Discourse,
}

/// The same for a composer.
pub(crate) enum ComposerKind {
    Ready(Box<dyn Composer>),
    #[cfg(feature = "syntax")]
    Compress,
    #[cfg(feature = "syntax")]
    Headline,
    #[cfg(feature = "neural")]
    Abstractive(AbstractiveConfig, Backend),
}

/// Where a generator runs, with its parameters.
#[cfg(feature = "neural")]
pub(crate) enum Backend {
    Local(GenerationConfig),
    Endpoint(RetryPolicy),
}

/// The parameters of [`AbstractiveConfig`] and those of a backend, side by side.
#[cfg(feature = "neural")]
#[derive(Default, Serialize, serde::Deserialize)]
struct Generation<B> {
    #[serde(flatten)]
    rewrite: AbstractiveConfig,
    #[serde(flatten)]
    backend: B,
}

const fn composer<C: Composer + Parameters>() -> Stage<ComposerKind> {
    Stage::new::<C>(|values| Ok(ComposerKind::Ready(Box::new(C::deserialize(values)?))))
}

/// A method that extracts the sentences that this ranker scores best.
pub(super) const fn method<R: Ranker + Parameters>(
    name: &'static str,
    selector: &'static str,
    about: &'static str,
) -> Method {
    let ranker = Stage::new::<R>(|values| Ok(RankerKind::Ready(Box::new(R::deserialize(values)?))));
    Method {
        name,
        about,
        selector,
        needs: Needs::NOTHING,
        is_extract: true,
        covers_input: false,
        ranker,
        composer: composer::<compose::Extract>(),
    }
}

impl Method {
    /// Its parameters, with their default values.
    pub fn defaults(&self) -> Map<String, Value> {
        self.ranker.defaults().into_iter().chain(self.composer.defaults()).collect()
    }

    /// The same with another composer that quotes whole sentences.
    pub(super) const fn extracting<C: Composer + Parameters>(self) -> Self {
        Self { composer: composer::<C>(), ..self }
    }

    /// The same with a composer that makes anything else.
    pub(super) const fn making<C: Composer + Parameters>(self) -> Self {
        Self { is_extract: false, ..self.extracting::<C>() }
    }

    pub(super) const fn covering_input(self) -> Self {
        Self { covers_input: true, ..self }
    }

    pub(super) const fn for_query(self) -> Self {
        Self { needs: Needs { query: true, ..self.needs }, ..self }
    }

    #[cfg(feature = "syntax")]
    pub(super) const fn by_discourse(self) -> Self {
        Self {
            ranker: Stage::fixed(|_| Ok(RankerKind::Discourse)),
            needs: Needs { parser: true, ..self.needs },
            ..self
        }
    }

    #[cfg(feature = "syntax")]
    pub(super) const fn compressing(self, composer: Stage<ComposerKind>) -> Self {
        Self {
            composer,
            is_extract: false,
            needs: Needs { parser: true, compressor: true, ..self.needs },
            ..self
        }
    }

    /// The same with a generator whose backend has these parameters.
    #[cfg(feature = "neural")]
    pub(super) const fn generating<B: Parameters + Into<Backend>>(self) -> Self {
        let composer = Stage::new::<Generation<B>>(|values| {
            let Generation::<B> { rewrite, backend } = serde::Deserialize::deserialize(values)?;
            Ok(ComposerKind::Abstractive(rewrite, backend.into()))
        });
        Self { composer, is_extract: false, needs: Needs { generator: true, ..self.needs }, ..self }
    }

    #[cfg(feature = "neural")]
    pub(super) const fn remote(self) -> Self {
        Self { needs: Needs { network: true, ..self.needs }, ..self }
    }
}

#[cfg(feature = "neural")]
impl From<GenerationConfig> for Backend {
    fn from(config: GenerationConfig) -> Self {
        Self::Local(config)
    }
}

#[cfg(feature = "neural")]
impl From<RetryPolicy> for Backend {
    fn from(policy: RetryPolicy) -> Self {
        Self::Endpoint(policy)
    }
}
