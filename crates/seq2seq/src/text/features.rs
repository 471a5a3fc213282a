//! What the feature-rich encoder knows of a word besides the word (Nallapati et al. 2016).
//!
//! The paper has a tagger of named entities. We take a run of proper nouns for a name, without its type.

use foldhash::HashMap;
use gistmill_syntax::Parser;
use gistmill_syntax::parser::UPOS;

use super::{Token, Vocabulary};

/// Part of speech, place in a name, tf and idf.
pub const FEATURES: usize = 4;
const NAME_PLACES: usize = 3;
const BINS: usize = 8;
/// The features' values are numbered one after another, for one table of embeddings.
pub const FEATURE_VALUES: usize = UPOS.len() + NAME_PLACES + 2 * BINS;

/// Each token's features in turn.
pub fn features(tokens: &[Token], vocabulary: &Vocabulary) -> Vec<u32> {
    let mut counts = HashMap::<&str, usize>::default();
    tokens.iter().for_each(|token| *counts.entry(&token.key).or_default() += 1);
    let mut features = Vec::with_capacity(FEATURES * tokens.len());
    for sentence in super::sentences(tokens) {
        let forms: Vec<_> = sentence.iter().map(|token| token.form).collect();
        let mut place = 0;
        for (token, word) in sentence.iter().zip(Parser::english().parse_tokens(&forms).iter()) {
            let tag = UPOS.iter().position(|&tag| tag == word.upos).unwrap_or(0);
            place = if word.upos == "PROPN" { (place + 1).min(NAME_PLACES - 1) } else { 0 };
            let tf = (counts[&*token.key] as f32).log2().ceil() as usize;
            // The bins part the range of idf evenly, whatever the size of the data.
            let frequency = vocabulary.frequency(vocabulary.id(token)) as f32;
            let rarity = 1.0 - frequency.ln() / (vocabulary.examples as f32 + 1.0).ln();
            let idf = (rarity * BINS as f32) as usize;
            let mut first = 0;
            for (value, count) in [(tag, UPOS.len()), (place, NAME_PLACES), (tf, BINS), (idf, BINS)]
            {
                features.push((first + value.min(count - 1)) as u32);
                first += count;
            }
        }
    }
    features
}
