//! Thai, which ends a sentence with a space, and sets clauses and names apart in the same way.

use crate::document::{Span, trim};
use crate::language::{Language, lists};

/// A sentence has at least this many bytes, which is about six words.
const SHORTEST: usize = 72;

fn is_thai(c: char) -> bool {
    ('\u{e01}'..='\u{e4e}').contains(&c)
}

/// Calls `visit` with the span's parts between the spaces that end a sentence.
pub fn divide(text: &str, span: Span, language: Language, mut visit: impl FnMut(Span)) {
    let mut start = span.start;
    for at in text[span].match_indices([' ', '\n']).map(|(at, _)| span.start + at) {
        let (before, after) = (&text[start..at], &text[at + 1..span.end]);
        if before.len().min(after.len()) >= SHORTEST
            && before.ends_with(is_thai)
            && after.starts_with(is_thai)
            && !language.words(lists::OPEN_ENDED_WORDS).iter().any(|word| before.ends_with(word))
            && !language.words(lists::CONTINUING_WORDS).iter().any(|word| after.starts_with(word))
        {
            visit(trim(text, start..at));
            start = at;
        }
    }
    visit(trim(text, start..span.end));
}
