//! ROUGE's words.

use std::ops::Range;
use std::sync::LazyLock;

use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The dictionary's cost per word grows with the run, so a longer one is given to it in parts.
const MAX_RUN: usize = 1024;

/// Calls `visit` with each run of ASCII letters and digits.
///
/// A loop over bytes mispredicts a branch at the end of each word. This finds all the edges in 64
/// bytes at once, as a mask.
#[inline]
pub fn for_each_ascii(text: &str, mut visit: impl FnMut(Range<usize>)) {
    let mut start = None;
    for (index, chunk) in text.as_bytes().chunks(64).enumerate() {
        let mut flags = [0; 64];
        flags.iter_mut().zip(chunk).for_each(|(flag, &byte)| {
            *flag = u8::from((byte | 32).wrapping_sub(b'a') < 26)
                | u8::from(byte.wrapping_sub(b'0') < 10);
        });
        // The product gathers the low bits of eight bytes in its top byte.
        let gather =
            |flags| (u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        let mask = u64::from_le_bytes(std::array::from_fn(|i| gather(flags.as_chunks().0[i])));
        let mut edges = mask ^ (mask << 1 | u64::from(start.is_some()));
        while edges != 0 {
            let at = 64 * index + edges.trailing_zeros() as usize;
            edges &= edges - 1;
            match start.take() {
                Some(start) => visit(start..at),
                None => start = Some(at),
            }
        }
    }
    if let Some(start) = start {
        visit(start..text.len());
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Of a script with spaces.
    Letter,
    /// Han or kana, where a character is the usual unit of ROUGE.
    Single,
    /// Thai, Lao, Myanmar or Khmer, whose words take a dictionary to find.
    Unspaced,
    /// Part of the character before it.
    Mark,
    Other,
}

fn kind(c: char) -> Kind {
    match c as u32 {
        ..0x80 if c.is_ascii_alphanumeric() => Kind::Letter,
        ..0x80 => Kind::Other,
        0xAD | 0x200C | 0x200D | 0xFF9E | 0xFF9F => Kind::Mark,
        _ if is_combining_mark(c) => Kind::Mark,
        _ if !c.is_alphanumeric() => Kind::Other,
        0x0E00..=0x0EFF | 0x1000..=0x109F | 0x1780..=0x17FF => Kind::Unspaced,
        0x3005..=0x312F | 0x31F0..=0x31FF | 0x3400..=0x9FFF | 0xF900..=0xFAFF => Kind::Single,
        0xFF66..=0xFF9D | 0x20000..=0x3FFFF => Kind::Single,
        _ => Kind::Letter,
    }
}

/// Calls `visit` with each word of any script.
pub fn for_each_unicode(text: &str, mut visit: impl FnMut(Range<usize>)) {
    static SEGMENTER: LazyLock<WordSegmenterBorrowed<'static>> =
        LazyLock::new(|| WordSegmenter::new_dictionary(Default::default()));
    let (mut start, mut open) = (0, Kind::Other);
    for (at, c) in text.char_indices().chain([(text.len(), ' ')]) {
        let next = kind(c);
        let full = open == Kind::Single || open == Kind::Unspaced && at - start > MAX_RUN;
        if next == Kind::Mark || next == open && !full {
            continue;
        }
        if open == Kind::Unspaced {
            let mut from = start;
            for end in SEGMENTER.segment_str(&text[start..at]).skip(1) {
                visit(std::mem::replace(&mut from, start + end)..start + end);
            }
        } else if open != Kind::Other {
            visit(start..at);
        }
        (start, open) = (at, next);
    }
}

/// The word in lower case, in one spelling whatever its Unicode form.
pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    // Soft hyphens and variation selectors only change how a word is drawn.
    let seen = word.nfkc().filter(|c| !matches!(c, '\u{ad}' | '\u{fe00}'..='\u{fe0f}'));
    seen.map(|c| if c == 'İ' { 'i' } else { c }).collect::<String>().to_lowercase()
}

/// Whether the character is of a script that has no spaces between its words.
pub fn is_unspaced(c: char) -> bool {
    matches!(kind(c), Kind::Single | Kind::Unspaced)
}
