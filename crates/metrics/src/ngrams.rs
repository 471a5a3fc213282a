//! Clipped n-gram matches between a summary and its references, for ROUGE-N and BLEU.
//!
//! An n-gram is numbered by the pair of its first n - 1 tokens' number and its last token, so each
//! order costs at most one look-up a token. Only the summary's n-grams get numbers: no other can match.

use foldhash::HashMap;

use crate::vocabulary::{Text, count, number};

const ABSENT: u32 = u32::MAX;
/// Up to this many possible pairs, an array with a cell for each is quicker than hashing them.
const MAX_CELLS: usize = 1 << 17;

/// The n-grams of one order in some texts, of which the first is the summary.
#[derive(Default)]
pub struct Ngrams {
    order: usize,
    /// For each text, the number of the n-gram that starts at each position.
    grams: Vec<Vec<u32>>,
    numbers: HashMap<(u32, u32), u32>,
    /// The same as an array, which is all `ABSENT` between uses, and the cells that are filled.
    cells: Vec<u32>,
    filled: Vec<u32>,
    /// The summary's distinct tokens, which have the lowest ids, and its count of each n-gram.
    words: u32,
    counts: Vec<u32>,
    other: Vec<u32>,
    most: Vec<u32>,
}

impl Ngrams {
    /// Begins new texts.
    pub fn restart(&mut self) {
        self.order = 0;
    }

    /// Moves to this order, which is quickest from the one below it.
    pub fn set_order(&mut self, order: usize, texts: &[Text]) {
        if self.order == 0 || self.order > order {
            self.grams.resize_with(texts.len(), Vec::new);
            self.grams
                .iter_mut()
                .zip(texts)
                .for_each(|(grams, text)| grams.clone_from(&text.tokens));
            self.words = texts[0].tokens.iter().max().map_or(0, |id| id + 1);
            self.order = 1;
            count(&self.grams[0], self.words as usize, &mut self.counts);
        }
        while self.order < order {
            self.lengthen(texts);
        }
    }

    fn lengthen(&mut self, texts: &[Text]) {
        self.grams.iter_mut().for_each(|grams| _ = grams.pop());
        let types = match (self.counts.len() + 1).saturating_mul(self.words as usize + 1) {
            size @ ..=MAX_CELLS => self.number_in_cells(texts, size),
            _ => self.number_by_hashing(texts),
        };
        self.order += 1;
        count(&self.grams[0], types, &mut self.counts);
    }

    fn number_in_cells(&mut self, texts: &[Text], size: usize) -> usize {
        let Self { order, grams, cells, filled, words, counts, .. } = self;
        cells.resize(size.max(cells.len()), ABSENT);
        // The last row and column stand for all that the summary lacks, and stay empty.
        let (known, words) = (counts.len() as u32, *words);
        let cell = |gram: u32, last: u32| gram.min(known) * (words + 1) + last.min(words);
        for (index, (grams, text)) in grams.iter_mut().zip(texts).enumerate() {
            for (gram, &last) in grams.iter_mut().zip(text.tokens.iter().skip(*order)) {
                let cell = cell(*gram, last);
                let slot = &mut cells[cell as usize];
                *gram = if index == 0 { number(slot, cell, filled) } else { *slot };
            }
        }
        let types = filled.len();
        filled.drain(..).for_each(|cell| cells[cell as usize] = ABSENT);
        types
    }

    fn number_by_hashing(&mut self, texts: &[Text]) -> usize {
        let known = self.counts.len() as u32;
        self.numbers.clear();
        for (index, (grams, text)) in self.grams.iter_mut().zip(texts).enumerate() {
            for (gram, &last) in grams.iter_mut().zip(text.tokens.iter().skip(self.order)) {
                *gram = if index == 0 {
                    let next = self.numbers.len() as u32;
                    *self.numbers.entry((*gram, last)).or_insert(next)
                } else if (*gram < known) & (last < self.words) {
                    self.numbers.get(&(*gram, last)).copied().unwrap_or(ABSENT)
                } else {
                    ABSENT
                };
            }
        }
        self.numbers.len()
    }

    /// The number of n-grams in a text.
    pub fn total(&self, text: usize) -> usize {
        self.grams[text].len()
    }

    /// The summary's n-grams, each counted at most as often as one of these texts has it.
    pub fn hits(&mut self, texts: std::ops::Range<usize>) -> usize {
        count(&self.grams[texts.start], self.counts.len(), &mut self.most);
        for grams in &self.grams[texts][1..] {
            count(grams, self.counts.len(), &mut self.other);
            self.most.iter_mut().zip(&self.other).for_each(|(most, &n)| *most = n.max(*most));
        }
        self.counts.iter().zip(&self.most).map(|(&ours, &theirs)| ours.min(theirs) as usize).sum()
    }
}
