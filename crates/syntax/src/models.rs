//! Which parser and compressor a text gets.

use gistmill_core::{Document, Error, Language};

use crate::compress::{Compressor, SentenceCompressor};
use crate::parser::Parser;

/// The caller's own models; the bundled ones stand in for any that are missing.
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
