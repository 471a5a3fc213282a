//! The one owner of a summary's length.

use crate::analysis::Analysis;
use crate::document::fold_whitespace;
use crate::words;

/// A hard limit on a summary's text, which is its passages joined by line breaks.
#[derive(Debug, Clone, Copy, Default)]
pub enum Budget {
    /// A number of sentences that grows slowly with the input, and under half of its words; but one
    /// sentence at least.
    #[default]
    Automatic,
    /// This many sentences.
    Sentences(usize),
    /// Pieces between white space, or dictionary words in scripts without spaces.
    Words(usize),
    /// Unicode code points.
    Chars(usize),
    /// Tokens, as the function counts them.
    Tokens(usize, fn(&str) -> usize),
    /// A share of the input's words, rounded down, but one word at least.
    Ratio(f64),
}

/// A budget made definite for one input.
#[derive(Debug, Clone, Copy)]
pub struct Limit {
    /// The most sentences.
    pub sentences: usize,
    /// The greatest length, by `measure`.
    pub length: usize,
    /// What the line break between two passages is expected to add.
    pub separator: usize,
    /// Whether the caller asked for a length, so that a long sentence costs more than a short one.
    pub by_length: bool,
    /// Whether a summary's only sentence may be longer than `length`.
    pub lenient: bool,
    measure: fn(&str) -> usize,
}

impl Budget {
    /// This budget if the caller gave one, and otherwise the other.
    pub fn or(self, other: Self) -> Self {
        if matches!(self, Self::Automatic) { other } else { self }
    }

    /// What this budget allows for this input.
    pub fn limit(self, analysis: &Analysis) -> Limit {
        let input = || {
            analysis.documents().iter().map(|document| words::count(document.text())).sum::<usize>()
        };
        let length = |length, measure, separator| Limit {
            sentences: usize::MAX,
            length,
            separator,
            by_length: true,
            lenient: false,
            measure,
        };
        let count =
            |sentences| Limit { sentences, by_length: false, ..length(usize::MAX, |_| 0, 0) };
        match self {
            Self::Automatic => Limit {
                length: input().saturating_sub(1) / 2,
                lenient: true,
                measure: words::count,
                ..count(usual_sentences(analysis.len()))
            },
            Self::Sentences(most) => count(most),
            Self::Words(most) => length(most, words::count, 0),
            Self::Chars(most) => length(most, |text| text.chars().count(), 1),
            Self::Tokens(most, tokenizer) => length(most, tokenizer, 1),
            // The nudge keeps 0.29 of 100 words from rounding down to 28.
            Self::Ratio(share) => {
                length(((input() as f64 * share + 1e-9) as usize).max(1), words::count, 0)
            }
        }
    }
}

/// 2 of 5 to 18 sentences, 3 of 35, 6 of 200, 9 of 1,000 and 16 of 20,000.
fn usual_sentences(input: usize) -> usize {
    (((input as f64).ln().powf(1.5) / 2.0).round() as usize)
        .max(2)
        .min((input.saturating_sub(1) / 2).max(1))
}

impl Limit {
    /// The length of a finished text.
    pub fn measure(&self, text: &str) -> usize {
        (self.measure)(text)
    }

    /// The length that a stretch of source will have as a passage.
    pub(crate) fn measure_source(&self, text: &str) -> usize {
        // Only a measure that counts line breaks can tell folded white space from unfolded.
        if self.separator == 0 { self.measure(text) } else { self.measure(&fold_whitespace(text)) }
    }
}
