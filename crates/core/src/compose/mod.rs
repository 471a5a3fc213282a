//! Composers make a summary of a ranking. There is a file for each kind of summary.
//!
//! Each works through a [`Draft`], which holds the ranking and does what all kinds share: selecting,
//! quoting, explaining, holding the budget and locating.

mod draft;
mod explain;
mod extract;
mod highlight;
mod key_phrases;
mod minutes;
mod opinions;
mod order;
mod outline;
mod phrases;
mod snippets;

pub use draft::Draft;
pub use extract::Extract;
pub use key_phrases::KeyPhrases;
pub use minutes::{Adaptive, Minutes};
pub use opinions::Opinions;
pub use outline::Outline;
pub use snippets::Snippets;

use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::cancel::Cancel;
use crate::corpus::Corpus;
use crate::document::Genre;
use crate::embed::Embedder;
use crate::error::Error;
use crate::focus::Focus;
use crate::rank::Ranker;
use crate::revise::Shortener;
use crate::select::Selector;
use crate::summary::Summary;

/// More than the largest file has of prose. Even a sentence of one letter takes some 200 bytes.
const MOST_SENTENCES: usize = 3_000_000;

/// Makes one kind of summary. Its public fields are its parameters, as a ranker's are.
pub trait Composer: Send + Sync {
    /// The summary of an input that has words.
    fn compose(&self, analysis: &Analysis, pipeline: &Pipeline) -> Result<Summary, Error>;
}

/// How to make a summary.
#[derive(Clone, Copy)]
pub struct Pipeline<'a> {
    /// The method's name, for the record.
    pub name: &'a str,
    /// Scores the sentences.
    pub ranker: &'a dyn Ranker,
    /// Chooses among them.
    pub selector: &'a dyn Selector,
    /// Compares sentences and the query by their embeddings, in place of their words.
    pub embedder: Option<&'a dyn Embedder>,
    /// Shortens each sentence before it is measured.
    pub shortener: Option<&'a dyn Shortener>,
    /// The limit on length.
    pub budget: Budget,
    /// The input's genre, in place of the one that would be detected.
    pub genre: Option<Genre>,
    /// The reader.
    pub focus: Focus<'a>,
    /// Texts at large, for the rankers that compare with them.
    pub corpus: Option<&'a Corpus>,
    /// Whether each passage says why it was chosen.
    pub explain: bool,
    /// The flag that slow stages check.
    pub cancel: Option<&'a Cancel>,
}

impl Pipeline<'_> {
    /// Text with words gives an empty summary only if the reader knows all of it.
    pub fn summarize(
        &self,
        analysis: &Analysis,
        composer: &dyn Composer,
    ) -> Result<Summary, Error> {
        if analysis.is_empty() {
            return Err(Error::NoWords);
        }
        if analysis.len() > MOST_SENTENCES {
            return Err(Error::TooManySentences(MOST_SENTENCES));
        }
        let summary = composer.compose(analysis, self);
        // A selector that was cancelled has only stopped early.
        Cancel::check(self.cancel).and(summary)
    }
}
