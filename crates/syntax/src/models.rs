//! Which parser and compressor a text gets.

use gistmill_core::revise::{Shortener, Wording};
use gistmill_core::{Analysis, Document, Error, Language, Span};

use crate::compress::{Compressor, ScoredSentence, Style};
use crate::parser::Parser;

/// The caller's own models; the bundled ones stand in for any that are missing. The methods of this
/// crate use those that are [attached](Analysis::attach) to the input.
#[derive(Debug, Clone, Default)]
pub struct Models {
    /// For any text but English, unless that is its language.
    pub parser: Option<Parser>,
    /// For every text.
    pub compressor: Option<Compressor>,
}

/// The language of some texts.
pub fn detect(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Language {
    Language::detect(&[Document::from_sentences(texts)])
}

impl Models {
    /// Those attached to an input.
    pub(crate) fn of<'a>(analysis: &Analysis<'a>) -> &'a Self {
        static BUNDLED: Models = Models { parser: None, compressor: None };
        analysis.attached().unwrap_or(&BUNDLED)
    }

    /// The parser for a text in this language.
    pub fn parser(&self, language: Language) -> Result<&Parser, Error> {
        let is_english = language == Language::ENGLISH;
        let suits = |parser: &&Parser| {
            !is_english || [language, Language::UNDETERMINED].contains(&parser.language())
        };
        let own = self.parser.as_ref().filter(suits);
        // A text of numbers and marks is in no language, and any parser will do for it.
        let bundled = is_english || language == Language::UNDETERMINED;
        own.or_else(|| bundled.then(Parser::english))
            .ok_or(Error::NoParser { language: language.name() })
    }

    /// What compresses a text in this language.
    pub fn sentence_compressor(&self, language: Language) -> Result<SentenceCompressor<'_>, Error> {
        let compressor = self.compressor.as_ref().unwrap_or_else(|| Compressor::english());
        Ok(SentenceCompressor { parser: self.parser(language)?, compressor })
    }
}

/// A parser and a compressor, which together shorten sentences.
#[derive(Debug, Clone, Copy)]
pub struct SentenceCompressor<'a> {
    parser: &'a Parser,
    compressor: &'a Compressor,
}

impl<'a> SentenceCompressor<'a> {
    /// Parses and weighs a sentence.
    pub fn score(self, sentence: &'a str, style: Style) -> ScoredSentence<'a> {
        self.compressor.score(self.parser, sentence, style)
    }
}

impl Shortener for SentenceCompressor<'_> {
    fn shorten(&self, sentence: &str, worth: &[(Span, f32)]) -> Wording {
        self.score(sentence, Style::Sentence).compress_for(worth)
    }

    fn warning(&self) -> Option<String> {
        let warning =
            "only asides were cut, since we know the negations and hedges of English alone";
        (self.parser.language() != Language::ENGLISH).then(|| warning.into())
    }
}
