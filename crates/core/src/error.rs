//! What can go wrong between a document and its summary.

use crate::diagnostic::{Diagnostic, Message, Remedy};

/// A reason why these documents have no summary.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input holds no word.
    #[error("there are no words to summarize; give a text with at least one word")]
    NoWords,
    /// A method that compares pairs of sentences met too many.
    #[error(
        "this variant compares sentences in pairs, and these {sentences} share words more than \
         {limit} times; use the default form of lexrank, textrank or pacsum, which has no limit"
    )]
    TooManyPairs {
        /// The size of the input.
        sentences: usize,
        /// The most that is allowed.
        limit: usize,
    },
    /// A method that knows only English met another language.
    #[error("`{method}` knows only English, and this text is {language}; choose another method")]
    EnglishOnly {
        /// The method's name.
        method: &'static str,
        /// The language's name.
        language: &'static str,
    },
    /// A method that parses met a language that it has no parser for.
    #[error(
        "there is no parser for this text's language, {language}; train one on a treebank from \
         universaldependencies.org with `gistmill train parser --data FILE --out PATH` and give it \
         as the parser, or name the language if the text is English"
    )]
    NoParser {
        /// The language's name.
        language: &'static str,
    },
    /// The caller's discourse tree is malformed, or is of another text.
    #[error("the discourse tree {0}")]
    DiscourseTree(String),
    /// A model or a server could not do its part; the text gives the cause and the remedy.
    #[error("{0}")]
    Model(Message),
    /// The input has more sentences than this.
    #[error("the input has over {} million sentences or lines; split it into parts", .0 / 1_000_000)]
    TooManySentences(usize),
    /// The caller raised its [`Cancel`](crate::Cancel).
    #[error("the summary was cancelled")]
    Cancelled,
    /// Not even one character fits.
    #[error("the budget is too small for any text; raise it")]
    BudgetTooSmall,
}

impl Diagnostic for Error {
    fn remedies(&self) -> Vec<Remedy> {
        match self {
            Self::NoParser { .. } => {
                vec![Remedy::set("parser", "PATH"), Remedy::set("language", "en")]
            }
            Self::Model(message) => message.remedies(),
            _ => Vec::new(),
        }
    }
}
