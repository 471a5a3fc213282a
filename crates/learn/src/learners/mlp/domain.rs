//! Out-of-domain detection.
//!
//! On a kind of text that it never saw, a network does worse than the untrained method. So its weight
//! falls with the input's distance from the nearest of its data sets.

use gistmill_core::analysis::Term;
use serde::{Deserialize, Serialize};

use crate::features::TokenizedTopic;

/// The logarithms of the usual document's length and of the number of documents; whether it is spoken;
/// whether it has a query; the share of its content words that the vocabulary has; and its sentences'
/// mean form, which tells argument from report and from dialogue.
pub type DomainFeatures = [f32; 6];

/// The minimum standard deviation of each, for a data set in which it hardly varies.
const MIN_DEVIATIONS: DomainFeatures = [0.35, 0.4, 0.2, 0.2, 0.06, 0.06];
/// Confidence is 0 this many deviations from a data set's mean, and 1 at one deviation less.
const MAX_DISTANCE: f32 = 3.4;

pub fn domain_features(words: &TokenizedTopic, entries: &[u32]) -> DomainFeatures {
    let flags =
        |(term, &entry): (&Term, &u32)| [!term.stop, !term.stop && entry > 0].map(u32::from);
    let flags: Vec<_> = words.terms.iter().zip(entries).map(flags).collect();
    let add = |[all, known]: [u32; 2], &term: &u32| {
        [all + flags[term as usize][0], known + flags[term as usize][1]]
    };
    let [all, known] = words.tokens.iter().fold([1, 1], add);
    let (documents, length) = (words.documents as f32, words.tokens.len().max(1) as f32);
    let form = words.forms.iter().sum::<f32>() / words.forms.len() as f32;
    [
        (length / documents).ln(),
        documents.ln(),
        words.spoken.into(),
        words.has_query.into(),
        known as f32 / all as f32,
        form,
    ]
}

/// The mean and standard deviation of each data set's features.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Domains(Vec<(DomainFeatures, DomainFeatures)>);

impl Domains {
    pub fn of(data_sets: impl Iterator<Item = Vec<DomainFeatures>>) -> Self {
        let describe = |examples: Vec<DomainFeatures>| {
            let mean = |value: &dyn Fn(&DomainFeatures) -> f32| {
                examples.iter().map(value).sum::<f32>() / examples.len() as f32
            };
            let centre: DomainFeatures = std::array::from_fn(|at| mean(&|features| features[at]));
            (
                centre,
                std::array::from_fn(|at| {
                    mean(&|features| (features[at] - centre[at]).powi(2))
                        .sqrt()
                        .max(MIN_DEVIATIONS[at])
                }),
            )
        };
        Self(data_sets.map(describe).collect())
    }

    /// From 0 to 1: the networks' weight against the untrained method.
    pub fn confidence(&self, features: DomainFeatures) -> f32 {
        let distance = |(centre, deviation): &(DomainFeatures, DomainFeatures)| {
            (0..features.len())
                .map(|at| ((features[at] - centre[at]) / deviation[at]).powi(2))
                .sum::<f32>()
                .sqrt()
        };
        let nearest = self.0.iter().map(distance).fold(f32::INFINITY, f32::min);
        (MAX_DISTANCE - nearest).clamp(0.0, 1.0)
    }
}
