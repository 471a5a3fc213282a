//! The objective of the greedy oracle (Nallapati et al. 2017): ROUGE-1 F plus ROUGE-2 F of a growing
//! set of sentences, each against its best reference.
//!
//! Trying a sentence costs only its own words. A bigram that spans two sentences depends on their
//! order, so it counts toward the length but never as a hit.

use foldhash::HashMap;

use super::references::Counts;
use super::tokenizer::Tokenizer;
use crate::vocabulary::{Text, Vocabulary};

/// A set of sentences, and what each other would add to its score.
pub struct Oracle {
    /// The references' lengths, and the sentences'.
    references: Vec<usize>,
    sentences: Vec<usize>,
    orders: [Order; 2],
    length: usize,
}

/// The n-grams of one order. Only those of the references are numbered.
struct Order {
    /// For each sentence, its n-grams with their counts.
    grams: Vec<Vec<(usize, u32)>>,
    /// For each reference, how many of each n-gram are still unmatched, and the hits so far.
    unmatched: Vec<(Vec<u32>, usize)>,
}

impl Order {
    fn new(order: usize, references: &[Text], sentences: &[Text]) -> Self {
        let mut numbers = HashMap::default();
        for gram in references.iter().flat_map(|text| text.tokens.windows(order)) {
            let next = numbers.len();
            numbers.entry(gram).or_insert(next);
        }
        let counted = |text: &Text| {
            let mut grams: Vec<_> =
                text.tokens.windows(order).filter_map(|gram| numbers.get(gram)).collect();
            grams.sort_unstable();
            grams.chunk_by(|a, b| a == b).map(|run| (*run[0], run.len() as u32)).collect::<Vec<_>>()
        };
        let remaining = |text| {
            let mut remaining = vec![0; numbers.len()];
            counted(text).into_iter().for_each(|(gram, count)| remaining[gram] = count);
            (remaining, 0)
        };
        Self {
            grams: sentences.iter().map(counted).collect(),
            unmatched: references.iter().map(remaining).collect(),
        }
    }
}

impl Oracle {
    /// An empty set of these sentences.
    pub fn new<'a>(
        tokenizer: &Tokenizer,
        sentences: impl IntoIterator<Item = &'a str>,
        references: &[&str],
    ) -> Self {
        let mut vocabulary = Vocabulary::default();
        let mut read = |source: &str| {
            let mut text = Text::default();
            tokenizer.read(source, false, &mut vocabulary, &mut text);
            text
        };
        let references: Vec<_> = references.iter().map(|source| read(source)).collect();
        let sentences: Vec<_> = sentences.into_iter().map(read).collect();
        let lengths = |texts: &[Text]| texts.iter().map(|text| text.tokens.len()).collect();
        Self {
            orders: [1, 2].map(|order| Order::new(order, &references, &sentences)),
            references: lengths(&references),
            sentences: lengths(&sentences),
            length: 0,
        }
    }

    /// The score, from 0 to 2, that the set would have with this sentence.
    pub fn score_with(&self, sentence: usize) -> f64 {
        let length = self.length + self.sentences[sentence];
        let best = |(shorter, order): (usize, &Order)| {
            let against = order.unmatched.iter().zip(&self.references).map(
                |((remaining, hits), reference)| {
                    let gains = order.grams[sentence]
                        .iter()
                        .map(|&(gram, count)| count.min(remaining[gram]));
                    let hits = hits + gains.sum::<u32>() as usize;
                    Counts::new(
                        hits,
                        length.saturating_sub(shorter),
                        reference.saturating_sub(shorter),
                    )
                },
            );
            against.map(|counts| counts.scores(false)[2]).fold(0.0, f64::max)
        };
        self.orders.iter().enumerate().map(best).sum()
    }

    /// Adds the sentence to the set.
    pub fn add(&mut self, sentence: usize) {
        self.length += self.sentences[sentence];
        for Order { grams, unmatched } in &mut self.orders {
            for (remaining, hits) in unmatched {
                for &(gram, count) in &grams[sentence] {
                    let gain = count.min(remaining[gram]);
                    remaining[gram] -= gain;
                    *hits += gain as usize;
                }
            }
        }
    }
}
