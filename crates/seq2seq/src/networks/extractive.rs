//! ABS+ (Rush, Chopra and Weston 2015): the network is kept, and each word's score gains features that
//! reward it for following the source.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The weights of a matching unigram, bigram and trigram, and of a reordering.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct ExtractiveWeights(pub [f32; 4]);

/// The features of each word that has any, if it came next.
pub fn features(source: &[u32], prefix: &[u32]) -> BTreeMap<u32, [f32; 4]> {
    let mut all = BTreeMap::<u32, [f32; 4]>::new();
    let last = source.iter().rposition(|word| Some(word) == prefix.last());
    for (at, &word) in source.iter().enumerate() {
        let follows = |n| prefix.len() >= n && source[..at].ends_with(&prefix[prefix.len() - n..]);
        let own = [true, follows(1), follows(2), last.is_some_and(|last| at < last)];
        for (feature, own) in all.entry(word).or_default().iter_mut().zip(own) {
            *feature = feature.max(own.into());
        }
    }
    all
}

impl ExtractiveWeights {
    pub fn score(self, features: [f32; 4]) -> f32 {
        self.0.iter().zip(features).map(|(weight, feature)| weight * feature).sum()
    }

    /// Adds the features to the scores of what may follow `prefix`.
    pub fn add(self, source: &[u32], prefix: &[u32], scores: &mut [f32]) {
        for (word, features) in features(source, prefix) {
            scores[word as usize] += self.score(features);
        }
    }
}

#[test]
fn features_are_those_of_the_paper() {
    let found = features(&[10, 11, 12, 13, 11, 14], &[crate::text::START, 10, 11]);
    let wanted = [
        (10, [1.0, 0.0, 0.0, 1.0]),
        (11, [1.0, 0.0, 0.0, 1.0]),
        (12, [1.0, 1.0, 1.0, 1.0]),
        (13, [1.0, 0.0, 0.0, 1.0]),
        (14, [1.0, 1.0, 0.0, 0.0]),
    ];
    assert_eq!(found, wanted.into());
}
