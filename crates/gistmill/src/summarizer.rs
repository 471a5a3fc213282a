//! Options checked once, for any number of inputs.

use std::sync::{Arc, OnceLock};

use gistmill_core::generate::Models;
use gistmill_core::{Analysis, Budget, Cancel, Corpus, Document, Focus, Language, Recipe, Summary};
use gistmill_read::text;

use crate::error::Error;
use crate::generators;
use crate::methods::{self, Configured};
use crate::model::{self, Kind, Model};
use crate::options::{self, Options};
use crate::syntax::Syntax;

/// Makes summaries. It can be shared between threads.
pub struct Summarizer {
    method: Configured,
    syntax: Syntax,
    /// The pretrained models, and the options to load them by.
    models: OnceLock<Models>,
    loading: Options,
    budget: Budget,
    language: Option<Language>,
    query: Option<String>,
    known: Vec<Corpus>,
    interests: Vec<(String, f64)>,
    liked: Option<Corpus>,
    corpus: Option<Corpus>,
    explain: bool,
}

/// What comes with one input, such as a row of a table.
#[derive(Debug, Clone, Copy, Default)]
pub struct Particulars<'a> {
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
        Self::deferred(options)?.loaded()
    }

    /// The same for a single input. Pretrained models wait for it, so they suit its language, and none is
    /// downloaded only to refuse it.
    pub fn deferred(options: &Options) -> Result<Self, Error> {
        let is_written = methods::generates(options);
        if options.model_of(Kind::Generator).is_some() && !is_written {
            let problem =
                "the model is a generator, whose method is `abstractive`; leave the method out";
            return Err(Error::Options(problem.into()));
        }
        // To a generator's method, a name such as `t5-small` is no file.
        let ranker = options.model_of(Kind::Ranker).filter(|_| !is_written);
        let model = ranker.map(model::load).transpose()?;
        Self::build(options, model.map(Arc::new))
    }

    /// The same, with a model that is at hand.
    pub fn with_model(options: &Options, model: Arc<Model>) -> Result<Self, Error> {
        Self::build(options, Some(model))?.loaded()
    }

    fn loaded(self) -> Result<Self, Error> {
        self.models(self.language)?;
        Ok(self)
    }

    fn models(&self, language: Option<Language>) -> Result<&Models, Error> {
        if let Some(models) = self.models.get() {
            return Ok(models);
        }
        let models = generators::models(&self.loading, self.method.writer.as_deref(), language)?;
        Ok(self.models.get_or_init(|| models))
    }

    fn build(options: &Options, model: Option<Arc<Model>>) -> Result<Self, Error> {
        let corpus = |texts: &[String]| {
            (!texts.is_empty()).then(|| Corpus::new(texts.iter().map(text::parse).collect()))
        };
        let method = Configured::new(options, model)?;
        if options.compress && !method.composer.is_extract() {
            return Err(Error::Options(format!(
                "--compress shortens the sentences of an extract, and `{}` makes none; leave it out",
                method.name
            )));
        }
        let syntax = Syntax::new(options, method.name)?;
        generators::check(options, method.name, method.writer.is_some())?;
        Ok(Self {
            budget: options.budget()?,
            language: options::language(options.language.as_deref())?,
            query: options.query.clone(),
            known: corpus(&options.known).into_iter().collect(),
            interests: options.interests()?,
            liked: corpus(&options.liked),
            corpus: None,
            explain: options.explain,
            models: OnceLock::new(),
            loading: Options { known: Vec::new(), liked: Vec::new(), ..options.clone() },
            method,
            syntax,
        })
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
    pub fn at_once(&self, threads: usize) -> usize {
        let generator = self.models.get().and_then(|models| models.generator.as_ref());
        generator.map_or(threads, |generator| generator.at_once().max(threads))
    }

    /// One summary of all the documents.
    pub fn summarize(&self, documents: &[Document]) -> Result<Summary, Error> {
        self.summarize_with(documents, Particulars::default())
    }

    /// The same, for documents that come with particulars of their own.
    pub fn summarize_with(
        &self,
        documents: &[Document],
        own: Particulars,
    ) -> Result<Summary, Error> {
        self.with_recipe(documents, own, |analysis, recipe| recipe.summarize(analysis))
    }

    pub(crate) fn with_recipe<T>(
        &self,
        documents: &[Document],
        own: Particulars,
        work: impl FnOnce(&Analysis, &Recipe) -> Result<T, gistmill_core::Error>,
    ) -> Result<T, Error> {
        let language = self.language_of(documents, own.language);
        let mut analysis = Analysis::new(documents, language).attach(self.models(Some(language))?);
        if let Some(cancel) = own.cancel {
            analysis = analysis.attach(cancel);
        }
        let known: Vec<_> = self.known.iter().chain(own.known).collect();
        let focus = Focus {
            query: self.query.as_deref().or(own.query),
            known: &known,
            interests: &self.interests,
            liked: self.liked.as_ref(),
        };
        let recipe = Recipe {
            name: self.method.name,
            ranker: &*self.method.ranker,
            selector: &*self.method.selector,
            composer: &*self.method.composer,
            shortener: None,
            budget: self.budget,
            focus,
            corpus: self.corpus.as_ref(),
            explain: self.explain,
        };
        self.syntax.equip(analysis, recipe, own.tree, work)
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
        self.language.or(known).unwrap_or_else(|| Language::detect(documents))
    }
}
