//! A source and its summary as ids.
//!
//! A word has an input id, in the vocabulary, and an output id, in the source's extended vocabulary (See et
//! al. 2017). That is the output vocabulary and then an id for each source position; a word takes its first.

use super::{END, Pair, START, Token, UNKNOWN, Vocabulary, features, is_numeric};
use crate::options::Architecture;

pub struct Source {
    /// Each word's input id.
    pub words: Vec<u32>,
    /// Each word's output id.
    pub output_ids: Vec<u32>,
    /// The lengths of its sentences.
    pub sentences: Vec<usize>,
    /// For the feature-rich encoder, each word's features in turn.
    pub features: Vec<u32>,
}

impl Source {
    pub fn new(tokens: &[Token], vocabulary: &Vocabulary, architecture: &Architecture) -> Self {
        let written = |token| output_id(token, tokens, vocabulary, architecture);
        Self {
            words: tokens.iter().map(|token| vocabulary.id(token)).collect(),
            output_ids: tokens.iter().map(written).collect(),
            sentences: super::sentences(tokens).map(<[_]>::len).collect(),
            features: match architecture.feature_rich {
                true => features::features(tokens, vocabulary),
                false => Vec::new(),
            },
        }
    }

    /// The input id for an output id.
    pub fn input_id(&self, written: u32, vocabulary: &Vocabulary) -> u32 {
        (written as usize).checked_sub(vocabulary.outputs()).map_or(written, |at| self.words[at])
    }
}

fn output_id(
    token: &Token,
    source: &[Token],
    vocabulary: &Vocabulary,
    architecture: &Architecture,
) -> u32 {
    let (id, outputs) = (vocabulary.id(token), vocabulary.outputs() as u32);
    let own = if id < outputs { id } else { UNKNOWN };
    // The vocabulary has one word for all numbers, so only a copy says which is meant.
    let needs_copy = architecture.copies() && (own == UNKNOWN || is_numeric(&token.key));
    let place = needs_copy.then(|| source.iter().position(|other| other.is_same_word(token)));
    place.flatten().map_or(own, |place| outputs + place as u32)
}

pub struct Example {
    pub source: Source,
    /// The output ids to predict, with the end token unless the summary was truncated.
    pub targets: Vec<u32>,
    /// The decoder's inputs under teacher forcing: the start token, and then each target.
    pub history: Vec<u32>,
}

impl Example {
    /// None if the source or the summary has no token.
    pub fn new(pair: &Pair, vocabulary: &Vocabulary, architecture: &Architecture) -> Option<Self> {
        let [tokens, summary] = pair.tokens(architecture);
        if tokens.is_empty() || summary.is_empty() {
            return None;
        }
        let source = Source::new(&tokens, vocabulary, architecture);
        let written =
            summary.iter().map(|token| output_id(token, &tokens, vocabulary, architecture));
        let targets: Vec<_> = written.chain([END]).take(architecture.summary_tokens + 1).collect();
        let read = targets.iter().map(|&target| source.input_id(target, vocabulary));
        Some(Self { history: [START].into_iter().chain(read).collect(), source, targets })
    }
}
