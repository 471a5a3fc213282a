//! The cache from a word as written to its term.
//!
//! Stemming is far slower than a hash look-up, and a few thousand forms make up most of any text, so
//! each thread keeps its forms from one document to the next. Terms are numbered anew for each
//! analysis, in order of appearance, so no result depends on what the cache held.

use std::cell::RefCell;

use foldhash::HashMap;

use super::term::{LONGEST_WORD, is_filler, normalize};
use super::{Term, TermId, TermKey, Token};
use crate::document::Span;
use crate::language::Language;
use crate::words::pack;

/// The cache is emptied beyond this many forms, which bounds the memory of a long run.
const CAPACITY: usize = 200_000;
const UNSEEN: u32 = u32::MAX;

/// One language's word forms. Until they are numbered, its tokens name their terms by its own entries.
pub struct Lexicon {
    language: Language,
    /// Forms of up to 16 bytes, packed so that comparing them follows no pointer.
    short: HashMap<(u64, u64), Token>,
    long: HashMap<Box<str>, Token>,
    /// The entry of each stem or stop word.
    stems: HashMap<TermKey, u32>,
    entries: Vec<Term>,
    /// Each entry's number in the analysis at hand.
    numbers: Vec<u32>,
}

impl Lexicon {
    /// Runs one analysis with this thread's lexicon.
    pub fn with<T>(language: Language, analyze: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static CACHE: RefCell<HashMap<Language, Lexicon>> = RefCell::default());
        let cached = CACHE.with_borrow_mut(|cache| cache.remove(&language));
        let mut lexicon = cached.unwrap_or_else(|| Self::new(language));
        let result = analyze(&mut lexicon);
        if lexicon.short.len() + lexicon.long.len() <= CAPACITY {
            CACHE.with_borrow_mut(|cache| cache.insert(language, lexicon));
        }
        result
    }

    fn new(language: Language) -> Self {
        let (short, long, stems, entries, numbers) = Default::default();
        Self { language, short, long, stems, entries, numbers }
    }

    /// The token of a word of the text.
    #[inline(always)]
    pub fn token(&mut self, text: &str, word: Span) -> Token {
        let packed = pack(text.as_bytes(), word.start, word.end - word.start);
        let cached = packed.and_then(|key| self.short.get(&key));
        cached.copied().unwrap_or_else(|| self.learn(&text[word]))
    }

    /// Numbers the tokens' terms from 0 in order of appearance, and returns those terms.
    pub fn number(&mut self, tokens: &mut [Token]) -> Vec<Term> {
        let mut used = vec![0; self.entries.len().min(tokens.len()) + 1];
        let mut count = 0;
        // Whether a term is new cannot be foreseen, so nothing here branches on it.
        for token in tokens {
            let number = &mut self.numbers[token.term.index()];
            used[count as usize] = token.term.0;
            *number = count.min(*number);
            count += u32::from(*number == count);
            token.term = TermId(*number);
        }
        let term = |&entry: &u32| {
            self.numbers[entry as usize] = UNSEEN;
            self.entries[entry as usize]
        };
        used[..count as usize].iter().map(term).collect()
    }

    #[inline(never)]
    fn learn(&mut self, word: &str) -> Token {
        let word = &word[..word.floor_char_boundary(LONGEST_WORD)];
        if let Some(&token) = self.long.get(word) {
            return token;
        }
        let (stem, stop) = normalize(word, self.language);
        let entry = *self.stems.entry(TermKey::of_stem(&stem, stop)).or_insert_with_key(|&key| {
            let numeric = stem.starts_with(char::is_numeric);
            let filler = stop && is_filler(&stem, self.language);
            self.entries.push(Term { key, stop, numeric, filler });
            self.numbers.push(UNSEEN);
            self.entries.len() as u32 - 1
        });
        let capitalized = word.starts_with(char::is_uppercase);
        let token = Token { term: TermId(entry), after_pause: false, capitalized };
        match pack(word.as_bytes(), 0, word.len()) {
            Some(key) => self.short.insert(key, token),
            None => self.long.insert(word.into(), token),
        };
        token
    }
}
