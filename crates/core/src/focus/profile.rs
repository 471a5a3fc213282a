//! What the reader cares for, for personal summaries.

use crate::analysis::{Analysis, TermKey};
use crate::corpus::{Corpus, Counts};
use crate::language::Language;
use crate::words::for_each_word;

/// What the sentence that best meets the profile gains over one that does not meet it at all.
const LIFT: f64 = 8.0;

/// A factor for each sentence, or `None` if the profile touches none.
pub(super) fn profile_weights(
    analysis: &Analysis,
    interests: &[(String, f64)],
    liked: Option<&Corpus>,
) -> Option<Vec<f64>> {
    let parts = [Some(interest(analysis, interests)), liked.map(|liked| likeness(analysis, liked))];
    let mut profile_weights = None;
    for part in parts.into_iter().flatten() {
        let most = part.iter().fold(0.0, |most, value| value.abs().max(most));
        if most > 0.0 {
            let factors = profile_weights.get_or_insert_with(|| vec![1.0; analysis.len()]);
            factors
                .iter_mut()
                .zip(part)
                .for_each(|(factor, value)| *factor *= LIFT.powf(value / most));
        }
    }
    profile_weights
}

/// The weights of the interests that each sentence names. A part of a phrase counts for little.
fn interest(analysis: &Analysis, interests: &[(String, f64)]) -> Vec<f64> {
    let (language, postings) = (analysis.language(), analysis.counts().transpose());
    let mut values = vec![0.0; analysis.len()];
    for (phrase, weight) in interests {
        let mut words = Vec::new();
        for_each_word(phrase, |span| words.push(&phrase[span]));
        words.retain(|word| !language.is_stop_word(&language.fold(word)));
        let terms = words.iter().filter_map(|word| analysis.find(TermKey::of(word, language)));
        let mut holders: Vec<_> = terms.flat_map(|term| postings.columns(term.index())).collect();
        holders.sort_unstable();
        for run in holders.chunk_by(|a, b| a == b) {
            values[run[0]] += weight * (run.len() as f64 / words.len() as f64).powi(2);
        }
    }
    values
}

/// Each sentence's cosine to the liked documents, up to a constant, in which common words count little.
fn likeness(analysis: &Analysis, liked: &Corpus) -> Vec<f64> {
    let liked = liked.counts(analysis.language());
    let general = (analysis.language() == Language::ENGLISH).then(Counts::english);
    let weight = |key| {
        let rarity = general.map_or(1.0, |general| general.surprise(key));
        (liked.stem(key).tokens as f64).ln_1p() * rarity
    };
    let weights: Vec<_> = analysis.terms().iter().map(|term| weight(term.key)).collect();
    (0..analysis.len()).map(|i| analysis.vectors().dot(i, &weights)).collect()
}
