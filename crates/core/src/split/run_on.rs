//! Dividing text that has no sentence marks, such as dictation, into units of a sentence's size.

use crate::document::{Span, trim};
use crate::language::{Language, lists};
use crate::words::{for_each_word, has_words};

/// Fewer bytes than this are always one sentence.
const SHORT: usize = 280;
/// Past this many words, a stretch with hardly a comma is no sentence.
const UNPUNCTUATED: usize = 55;
/// Past this many words, nothing is.
const LONGEST: usize = 250;
/// The sizes of a unit, in words.
const SIZES: std::ops::RangeInclusive<usize> = 10..=30;

/// Calls `visit` with the span, or with its parts if it runs on. A span with no word is dropped.
pub fn divide(text: &str, span: Span, language: Language, visit: &mut impl FnMut(Span)) {
    let sentence = &text[span];
    if !has_words(sentence) {
        return;
    }
    let mut words = Vec::new();
    if sentence.len() > SHORT {
        for_each_word(sentence, |word| words.push(word));
    }
    let pauses = || sentence.matches([',', ';', ':', '，', '、', '；', '،']).count();
    if words.len() <= UNPUNCTUATED
        || words.len() <= LONGEST && pauses() * UNPUNCTUATED >= words.len()
    {
        return visit(span);
    }
    let (mut first, mut start) = (0, 0);
    while words.len() - first > SIZES.end() + SIZES.start() {
        // Of equally good places, the one nearest to a usual sentence's length.
        let key = |&size: &usize| {
            let (last, next) = (&words[first + size - 1], &words[first + size]);
            let strength = strength(
                &sentence[*last],
                &sentence[last.end..next.start],
                &sentence[*next],
                language,
            );
            (strength, std::cmp::Reverse(size.abs_diff(18)))
        };
        first += SIZES.max_by_key(key).unwrap_or(*SIZES.end());
        let gap = words[first - 1].end..words[first].start;
        let end =
            sentence[gap.clone()].rfind(char::is_whitespace).map_or(gap.end, |at| gap.start + at);
        visit(trim(text, span.start + start..span.start + end));
        start = end;
    }
    visit(trim(text, span.start + start..span.end));
}

/// How likely a new thought is to begin between two words.
fn strength(last: &str, gap: &str, next: &str, language: Language) -> u8 {
    let (last, next) = (language.fold(last), language.fold(next));
    let (spaced, dangles) = (gap.contains(char::is_whitespace), language.is_stop_word(&last));
    match () {
        _ if gap.contains([';', '；', ':']) && (spaced || !gap.is_ascii()) => 7,
        _ if gap.contains([',', '，', '،']) && (spaced || !gap.is_ascii()) => 6,
        _ if !spaced => 0,
        _ if language.words(lists::NEW_THOUGHT_WORDS).has(&next) => 5,
        _ if dangles => 1,
        _ if language.words(lists::NEW_CLAUSE_WORDS).has(&next) => 4,
        _ if language.is_stop_word(&next) => 3,
        _ => 2,
    }
}
