//! A plan with its models loaded, for any number of inputs.

use std::sync::{Arc, OnceLock};

use gistmill_core::generate::Translated;
use gistmill_core::{
    Analysis, Cancel, Composer, Corpus, Document, Focus, Language, Pipeline, Ranker, Summary,
};
use gistmill_read::text;
#[cfg(feature = "syntax")]
use gistmill_syntax::{compress, discourse::Discourse};

use crate::error::Error;
use crate::methods::{ComposerKind, RankerKind};
use crate::model::Model;
use crate::options::Options;
use crate::plan::Plan;
use crate::resources::Resources;

/// Makes summaries. It can be shared between threads.
pub struct Summarizer {
    plan: Plan,
    #[cfg(feature = "syntax")]
    syntax: gistmill_syntax::Models,
    resources: OnceLock<Resources>,
    known: Vec<Corpus>,
    liked: Option<Corpus>,
    corpus: Option<Corpus>,
}

/// What comes with one input, such as a row of a table.
#[derive(Debug, Clone, Copy, Default)]
pub struct InputOptions<'a> {
    /// Its language, unless the options name one.
    pub language: Option<Language>,
    /// Its query, unless the options have one.
    pub query: Option<&'a str>,
    /// What its reader knows, besides what the options say.
    pub known: Option<&'a Corpus>,
    /// Its rhetorical tree, unless the options have one.
    pub tree: Option<&'a serde_json::Value>,
    /// What the caller raises when it no longer waits.
    pub cancel: Option<&'a Cancel>,
}

impl Summarizer {
    /// Checks the options, and loads the models that they name. A pretrained one that is not cached is
    /// downloaded.
    pub fn new(options: &Options) -> Result<Self, Error> {
        Self::deferred(options.resolve()?)?.loaded()
    }

    /// The same, with a model that is at hand.
    pub fn with_model(options: &Options, model: Arc<Model>) -> Result<Self, Error> {
        Self::deferred(options.resolve_with(model)?)?.loaded()
    }

    /// A summarizer whose pretrained models wait for the first input, so that they suit its language and
    /// none is downloaded only to refuse it.
    pub fn deferred(plan: Plan) -> Result<Self, Error> {
        let corpus = |texts: &[String]| {
            (!texts.is_empty()).then(|| Corpus::new(texts.iter().map(text::parse).collect()))
        };
        #[cfg(feature = "neural")]
        crate::pretrained::check(&plan)?;
        Ok(Self {
            #[cfg(feature = "syntax")]
            syntax: crate::syntax::models_of(&plan)?,
            resources: OnceLock::new(),
            known: corpus(&plan.options.known).into_iter().collect(),
            liked: corpus(&plan.options.liked),
            corpus: None,
            plan,
        })
    }

    /// The same with its pretrained models loaded now.
    pub fn loaded(self) -> Result<Self, Error> {
        self.resources(self.plan.language)?;
        Ok(self)
    }

