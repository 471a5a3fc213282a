//! What scoring one summary costs.

use super::{Against, Options, Pair};
use crate::cost::Cost;

/// How many words the automatic reader compares wherever it finds a word of a question's choices.
const WINDOW: f64 = 30.0;

/// About how many words a model reads for a text. A sentence of one word costs as much as a whole one, since
/// it brings its evidence, so punctuation counts too.
fn model_words(text: &str) -> usize {
    text.len() / 6 + 4 * text.matches(|c: char| c != ' ' && !c.is_alphanumeric()).count()
}

impl Pair {
    /// The bytes of its texts and annotations.
    pub fn size(&self) -> usize {
        self.summary.len()
            + self.notes.to_string().len()
            + self.references.iter().chain(&self.documents).map(String::len).sum::<usize>()
    }

    /// The cost of scoring it.
    pub fn cost(&self, options: &Options) -> Cost {
        let others: usize = self.references.iter().chain(&self.documents).map(String::len).sum();
        let (notes, metrics) = (self.notes.to_string(), options.metrics.len().max(4));
        let compared =
            if options.against == Against::Documents { &self.documents } else { &self.references };
        let texts = || compared.iter().chain([&self.summary]);
        let judged = options.pretrained().map(|metric| match metric {
            "support" => model_words(&self.summary),
            "pyramid-auto" => model_words(&notes),
            _ => texts().map(|text| model_words(text)).sum(),
        });
        Cost {
            parsed: if options.parses() { texts().map(String::len).sum() } else { 0 },
            compared: (self.summary.len() * metrics) as f64 * others as f64
                + notes.len() as f64 * (self.summary.len() + others) as f64 * WINDOW,
            judged: judged.sum(),
            draws: metrics.saturating_mul(options.resamples.unwrap_or(1000)),
            uses_model: options.pretrained().next().is_some(),
            ..Cost::default()
        }
    }
}
