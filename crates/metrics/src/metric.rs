//! The `Metric` trait, with its input and its cache.

use std::any::Any;
use std::sync::LazyLock;

use gistmill_core::{Document, Language};

use crate::error::Error;
use crate::study::Study;

/// A summary, and what it is judged against. Texts have one sentence a line.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Item<'a> {
    /// The text to judge.
    pub summary: &'a str,
    /// Reference summaries.
    pub references: &'a [&'a str],
    /// The texts that were summarized.
    pub documents: &'a [&'a str],
    /// Human annotations and responses.
    pub study: &'a Study,
}

impl<'a> Item<'a> {
    /// A summary with its references.
    pub fn new(summary: &'a str, references: &'a [&'a str]) -> Self {
        static EMPTY: LazyLock<Study> = LazyLock::new(Study::default);
        Self { summary, references, documents: &[], study: &EMPTY }
    }

    /// The same, with the texts that were summarized.
    pub fn with_documents(self, documents: &'a [&'a str]) -> Self {
        Self { documents, ..self }
    }

    /// The same, with human annotations and responses.
    pub fn with_study(self, study: &'a Study) -> Self {
        Self { study, ..self }
    }

    /// The given language, or else that of all its texts.
    pub(crate) fn language(&self, given: Option<Language>) -> Language {
        let texts = self.texts().chain(self.documents.iter().copied());
        given.unwrap_or_else(|| Language::detect(&[Document::from_sentences(texts)]))
    }

    /// The summary, then each reference.
    pub fn texts(&self) -> impl Iterator<Item = &'a str> {
        [self.summary].into_iter().chain(self.references.iter().copied())
    }
}

/// What an item must have besides its summary.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    /// At least one reference.
    References,
    /// At least one document.
    Documents,
    /// What a [`Study`] has about its input, such as content units or questions.
    Study,
    /// That, and people's responses to this summary.
    Responses,
    /// Nothing more.
    Nothing,
}

/// A way to score a summary. One whose score is a mean over items needs only `measure` and
/// `signature`.
pub trait Metric: Send + Sync {
    /// Writes the item's statistics: `width` numbers, at first 0, that add up over items.
    fn measure(&self, item: &Item, cache: &mut Cache, statistics: &mut [f64]) -> Result<(), Error>;

    /// Every setting that can change a score, as `name:value|name:value`.
    fn signature(&self) -> String;

    /// What an item must have.
    fn needs(&self) -> Needs {
        Needs::References
    }

    /// The names of its values. The last is the one to show where there is room for only one.
    fn fields(&self) -> &'static [&'static str] {
        &["score"]
    }

    /// The number of statistics.
    fn width(&self) -> usize {
        self.fields().len()
    }

    /// A field's value for one item.
    fn value(&self, statistics: &[f64], field: usize) -> f64 {
        self.aggregate(statistics, 1.0, field)
    }

    /// A field's value for many items, from the sums of their statistics; NaN if there is none.
    fn aggregate(&self, sums: &[f64], items: f64, field: usize) -> f64 {
        sums[field] / items
    }

    /// The value of a perfect summary.
    fn max_value(&self) -> f64 {
        1.0
    }

    /// Whether its average and interval are to be made as ROUGE-1.5.5 makes them.
    fn resamples_as_perl(&self) -> bool {
        false
    }
}

/// Work that metrics share within an item, such as its tokens, and keep between items, such as a
/// cache of stems.
#[derive(Default)]
pub struct Cache(Vec<Entry>);

struct Entry {
    settings: String,
    current: bool,
    value: Box<dyn Any + Send>,
}

impl Cache {
    /// The entry of this type and these settings. `load` fills it on its first use for each item, and
    /// finds it as the previous item left it.
    pub fn load<T: Any + Send + Default>(
        &mut self,
        settings: &str,
        load: impl FnOnce(&mut T),
    ) -> &mut T {
        let found =
            self.0.iter().position(|entry| entry.value.is::<T>() && entry.settings == settings);
        let index = found.unwrap_or_else(|| {
            let value = Box::new(T::default());
            self.0.push(Entry { settings: settings.into(), current: false, value });
            self.0.len() - 1
        });
        let entry = &mut self.0[index];
        let value = entry.value.downcast_mut().expect("the entry was found by its type");
        if !std::mem::replace(&mut entry.current, true) {
            load(value);
        }
        value
    }

    /// Marks every entry as stale.
    pub(crate) fn expire(&mut self) {
        self.0.iter_mut().for_each(|entry| entry.current = false);
    }
}
