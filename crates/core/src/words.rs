//! Finding and counting words, in any script.
//!
//! A word is a run of letters, digits and marks. Scripts that are written without spaces go through
//! a dictionary. This is the hottest code in the pipeline, so words are read off a bit mask of the
//! bytes, which spares the processor a wrong guess at the end of each.

use std::sync::LazyLock;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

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

const APART: u8 = 1;
const MARK: u8 = 2;
const LETTER: u8 = 3;
const UNSPACED: u8 = 4;

/// A character's part in a word. Unicode's tables are slow to search, so each answer is kept.
#[inline]
fn class(c: char) -> u8 {
    static KNOWN: [AtomicU8; 0x10000] = [const { AtomicU8::new(0) }; 0x10000];
    let slot = KNOWN.get(c as usize);
    if let Some(class @ 1..) = slot.map(|slot| slot.load(Relaxed)) {
        return class;
    }
    let class = match c {
        _ if is_unspaced(c) => UNSPACED,
        _ if c.is_alphanumeric() => LETTER,
        // A soft hyphen or a joiner stands inside a word.
        '\u{ad}' | '\u{200c}' | '\u{200d}' => MARK,
        _ if is_combining_mark(c) => MARK,
        _ => APART,
    };
    slot.inspect(|slot| slot.store(class, Relaxed));
    class
}

/// A bit for each byte that passes the test.
#[inline]
fn mask(window: &[u8; 64], test: impl Fn(u8) -> bool) -> u64 {
    let mut flags = *window;
    flags.iter_mut().for_each(|byte| *byte = u8::from(test(*byte)));
    let gather = |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, &eight| bits << 8 | gather(eight))
}

/// Calls `visit` with the span of each word, in order.
#[inline]
pub fn for_each_word(text: &str, mut visit: impl FnMut(Span)) {
    let in_piece = |byte: u8| {
        (byte >= 0x80) | ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10)
    };
    let bytes = text.as_bytes();
    let mut base = 0;
    while base < bytes.len() {
        let rest = &bytes[base..];
        let window = rest.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; 64];
            padded[..rest.len()].copy_from_slice(rest);
            padded
        });
        let pieces = mask(&window, in_piece);
        let wide = if window.is_ascii() { 0 } else { mask(&window, |byte| byte >= 0x80) };
        let (mut starts, mut ends) = (pieces & !(pieces << 1), !pieces & (pieces << 1));
        while ends != 0 {
            let (start, end) = (starts.trailing_zeros(), ends.trailing_zeros());
            let piece = Span { start: base + start as usize, end: base + end as usize };
            if wide & ((1 << end) - (1 << start)) == 0 {
                visit(piece);
            } else {
                divide_piece(text, piece, &mut visit);
            }
            (starts, ends) = (starts & (starts - 1), ends & (ends - 1));
        }
        // The next window opens on the piece that this one cut short.
        base += match starts.trailing_zeros() as usize {
            0 => {
                let length = rest.iter().position(|&byte| !in_piece(byte)).unwrap_or(rest.len());
                divide_piece(text, (base..base + length).into(), &mut visit);
                length
            }
            start => start,
        };
    }
}

/// The same for the words within a span of the text.
#[inline]
pub(crate) fn for_each_word_in(text: &str, span: Span, mut visit: impl FnMut(Span)) {
    for_each_word(&text[span], |word| {
        visit(Span { start: span.start + word.start, end: span.start + word.end })
    });
}

/// Visits the words of a piece that may hold any character beyond ASCII.
#[inline(never)]
fn divide_piece(text: &str, piece: Span, visit: &mut dyn FnMut(Span)) {
    let mut at = piece.start;
    while at < piece.end {
        let rest = &text[at..piece.end];
        let mut lettered = false;
        let ends_word = |c| {
            lettered |= class(c) == LETTER;
            matches!(class(c), APART | UNSPACED)
        };
        let length = rest.find(ends_word).unwrap_or(rest.len());
        if length > 0 {
            if lettered {
                visit((at..at + length).into());
            }
            at += length;
            continue;
        }
        let rest = &rest[..rest.floor_char_boundary(LONGEST_RUN)];
        let run = &rest[..rest.find(|c| !is_unspaced(c)).unwrap_or(rest.len())];
        if run.is_empty() {
            at = text.ceil_char_boundary(at + 1);
            continue;
        }
        let mut from = 0;
        for to in SEGMENTER.segment_str(run).skip(1) {
            if has_words(&run[from..to]) {
                visit((at + from..at + to).into());
            }
            from = to;
        }
        at += run.len();
    }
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

/// A word of up to 16 bytes as a number. One wide load and a mask avoid a copy of variable length.
#[inline]
pub(crate) fn pack(bytes: &[u8], start: usize, length: usize) -> Option<(u64, u64)> {
    if length > 16 {
        return None;
    }
    let window = bytes[start..].first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; 16];
        padded[..length].copy_from_slice(&bytes[start..start + length]);
        padded
    });
    let word = u128::from_le_bytes(window) & (u128::MAX >> (128 - 8 * length));
    Some((word as u64, (word >> 64) as u64))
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
    fn words_equal_a_plain_split_wherever_the_windows_fall() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let alphabet = &['a', 'Z', '7', 'é', 'ж', ' ', '@', '—'][..rng.usize(1..=8)];
            let text: String = (0..rng.usize(..200)).filter_map(|_| rng.choice(alphabet)).collect();
            let plain = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            assert_eq!(words(&text), plain.collect::<Vec<_>>(), "{text}");
        }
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
