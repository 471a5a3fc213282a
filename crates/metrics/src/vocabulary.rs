//! From words as written to small numbers, through a cache that outlives the item.
//!
//! Stemming is far slower than a look-up, so each form is normalized once. Ids start again from 0 for
//! each item, in order of appearance: they index small arrays, and never depend on what was cached.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

/// The cache is emptied beyond about this many bytes, which bounds the memory of a long run.
const CAPACITY: usize = 24 << 20;
const NONE: u32 = u32::MAX;

/// The forms that have been seen, and the terms that they stand for.
#[derive(Default)]
pub struct Vocabulary {
    /// Each form's entry, or `NONE` for one that is dropped. Short forms are packed into a number, so
    /// that comparing them follows no pointer.
    short: HashMap<[u64; 2], u32>,
    long: HashMap<Box<str>, u32>,
    entries: HashMap<Arc<str>, u32>,
    terms: Vec<Arc<str>>,
    /// Each entry's id in the item at hand, and the entries that have one.
    ids: Vec<u32>,
    used: Vec<u32>,
    bytes: usize,
}

impl Vocabulary {
    /// Begins a new item.
    pub fn restart(&mut self) {
        if self.bytes > CAPACITY {
            *self = Self::default();
        }
        self.used.drain(..).for_each(|entry| self.ids[entry as usize] = NONE);
    }

    /// The id of the form's term. `normalize` gives the term of a new form, or `None` to drop it.
    pub fn id(
        &mut self,
        form: &str,
        normalize: impl FnOnce(&str) -> Option<String>,
    ) -> Option<u32> {
        let entry = self.entry_at(form, 0..form.len(), normalize)?;
        Some(number(&mut self.ids[entry as usize], entry, &mut self.used))
    }

    /// Turns entries into ids. As a pass of its own, it lets the look-ups before it overlap.
    pub fn number(&mut self, entries: &mut [u32]) {
        let (ids, mut used) = (&mut self.ids[..], std::mem::take(&mut self.used));
        entries
            .iter_mut()
            .for_each(|entry| *entry = number(&mut ids[*entry as usize], *entry, &mut used));
        self.used = used;
    }

    /// The entry of a form within a text, where it is packed by one wide load.
    #[inline(always)]
    pub fn entry_at(
        &mut self,
        text: &str,
        span: Range<usize>,
        normalize: impl FnOnce(&str) -> Option<String>,
    ) -> Option<u32> {
        let key = pack(&text.as_bytes()[span.start..], span.len());
        let cached = match key {
            Some(key) => self.short.get(&key),
            None => self.long.get(&text[span.clone()]),
        };
        let entry = match cached {
            Some(&entry) => entry,
            None => self.insert(&text[span.clone()], key, normalize(&text[span])),
        };
        (entry != NONE).then_some(entry)
    }

    #[cold]
    fn insert(&mut self, form: &str, key: Option<[u64; 2]>, term: Option<String>) -> u32 {
        let entry = term.map_or(NONE, |term| {
            *self.entries.entry(term.into()).or_insert_with_key(|term| {
                self.terms.push(term.clone());
                self.ids.push(NONE);
                self.ids.len() as u32 - 1
            })
        });
        match key {
            Some(key) => self.short.insert(key, entry),
            None => self.long.insert(form.into(), entry),
        };
        self.bytes += 2 * form.len() + 128;
        entry
    }

    /// The number of ids in this item.
    pub fn len(&self) -> usize {
        self.used.len()
    }

    /// The term with this id.
    pub fn term(&self, id: u32) -> &str {
        &self.terms[self.used[id as usize] as usize]
    }

    /// The term's id, if it occurs in this item.
    pub fn find(&self, term: &str) -> Option<u32> {
        self.entries.get(term).map(|&entry| self.ids[entry as usize]).filter(|&id| id != NONE)
    }
}

/// The number in a slot. An empty one, which holds `u32::MAX`, gets the next, and is listed in `used`
/// under its name. Half the words of a text are new, so a branch on that could not be predicted.
#[inline]
pub fn number(slot: &mut u32, name: u32, used: &mut Vec<u32>) -> u32 {
    let next = used.len();
    used.push(name);
    used.truncate(next + usize::from(*slot == NONE));
    *slot = (*slot).min(next as u32);
    *slot
}

/// The first `length` bytes, with that length in the top byte, if they fit.
#[inline]
fn pack(bytes: &[u8], length: usize) -> Option<[u64; 2]> {
    (length < 16).then(|| {
        let tail = || bytes.iter().rfold(0, |window, &byte| window << 8 | u128::from(byte));
        let window = bytes.first_chunk().map_or_else(tail, |&window| u128::from_le_bytes(window));
        let key = window & !(u128::MAX << (8 * length)) | (length as u128) << 120;
        [key as u64, (key >> 64) as u64]
    })
}

/// A text as ids, with the bounds of its sentences.
#[derive(Debug, Clone, Default)]
pub struct Text {
    pub tokens: Vec<u32>,
    ends: Vec<usize>,
}

impl Text {
    /// Makes `texts` this many empty ones, with the memory that they had.
    pub fn recycle(texts: &mut Vec<Self>, count: usize) {
        texts.resize_with(count, Self::default);
        for text in texts {
            text.tokens.clear();
            text.ends.clear();
        }
    }

    /// Ends a sentence here, unless it would be empty.
    pub fn end_sentence(&mut self) {
        if self.tokens.len() > self.ends.last().copied().unwrap_or(0) {
            self.ends.push(self.tokens.len());
        }
    }

    /// The range of each sentence's tokens.
    pub fn sentences(&self) -> impl Iterator<Item = Range<usize>> {
        self.ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end)..end))
    }
}

/// Makes `counts` the number of times that each id under `types` occurs.
pub fn count(ids: &[u32], types: usize, counts: &mut Vec<u32>) {
    // One more slot takes all the other ids, which saves a branch that cannot be predicted.
    counts.clear();
    counts.resize(types + 1, 0);
    ids.iter().for_each(|&id| counts[types.min(id as usize)] += 1);
    counts.pop();
}
