//! How often a parser agrees with a treebank, as the CoNLL 2018 shared task counts it.

use super::Parser;
use crate::conllu::Sentence;

/// Shares of all words, marks included, in percent. The parser is given the treebank's tokens.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Accuracy {
    /// The right universal part of speech.
    pub upos: f64,
    /// The right lemma.
    pub lemmas: f64,
    /// The right head.
    pub uas: f64,
    /// The right head and relation, with subtypes ignored.
    pub las: f64,
}

impl Parser {
    /// Its accuracy on these sentences.
    pub fn accuracy(&self, sentences: &[Sentence]) -> Accuracy {
        let (mut right, mut words) = ([0; 4], 0);
        for sentence in sentences {
            for (ours, theirs) in
                self.parse_tokens(&sentence.forms()).iter().zip(sentence.tree.iter())
            {
                let head = ours.head == theirs.head;
                let lemma = ours.lemma == theirs.lemma || theirs.lemma == "_";
                let agrees =
                    [ours.upos == theirs.upos, lemma, head, head && ours.role() == theirs.role()];
                right
                    .iter_mut()
                    .zip(agrees)
                    .for_each(|(count, agrees)| *count += usize::from(agrees));
                words += 1;
            }
        }
        let [upos, lemmas, uas, las] =
            right.map(|count| 100.0 * count as f64 / words.max(1) as f64);
        Accuracy { upos, lemmas, uas, las }
    }
}

impl std::fmt::Display for Accuracy {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { upos, lemmas, uas, las } = self;
        write!(f, "UPOS {upos:.2}, lemmas {lemmas:.2}, UAS {uas:.2}, LAS {las:.2}")
    }
}
