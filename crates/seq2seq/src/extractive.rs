//! ABS+ (Rush, Chopra and Weston 2015): the network is kept, and each word's score gains features that
//! reward it for following the source.
//!
//! Their weights are tuned by minimum error rate training (Och 2003). The log-probability's stays 1, and each
//! of the others is searched on a grid, where Och finds the exact steps of the error along a line.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::decode::{Reading, Trace};
use crate::error::Error;
use crate::model::Model;
use crate::text::{Pair, START};

const ROUNDS: usize = 6;
const GRID: f32 = 0.125;
/// A round moves a weight by this many steps of the grid at most: further off, its lists say little.
const STRIDE: i32 = 16;
const REORDERING: usize = 3;

/// The weights of a matching unigram, bigram and trigram, and of a reordering.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Extractive(pub [f32; 4]);

/// The features of each word that has any, if it came next.
fn features(source: &[u32], written: &[u32]) -> BTreeMap<u32, [f32; 4]> {
    let mut all = BTreeMap::<u32, [f32; 4]>::new();
    let last = source.iter().rposition(|word| Some(word) == written.last());
    for (at, &word) in source.iter().enumerate() {
        let follows =
            |n| written.len() >= n && source[..at].ends_with(&written[written.len() - n..]);
        let own = [true, follows(1), follows(2), last.is_some_and(|last| at < last)];
        for (feature, own) in all.entry(word).or_default().iter_mut().zip(own) {
            *feature = feature.max(own.into());
        }
    }
    all
}

impl Extractive {
    fn weigh(self, features: [f32; 4]) -> f32 {
        self.0.iter().zip(features).map(|(weight, feature)| weight * feature).sum()
    }

    /// Adds the features to the scores of what may follow `written`.
    pub fn add(self, source: &[u32], written: &[u32], scores: &mut [f32]) {
        for (word, features) in features(source, written) {
            scores[word as usize] += self.weigh(features);
        }
    }
}

/// A summary in an n-best list. Its score and features are means over its words, as the search ranks them.
struct Candidate {
    log_probability: f32,
    features: [f32; 4],
    quality: f64,
}

type List = BTreeMap<Vec<u32>, Candidate>;

/// The sum of the qualities of the candidates that these weights put first.
fn quality(lists: &[List], weights: Extractive) -> f64 {
    let score = |it: &&Candidate| it.log_probability + weights.weigh(it.features);
    let firsts =
        lists.iter().filter_map(|all| all.values().max_by(|a, b| score(a).total_cmp(&score(b))));
    firsts.map(|first| first.quality).sum()
}

/// The best weights nearby, found one at a time.
fn climb(lists: &[List], from: Extractive) -> Extractive {
    let mut best = (quality(lists, from), from);
    for feature in (0..4).cycle().take(12) {
        for step in (0..=STRIDE).flat_map(|step| [step, -step]) {
            let mut weights = best.1;
            weights.0[feature] = from.0[feature] + step as f32 * GRID;
            let found = quality(lists, weights);
            if found > best.0 && weights.0[REORDERING] <= 0.0 {
                best = (found, weights);
            }
        }
    }
    best.1
}

impl Model {
    /// Makes ABS+ of it. `metric` scores a summary of one of the pairs, and the result is its mean before
    /// and after, which is never less.
    pub fn tune(
        &mut self,
        pairs: &[Pair],
        metric: &(dyn Fn(&Pair, &str) -> f64 + Sync),
        threads: usize,
    ) -> Result<[f64; 2], Error> {
        let (pool, mut tried) = (crate::pool(threads)?, Vec::<(f64, Extractive)>::new());
        let mut lists: Vec<_> = pairs.iter().map(|_| List::new()).collect();
        let mut weights = Extractive::default();
        while tried.len() < ROUNDS && tried.iter().all(|tried| tried.1 != weights) {
            let firsts = pairs.par_iter().zip(&mut lists).map(|(pair, list)| {
                let reading = self.read(&pair.source, pair.language);
                self.extend(list, &reading, weights, &|summary| metric(pair, summary))
            });
            let firsts: Vec<f64> = pool.install(|| firsts.collect::<Result<_, _>>())?;
            tried.push((firsts.iter().sum::<f64>() / pairs.len().max(1) as f64, weights));
            weights = climb(&lists, weights);
        }
        let best = tried.iter().fold(tried[0], |best, &it| if it.0 > best.0 { it } else { best });
        self.card.extractive = Some(best.1);
        Ok([tried[0].0, best.0])
    }

    /// Adds what these weights find to a list, and gives the quality of the first.
    fn extend(
        &self,
        list: &mut List,
        reading: &Reading,
        weights: Extractive,
        metric: &dyn Fn(&str) -> f64,
    ) -> Result<f64, Error> {
        let (found, looks) = self.search(reading, None, Some(weights))?;
        for summary in &found {
            list.entry(summary.tokens.clone()).or_insert_with(|| {
                let (mut written, mut means) = (vec![START], [0.0; 4]);
                let length = (summary.tokens.len() + usize::from(summary.ended)) as f32;
                for &word in &summary.tokens {
                    let own = features(&reading.source.copies, &written).remove(&word);
                    means
                        .iter_mut()
                        .zip(own.unwrap_or_default())
                        .for_each(|(mean, own)| *mean += own / length);
                    written.push(word);
                }
                let text =
                    Trace::new(reading, Some(summary), &looks, &self.card.vocabulary).to_string();
                let log_probability = summary.score - weights.weigh(means);
                Candidate { log_probability, features: means, quality: metric(&text) }
            });
        }
        Ok(found.first().map_or(0.0, |first| list[&first.tokens].quality))
    }
}

#[test]
fn features_are_those_of_the_paper() {
    let found = features(&[10, 11, 12, 13, 11, 14], &[START, 10, 11]);
    let wanted = [
        (10, [1.0, 0.0, 0.0, 1.0]),
        (11, [1.0, 0.0, 0.0, 1.0]),
        (12, [1.0, 1.0, 1.0, 1.0]),
        (13, [1.0, 0.0, 0.0, 1.0]),
        (14, [1.0, 1.0, 0.0, 0.0]),
    ];
    assert_eq!(found, wanted.into());
}
