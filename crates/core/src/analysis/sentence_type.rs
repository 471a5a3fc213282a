//! Whether a sentence is a quotation, a question or a statement of purpose.

use super::{Analysis, TermKey};
use crate::language::lists;

/// What kind of utterance a sentence is.
#[derive(Debug, Clone, Copy)]
pub struct SentenceType {
    /// Somebody's quoted words, or a part of them.
    pub is_quotation: bool,
    /// A question.
    pub is_question: bool,
    /// The author says here what the text does or finds.
    pub states_purpose: bool,
}

impl SentenceType {
    pub(super) fn of(analysis: &Analysis, sentence: usize) -> Self {
        let text = analysis.text(sentence);
        Self {
            is_quotation: is_quotation(text),
            is_question: text.ends_with(['?', '？']),
            states_purpose: states_purpose(analysis, sentence),
        }
    }
}

fn is_quotation(text: &str) -> bool {
    let marks = |mark: &str| text.matches(mark).count();
    text.starts_with(['"', '“', '`', '«', '„', '「', '‘', '\''])
        || memchr::memchr_iter(b'"', text.as_bytes()).fold(false, |open, _| !open)
        || text.ends_with('”') && marks("“") < marks("”")
        || text.ends_with("''") && marks("``") < marks("''")
}

fn states_purpose(analysis: &Analysis, sentence: usize) -> bool {
    const SUBJECTS: [TermKey; 2] = [TermKey::of_stem("we", true), TermKey::of_stem("this", true)];
    let keys = analysis.keys(sentence).take(12);
    let mut subjects = keys.clone().enumerate().filter(|(_, key)| SUBJECTS.contains(key));
    subjects.any(|(at, _)| {
        keys.clone()
            .skip(at + 1)
            .take(2)
            .any(|key| lists::PURPOSE_WORDS.has(key, analysis.language()))
    })
}
