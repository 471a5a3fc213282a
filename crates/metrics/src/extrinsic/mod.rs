//! Extrinsic evaluation: how well a summary stands in for its documents in a task.
//!
//! Each task scores people's work, or that of a judge that matches words and needs no model. Figures are
//! ratios of sums over all items; one that has nothing to count is NaN.

mod cloze;
mod comprehension;
mod reader;
mod relevance;

pub use comprehension::Comprehension;
use gistmill_core::analysis::TermKey;
use gistmill_core::corpus::Counts;
use gistmill_core::{Analysis, Document, Language};
pub use relevance::{Bm25, Relevance};

/// A word as the automatic judges see it.
#[derive(Clone, Copy)]
struct Word {
    key: TermKey,
    is_stop: bool,
    shape: Shape,
    line: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Number,
    Name,
    Other,
}

/// The words of some texts, end to end.
fn words(texts: &[&str], language: Language) -> Vec<Word> {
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
fn terms<'a>(words: impl Iterator<Item = &'a Word> + Clone) -> Vec<TermKey> {
    let has_content = words.clone().any(|word| !word.is_stop);
    let kept = words.filter(|word| !(has_content && word.is_stop));
    let mut keys: Vec<_> = kept.map(|word| word.key).collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// What stands for IDF, since an item is scored without its collection: rarity in general English. In
/// other languages all words weigh alike.
fn rarity(key: TermKey, language: Language) -> f64 {
    if language == Language::ENGLISH { Counts::english().surprise(key) } else { 1.0 }
}

fn ratio(part: f64, whole: f64) -> f64 {
    // Sums of shares that should cancel can leave a crumb.
    if whole.abs() > 1e-9 { part / whole } else { f64::NAN }
}

fn mean(values: impl ExactSizeIterator<Item = impl Into<f64>>) -> Option<f64> {
    let count = values.len();
    (count > 0).then(|| values.map(Into::into).sum::<f64>() / count as f64)
}
