//! Options checked once, for any number of inputs.

use gistmill_core::{Analysis, Budget, Corpus, Document, Language, Recipe, Summary, extract};

use crate::error::Error;
use crate::methods::Configured;
use crate::options::{self, Options};

/// Makes summaries. It can be shared between threads.
pub struct Summarizer {
    method: Configured,
    budget: Budget,
    language: Option<Language>,
    corpus: Option<Corpus>,
    explain: bool,
}

impl Summarizer {
    /// Checks the options.
    pub fn new(options: &Options) -> Result<Self, Error> {
        Ok(Self {
            method: Configured::new(options)?,
            budget: options.budget()?,
            language: options::language(options.language.as_deref())?,
            corpus: None,
            explain: options.explain,
        })
    }

    /// Gives it texts at large, from which `tfidf`, `topic-signature`, `lexrank`, `centroid` and `lsa`
    /// learn which words are common.
    pub fn with_corpus(self, corpus: Corpus) -> Self {
        Self { corpus: Some(corpus), ..self }
    }

    /// One summary of all the documents.
    pub fn summarize(&self, documents: &[Document]) -> Result<Summary, Error> {
        self.summarize_in(documents, None)
    }

    /// The same, for documents whose language may be known. The `language` option overrides it.
    pub fn summarize_in(
        &self,
        documents: &[Document],
        language: Option<Language>,
    ) -> Result<Summary, Error> {
        let analysis = Analysis::new(documents, self.language_of(documents, language));
        let recipe = Recipe {
            name: self.method.name,
            ranker: &*self.method.ranker,
            selector: &*self.method.selector,
            budget: self.budget,
            corpus: self.corpus.as_ref(),
            explain: self.explain,
        };
        Ok(extract(&analysis, &recipe)?)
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
