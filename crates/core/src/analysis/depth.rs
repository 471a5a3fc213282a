//! Where writers put their point: at the start, and under a few headings (Edmundson 1969).

use crate::document::{BlockKind, Document};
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

    /// The depth of the next sentence, which stands in this block.
    pub fn next(&mut self, block: usize) -> usize {
        let between = &self.document.blocks()[std::mem::replace(&mut self.passed, block)..block];
        let mut headings = between.iter().filter(|block| block.kind == BlockKind::Heading);
        let announces = headings.any(|it| announces(&self.document.text()[it.span]));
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
