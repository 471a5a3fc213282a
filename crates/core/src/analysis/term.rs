//! Words as the methods know them.

use foldhash::HashSet;

use crate::language::{Cache, Language, WordList, lists};

/// Only the start of a longer word counts.
pub(super) const LONGEST_WORD: usize = 96;

/// A stem or stop word, numbered in order of first appearance within one analysis.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TermId(pub(super) u32);

impl TermId {
    /// Its column in the analysis's matrices.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A term's name outside any analysis: the 64-bit FNV-1a hash of its stem, with a 0 byte after a stop
/// word. Stored models depend on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TermKey(pub u64);

impl TermKey {
    /// The key of a word as it is written.
    pub fn of(word: &str, language: Language) -> Self {
        let (stem, stop) = normalize(word, language);
        Self::of_stem(&stem, stop)
    }

    pub(crate) const fn of_stem(stem: &str, stop: bool) -> Self {
        let (mut hash, mut at) = (0xcbf2_9ce4_8422_2325_u64, 0);
        while at < stem.len() + stop as usize {
            let byte = if at < stem.len() { stem.as_bytes()[at] } else { 0 };
            (hash, at) = ((hash ^ byte as u64).wrapping_mul(0x0100_0000_01b3), at + 1);
        }
        Self(hash)
    }
}

/// What is known of a term.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Term {
    /// Its name outside this analysis.
    pub key: TermKey,
    /// Whether it is a function word.
    pub stop: bool,
    /// Whether it starts with a digit.
    pub numeric: bool,
    /// Whether it is a stop word that says nothing at all, as `um` or `[laughter]`.
    pub filler: bool,
}

/// One word of a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token {
    /// Its term.
    pub term: TermId,
    /// Whether it opens the sentence or follows punctuation.
    pub after_pause: bool,
    /// Whether it starts with a capital.
    pub capitalized: bool,
}

impl WordList {
    /// Whether it holds the term, in any of its forms in this language.
    #[inline]
    pub fn has(self, key: TermKey, language: Language) -> bool {
        static KEYS: Cache<HashSet<TermKey>> = Cache::new();
        KEYS.get(language, self, || {
            language.words(self).iter().map(|word| TermKey::of(word, language)).collect()
        })
        .contains(&key)
    }

    /// The same in English, for a method that knows no other language.
    #[inline]
    pub fn has_english(self, key: TermKey) -> bool {
        self.has(key, Language::ENGLISH)
    }
}

/// A word's stem, and whether it is a stop word.
pub fn normalize(word: &str, language: Language) -> (String, bool) {
    let folded = language.fold(&word[..word.floor_char_boundary(LONGEST_WORD)]);
    if language.is_stop_word(&folded) || is_filler(&folded, language) {
        return (folded, true);
    }
    (language.stemmer()(&folded).into_owned(), false)
}

/// Whether a lower-case word is a sound of hesitation or assent, or a note in brackets.
pub(super) fn is_filler(word: &str, language: Language) -> bool {
    word.starts_with(['[', '{']) || language.words(lists::FILLERS).has(word)
}
