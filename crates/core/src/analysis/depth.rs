//! Where writers put their point: at the start, and under a few headings (Edmundson 1969).

use crate::document::Document;
use crate::language::lists;
use crate::words::for_each_word;

/// A longer heading names a subject, as `Election results divide the town` does.
const LONGEST: usize = 4;

/// Counts a document's sentences from the last such heading.
pub struct Depths<'a> {
    document: &'a Document,
    passed: usize,
    depth: usize,
}

impl<'a> Depths<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, passed: 0, depth: 0 }
    }

    /// The depth of the next sentence, which starts at this offset.
    pub fn next(&mut self, offset: usize) -> usize {
        let ahead = &self.document.sections()[self.passed..];
        let opened =
            &ahead[..ahead.iter().take_while(|section| section.span.start <= offset).count()];
        self.passed += opened.len();
        let announces = opened
            .iter()
            .any(|section| section.is_heading && announces(&self.document.text()[section.title]));
        // The document's own opening stays ahead of the section's.
        self.depth = if announces { 1 } else { self.depth + 1 };
        self.depth
    }
}

fn announces(heading: &str) -> bool {
    let mut words = Vec::new();
    for_each_word(heading, |word| words.push(heading[word].to_lowercase()));
    words.retain(|word| !word.starts_with(char::is_numeric));
    words.len() <= LONGEST
        && words.iter().any(|word| lists::CONCLUSION_HEADINGS.in_any_language().has(word))
}