    /// What its options decided.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    #[cfg_attr(
        not(feature = "neural"),
        expect(unused_variables, reason = "this build loads nothing")
    )]
    fn resources(&self, language: Option<Language>) -> Result<&Resources, Error> {
        #[cfg(feature = "neural")]
        if self.resources.get().is_none() {
            let loaded = crate::pretrained::load(&self.plan, language)?;
            return Ok(self.resources.get_or_init(|| loaded));
        }
        Ok(self.resources.get_or_init(Resources::default))
    }

    /// Gives it texts at large, from which `tfidf`, `topic-signature`, `lexrank`, `centroid` and `lsa`
    /// learn which words are common.
    pub fn with_corpus(self, corpus: Corpus) -> Self {
        Self { corpus: Some(corpus), ..self }
    }

    /// Adds documents of any format to what the reader knows.
    pub fn with_known(mut self, known: Corpus) -> Self {
        self.known.push(known);
        self
    }

    /// Gives it documents of any format that the reader liked, in place of the option's texts.
    pub fn with_liked(self, liked: Corpus) -> Self {
        Self { liked: Some(liked), ..self }
    }

    /// How many inputs to give it at once, for this many threads. A local generator has threads of its
    /// own, and does several inputs in little more time than one.
    pub fn concurrency(&self, threads: usize) -> usize {
        let generator = self.resources.get().and_then(|resources| resources.generator.as_ref());
        generator.map_or(threads, |generator| generator.concurrency().max(threads))
    }

    /// One summary of all the documents.
    pub fn summarize(&self, documents: &[Document]) -> Result<Summary, Error> {
        self.summarize_with(documents, InputOptions::default())
    }

    /// The same, for documents that come with options of their own.
    pub fn summarize_with(
        &self,
        documents: &[Document],
        own: InputOptions,
    ) -> Result<Summary, Error> {
        self.with_pipeline(documents, own, |analysis, pipeline, composer| {
            pipeline.summarize(analysis, composer)
        })
    }

    /// Analyzes the input, gives each stage the resources that it uses, and runs `work` on them.
    pub(crate) fn with_pipeline<T>(
        &self,
        documents: &[Document],
        own: InputOptions,
        work: impl FnOnce(&Analysis, &Pipeline, &dyn Composer) -> Result<T, gistmill_core::Error>,
    ) -> Result<T, Error> {
        let (plan, language) = (&self.plan, self.language_of(documents, own.language));
        let analysis = Analysis::new(documents, language);
        if analysis.is_empty() {
            return Err(gistmill_core::Error::NoWords.into());
        }
        let resources = self.resources(Some(language))?;
        #[cfg(feature = "syntax")]
        let compressor = || self.syntax.sentence_compressor(language);
        let ranker: &dyn Ranker = match &plan.ranker {
            RankerKind::Ready(ranker) => &**ranker,
            #[cfg(feature = "syntax")]
            RankerKind::Discourse => &match plan.options.tree.as_ref().or(own.tree) {
                Some(tree) => Discourse::Given(tree),
                None => Discourse::Parsed(self.syntax.parser(language)?),
            },
        };
        let composer: &dyn Composer = match &plan.composer {
            ComposerKind::Ready(composer) => &**composer,
            #[cfg(feature = "syntax")]
            ComposerKind::Compress => &compress::Compress(compressor()?),
            #[cfg(feature = "syntax")]
            ComposerKind::Headline => &compress::Headline(compressor()?),
            #[cfg(feature = "neural")]
            ComposerKind::Abstractive(settings, _) => &gistmill_core::generate::Abstractive {
                settings,
                generator: resources
                    .generator
                    .as_deref()
                    .expect("a plan that generates loads its generator"),
                verifier: resources.verifier.as_deref(),
            },
        };
        let composer = match resources.translator.as_deref().zip(plan.to) {
            Some((translator, to)) => &Translated { composer, translator, to },
            None => composer,
        };
        let known: Vec<_> = self.known.iter().chain(own.known).collect();
        let pipeline = Pipeline {
            name: plan.method(),
            ranker,
            selector: &*plan.selector,
            embedder: resources.embedder.as_deref(),
            shortener: match plan.options.compress {
                #[cfg(feature = "syntax")]
                true => Some(&compressor()?),
                _ => None,
            },
            budget: plan.budget,
            genre: plan.genre,
            focus: Focus {
                query: plan.options.query.as_deref().or(own.query),
                known: &known,
                interests: &plan.interests,
                liked: self.liked.as_ref(),
            },
            corpus: self.corpus.as_ref(),
            explain: plan.options.explain,
            cancel: own.cancel,
        };
        Ok(work(&analysis, &pipeline, composer)?)
    }

    /// The sentences that a summary would be chosen from; with `all`, those set aside as well.
    pub fn sentences<'a>(&self, documents: &'a [Document], all: bool) -> Analysis<'a> {
        let language = self.language_of(documents, None);
        if all {
            Analysis::of_blocks(documents, language, |_| true)
        } else {
            Analysis::new(documents, language)
        }
    }

    fn language_of(&self, documents: &[Document], known: Option<Language>) -> Language {
        self.plan.language.or(known).unwrap_or_else(|| Language::detect(documents))
    }
}
