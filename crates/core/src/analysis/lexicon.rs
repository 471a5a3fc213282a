//! The cache from a word as written to its term.
//!
//! Stemming is far slower than a hash look-up, and a few thousand forms make up most of any text, so
//! each thread keeps its forms from one document to the next. Terms are numbered anew for each
//! analysis, in order of appearance, so no result depends on what the cache held.

use std::cell::RefCell;

use foldhash::HashMap;

use super::TermId;
use crate::language::Language;

/// The cache is emptied beyond this many forms, which bounds the memory of a long run.
const CAPACITY: usize = 150_000;
/// Only the start of a longer word counts.
const LONGEST_WORD: usize = 96;
const UNSEEN: u32 = u32::MAX;

/// One language's word forms.
pub struct Lexicon {
    language: Language,
    /// Forms of up to 16 bytes, packed so that comparing them follows no pointer.
    short: HashMap<(u64, u64), u32>,
    long: HashMap<Box<str>, u32>,
    /// The entry of each stem or stop word.
    stems: HashMap<(String, bool), u32>,
    stop: Vec<bool>,
    /// Each entry's term in the analysis at hand, and the entries that have one.
    terms: Vec<u32>,
    used: Vec<u32>,
}

impl Lexicon {
    /// Runs one analysis with this thread's lexicon.
    pub fn with<T>(language: Language, analyze: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static CACHE: RefCell<HashMap<Language, Lexicon>> = RefCell::default());
        let cached = CACHE.with_borrow_mut(|cache| cache.remove(&language));
        let mut lexicon = cached.unwrap_or_else(|| Self::new(language));
        let result = analyze(&mut lexicon);
        if lexicon.short.len() + lexicon.long.len() <= CAPACITY {
            for entry in lexicon.used.drain(..) {
                lexicon.terms[entry as usize] = UNSEEN;
            }
            CACHE.with_borrow_mut(|cache| cache.insert(language, lexicon));
        }
        result
    }

    fn new(language: Language) -> Self {
        let (short, long, stems) = Default::default();
        Self { language, short, long, stems, stop: Vec::new(), terms: Vec::new(), used: Vec::new() }
    }

    /// The term of the word at `start..end`. `first_seen` is told whether a new term is a stop word.
    #[inline]
    pub fn term(
        &mut self,
        text: &str,
        start: usize,
        end: usize,
        first_seen: impl FnOnce(bool),
    ) -> TermId {
        let cached = pack(text.as_bytes(), start, end - start).and_then(|key| self.short.get(&key));
        let entry = cached.copied().unwrap_or_else(|| self.entry(&text[start..end])) as usize;
        if self.terms[entry] == UNSEEN {
            self.terms[entry] = self.used.len() as u32;
            self.used.push(entry as u32);
            first_seen(self.stop[entry]);
        }
        TermId(self.terms[entry])
    }

    #[inline(never)]
    fn entry(&mut self, word: &str) -> u32 {
        let word = &word[..word.floor_char_boundary(LONGEST_WORD)];
        if let Some(&entry) = self.long.get(word) {
            return entry;
        }
        let (stem, stop) = normalize(word, self.language);
        let entry = *self.stems.entry((stem, stop)).or_insert_with(|| {
            self.stop.push(stop);
            self.terms.push(UNSEEN);
            self.terms.len() as u32 - 1
        });
        match pack(word.as_bytes(), 0, word.len()) {
            Some(key) => self.short.insert(key, entry),
            None => self.long.insert(word.into(), entry),
        };
        entry
    }
}

/// A word's stem, and whether it is a stop word.
pub fn normalize(word: &str, language: Language) -> (String, bool) {
    let folded = language.fold(&word[..word.floor_char_boundary(LONGEST_WORD)]);
    if language.is_stop_word(&folded) {
        return (folded, true);
    }
    (language.stemmer()(&folded).into_owned(), false)
}

/// The word's bytes as a number. One wide load and a mask avoid a copy of variable length.
#[inline]
fn pack(bytes: &[u8], start: usize, length: usize) -> Option<(u64, u64)> {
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
