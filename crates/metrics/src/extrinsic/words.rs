//! Texts as the automatic judges see them.

use gistmill_core::analysis::TermKey;
use gistmill_core::corpus::Counts;
use gistmill_core::{Analysis, Document, Language};

/// A word as the automatic judges see it.
#[derive(Clone, Copy)]
pub struct Word {
    pub key: TermKey,
    pub is_stop: bool,
    pub shape: Shape,
    pub line: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Number,
    Name,
    Other,
}

/// The words of some texts, end to end.
pub fn words(texts: &[&str], language: Language) -> Vec<Word> {
    let document = [Document::from_sentences(texts.iter().flat_map(|text| text.lines()))];
    let (analysis, mut words) = (Analysis::new(&document, language), Vec::new());
    for line in 0..analysis.len() {
        let tokens = analysis.tokens(line).iter().zip(analysis.word_spans(line));
        words.extend(tokens.enumerate().map(|(at, (token, span))| {
            let (term, form) = (&analysis.terms()[token.term.index()], &document[0].text()[span]);
            let shape = match form.chars().next() {
                Some(first) if first.is_numeric() => Shape::Number,
                Some(first) if first.is_uppercase() && at > 0 => Shape::Name,
                _ => Shape::Other,
            };
            Word { key: term.key, is_stop: term.stop, shape, line }
        }));
    }
    words
}

/// The distinct content words among these, or all of them where there is none.
pub fn terms<'a>(words: impl Iterator<Item = &'a Word> + Clone) -> Vec<TermKey> {
    let has_content = words.clone().any(|word| !word.is_stop);
    let kept = words.filter(|word| !(has_content && word.is_stop));
    let mut keys: Vec<_> = kept.map(|word| word.key).collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// What stands for IDF, since an item is scored without its collection: rarity in general English. In
/// other languages all words weigh alike.
pub fn idf(key: TermKey, language: Language) -> f64 {
    if language == Language::ENGLISH { Counts::english().surprise(key) } else { 1.0 }
}
