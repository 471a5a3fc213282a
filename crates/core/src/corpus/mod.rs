//! Texts to compare an input with: texts at large, or what a reader knows or likes.

mod known;

use std::sync::{Arc, LazyLock, Mutex};

use foldhash::HashMap;
use known::Statements;
pub(crate) use known::novelty;

use crate::analysis::{Analysis, TermKey};
use crate::document::Document;
use crate::language::Language;

/// Documents to compare an input with. They are analyzed once for each language that asks.
#[derive(Debug, Default)]
pub struct Corpus {
    documents: Vec<Document>,
    counts: Views<Counts>,
    statements: Views<Statements>,
}

type Views<T> = Mutex<HashMap<Language, Arc<T>>>;

fn view<T>(views: &Views<T>, language: Language, make: impl FnOnce() -> T) -> Arc<T> {
    let mut views = views.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    views.entry(language).or_insert_with(|| Arc::new(make())).clone()
}

/// A corpus's words under one language's stems.
#[derive(Debug, Default)]
pub struct Counts {
    /// The number of documents.
    pub documents: usize,
    /// The number of words, stop words included.
    pub tokens: usize,
    stems: HashMap<TermKey, StemCount>,
}

/// How common one stem is.
#[derive(Debug, Clone, Copy, Default)]
pub struct StemCount {
    /// Its occurrences.
    pub tokens: usize,
    /// The documents that hold it.
    pub documents: usize,
}

impl Corpus {
    /// A corpus of these documents.
    pub fn new(documents: Vec<Document>) -> Self {
        Self { documents, ..Self::default() }
    }

    /// Its counts, with stems that match an input in this language.
    pub fn counts(&self, language: Language) -> Arc<Counts> {
        view(&self.counts, language, || Counts::of(&self.documents, language))
    }

    /// Its sentences, with such stems.
    fn statements(&self, language: Language) -> Arc<Statements> {
        let analysis = || Analysis::of_blocks(&self.documents, language, |_| true);
        view(&self.statements, language, || Statements::of(&analysis()))
    }
}

impl Counts {
    fn of(documents: &[Document], language: Language) -> Self {
        let mut counts = Self { documents: documents.len(), ..Self::default() };
        for document in documents {
            let analysis = Analysis::new(std::slice::from_ref(document), language);
            counts.tokens += analysis.token_count();
            for (term, tokens) in
                analysis.term_totals().into_iter().enumerate().filter(|&(_, n)| n > 0.0)
            {
                let count = counts.stems.entry(analysis.terms()[term].key).or_default();
                count.tokens += tokens as usize;
                count.documents += 1;
            }
        }
        counts
    }

    /// Word counts of general English, without document counts. docs/methods.md gives the sources.
    pub fn english() -> &'static Self {
        static COUNTS: LazyLock<Counts> = LazyLock::new(|| {
            let mut counts = Counts::default();
            // A line is a count, then the words that have it; `*` stands for all unlisted words.
            for mut words in
                include_str!("../../data/english-counts.txt").lines().map(|line| line.split(' '))
            {
                let tokens = words.next().and_then(|count| count.parse().ok()).unwrap_or(0);
                for word in words {
                    counts.tokens += tokens;
                    let key = TermKey::of(word, Language::ENGLISH);
                    counts.stems.entry(key).or_default().tokens += tokens;
                }
            }
            counts
        });
        &COUNTS
    }

    /// How rare a stem is, from 0 for one that fills the corpus to 1 for one that it lacks.
    pub fn surprise(&self, key: TermKey) -> f64 {
        1.0 - (self.stem(key).tokens as f64).ln_1p() / (self.tokens.max(1) as f64).ln_1p()
    }

    /// How common a stem is.
    pub fn stem(&self, key: TermKey) -> StemCount {
        self.stems.get(&key).copied().unwrap_or_default()
    }
}
