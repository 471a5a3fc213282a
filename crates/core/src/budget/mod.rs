//! The one owner of a summary's length. No other module measures a text against a limit.

mod ledger;
mod limit;
mod truncate;

pub(crate) use ledger::Ledger;
pub use limit::{Length, Limit};
pub(crate) use truncate::ELLIPSIS;

use crate::analysis::Analysis;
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
        let limit = |length, measure, separator| Limit {
            budget: self,
            sentences: usize::MAX,
            length,
            separator,
            measure,
        };
        match self {
            Self::Automatic => Limit {
                sentences: default_sentences(analysis.len()),
                ..limit(input().saturating_sub(1) / 2, words::count, 0)
            },
            Self::Sentences(sentences) => Limit { sentences, ..limit(usize::MAX, |_| 0, 0) },
            Self::Words(most) => limit(most, words::count, 0),
            Self::Chars(most) => limit(most, |text| text.chars().count(), 1),
            Self::Tokens(most, tokenizer) => limit(most, tokenizer, 1),
            // The nudge keeps 0.29 of 100 words from rounding down to 28.
            Self::Ratio(share) => {
                limit(((input() as f64 * share + 1e-9) as usize).max(1), words::count, 0)
            }
        }
    }
}

/// 2 of 5 to 18 sentences, 3 of 35, 6 of 200, 9 of 1,000 and 16 of 20,000.
fn default_sentences(input: usize) -> usize {
    (((input as f64).ln().powf(1.5) / 2.0).round() as usize)
        .max(2)
        .min((input.saturating_sub(1) / 2).max(1))
}
