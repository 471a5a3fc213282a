//! Finding and counting words, in any script.
//!
//! A word is a run of letters, digits and marks. Scripts that are written without spaces go through
//! a dictionary; everything else takes a byte loop, which is the hottest code in the pipeline.

use std::sync::LazyLock;

use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};
use unicode_normalization::char::is_combining_mark;

use crate::document::Span;

static SEGMENTER: LazyLock<WordSegmenterBorrowed<'static>> =
    LazyLock::new(|| WordSegmenter::new_dictionary(Default::default()));

/// The dictionary's cost per word grows with the run, so a longer one is given to it in parts.
const LONGEST_RUN: usize = 1024;

/// Whether the character belongs to a script that is written without spaces between words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c as u32,
        0x0E00..=0x0EFF // Thai, Lao
        | 0x1000..=0x109F // Myanmar
        | 0x1780..=0x17FF // Khmer
        | 0x3005..=0x3007 | 0x3041..=0x30FA | 0x30FC..=0x30FF | 0xFF66..=0xFF9F // kana
        | 0x3400..=0x9FFF | 0xF900..=0xFAFF | 0x20000..=0x323AF) // Han
}

fn is_word_char(c: char) -> bool {
    // A soft hyphen or a joiner stands inside a word.
    c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '\u{ad}' | '\u{200c}' | '\u{200d}')
}

static ASCII_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 128 {
        table[byte] = (byte as u8).is_ascii_alphanumeric();
        byte += 1;
    }
    table
};

/// Calls `visit` with the span of each word, in order.
#[inline]
pub fn for_each_word(text: &str, mut visit: impl FnMut(Span)) {
    let bytes = text.as_bytes();
    let mut at = 0;
    while at < bytes.len() {
        let start = at;
        while at < bytes.len() && ASCII_WORD[bytes[at] as usize] {
            at += 1;
        }
        if bytes.get(at).is_some_and(|byte| !byte.is_ascii()) {
            at = beyond_ascii(text, start, at, &mut visit);
            continue;
        }
        if at > start {
            visit(start..at);
        }
        at += 1;
    }
}

/// Handles a word that began at `start` and meets a wide character at `at`; returns where to go on.
#[inline(never)]
fn beyond_ascii(text: &str, start: usize, at: usize, visit: &mut dyn FnMut(Span)) -> usize {
    let rest = &text[at..];
    let end = at + rest.find(|c| !is_word_char(c) || is_unspaced(c)).unwrap_or(rest.len());
    if end > start {
        if text[start..end].chars().any(char::is_alphanumeric) {
            visit(start..end);
        }
        return end;
    }
    let rest = &rest[..rest.floor_char_boundary(LONGEST_RUN)];
    let run = &rest[..rest.find(|c| !is_unspaced(c)).unwrap_or(rest.len())];
    if run.is_empty() {
        return text.ceil_char_boundary(at + 1);
    }
    let mut from = 0;
    for to in SEGMENTER.segment_str(run).skip(1) {
        if run[from..to].chars().any(char::is_alphanumeric) {
            visit(at + from..at + to);
        }
        from = to;
    }
    at + run.len()
}

/// The length that a word budget limits: pieces between white space, or dictionary words in a
/// script without spaces.
pub fn count(text: &str) -> usize {
    if text.is_ascii() {
        let space = |byte: u8| (byte == b' ') | (byte.wrapping_sub(9) < 5);
        let bytes = text.as_bytes();
        let starts = bytes.iter().zip(bytes.iter().skip(1));
        return usize::from(bytes.first().is_some_and(|&byte| !space(byte)))
            + starts.map(|(&a, &b)| usize::from(space(a) & !space(b))).sum::<usize>();
    }
    let in_piece = |piece: &str| {
        if piece.is_ascii() || !piece.chars().any(is_unspaced) {
            return 1;
        }
        let mut words = 0;
        for_each_word(piece, |_| words += 1);
        words.max(1)
    };
    text.split_whitespace().map(in_piece).sum()
}

/// Whether the text holds a word at all.
pub fn has_words(text: &str) -> bool {
    text.chars().any(char::is_alphanumeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<&str> {
        let mut found = Vec::new();
        for_each_word(text, |span| found.push(&text[span]));
        found
    }

    #[test]
    fn words_keep_their_accents_and_marks() {
        assert_eq!(words("“Café”—naïve, l’été 42"), ["Café", "naïve", "l", "été", "42"]);
        assert_eq!(words("हिन्दी भाषा।"), ["हिन्दी", "भाषा"]);
    }

    #[test]
    fn scripts_without_spaces_are_segmented() {
        assert_eq!(words("我们使用Rust语言。"), ["我们", "使用", "Rust", "语言"]);
        assert_eq!(count("我们使用Rust语言。"), 4);
    }

    #[test]
    fn count_is_pieces_between_white_space() {
        for text in ["", " a", "a  b\tc\n", "well-known , isn't\x0bit", "é — ü\u{a0}x"] {
            assert_eq!(count(text), text.split_whitespace().count(), "{text:?}");
        }
    }
}
