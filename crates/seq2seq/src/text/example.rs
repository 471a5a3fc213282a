//! A source and its summary as ids.
//!
//! A word has two. It is *read* by its id in the vocabulary. It is *written* by its id in the source's own
//! extended vocabulary: the output vocabulary, and then one id for each place in the source, of which a word
//! takes that of its first.

use super::{END, Pair, START, Token, UNKNOWN, Vocabulary, features, is_numeric};
use crate::options::Design;

pub struct Source {
    /// The id by which each word is read.
    pub words: Vec<u32>,
    /// The id by which each is written.
    pub copies: Vec<u32>,
    /// The lengths of its sentences.
    pub sentences: Vec<usize>,
    /// For the feature-rich encoder, each word's features in turn.
    pub features: Vec<u32>,
}

impl Source {
    pub fn new(tokens: &[Token], vocabulary: &Vocabulary, design: &Design) -> Self {
        let written = |token| written_id(token, tokens, vocabulary, design);
        Self {
            words: tokens.iter().map(|token| vocabulary.id(token)).collect(),
            copies: tokens.iter().map(written).collect(),
            sentences: super::sentences(tokens).map(<[_]>::len).collect(),
            features: match design.feature_rich {
                true => features::features(tokens, vocabulary),
                false => Vec::new(),
            },
        }
    }

    /// The id by which the decoder reads what it wrote.
    pub fn read_id(&self, written: u32, vocabulary: &Vocabulary) -> u32 {
        (written as usize).checked_sub(vocabulary.outputs()).map_or(written, |at| self.words[at])
    }
}

fn written_id(token: &Token, source: &[Token], vocabulary: &Vocabulary, design: &Design) -> u32 {
    let (id, outputs) = (vocabulary.id(token), vocabulary.outputs() as u32);
    let own = if id < outputs { id } else { UNKNOWN };
    // The vocabulary has one word for all numbers, so only a copy says which is meant.
    let needs_copy = design.copies() && (own == UNKNOWN || is_numeric(&token.key));
    let place = needs_copy.then(|| source.iter().position(|other| other.is(token)));
    place.flatten().map_or(own, |place| outputs + place as u32)
}

pub struct Example {
    pub source: Source,
    /// What is to be written, with the end unless the summary was cut.
    pub targets: Vec<u32>,
    /// What the decoder reads: the start, and then each target.
    pub history: Vec<u32>,
}

impl Example {
    /// None if the source or the summary has no token.
    pub fn new(pair: &Pair, vocabulary: &Vocabulary, design: &Design) -> Option<Self> {
        let [tokens, summary] = pair.tokens(design);
        if tokens.is_empty() || summary.is_empty() {
            return None;
        }
        let source = Source::new(&tokens, vocabulary, design);
        let written = summary.iter().map(|token| written_id(token, &tokens, vocabulary, design));
        let targets: Vec<_> = written.chain([END]).take(design.summary_tokens + 1).collect();
        let read = targets.iter().map(|&target| source.read_id(target, vocabulary));
        Some(Self { history: [START].into_iter().chain(read).collect(), source, targets })
    }
}
