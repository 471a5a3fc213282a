//! Sequences of words to look for. Each word has one of 128 bits, which rule out most patterns for a sentence
//! before any text is compared.

use crate::language::{Cache, Language, WordList};

/// Steps that follow one another, and how sure a sign they are.
pub struct Pattern {
    pub confidence: f64,
    pub steps: Vec<Step>,
}

/// One word of a pattern.
pub struct Step {
    /// The words that it may be, which `|` separates.
    pub choices: &'static str,
    /// Their bits.
    pub bits: u128,
    pub is_optional: bool,
}

/// The bit of a word in lower case.
pub fn bit(word: &str) -> u128 {
    1 << (word.bytes().fold(0_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x9e37_79b1))
        >> 25)
}

impl Pattern {
    /// Reads an entry such as `1.2 i will|ll try? to?`: perhaps a confidence, then steps, of which one that ends in
    /// `?` may be absent.
    fn parse(entry: &'static str) -> Self {
        let weighted = entry
            .split_once(' ')
            .and_then(|(confidence, steps)| Some((confidence.parse().ok()?, steps)));
        let (confidence, steps) = weighted.unwrap_or((1.0, entry));
        let step = |step: &'static str| {
            let choices = step.trim_suffix('?');
            Step {
                choices,
                bits: choices.split('|').fold(0, |bits, word| bits | bit(word)),
                is_optional: choices != step,
            }
        };
        Self { confidence, steps: steps.split(' ').map(step).collect() }
    }
}

/// The patterns of an English list.
pub fn patterns(list: WordList) -> &'static [Pattern] {
    static PATTERNS: Cache<Vec<Pattern>> = Cache::new();
    PATTERNS.get(Language::ENGLISH, list, || {
        list.english().iter().copied().map(Pattern::parse).collect()
    })
}
