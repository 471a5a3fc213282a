//! Tuning ABS+'s feature weights by minimum error rate training (Och 2003). The log-probability's stays
//! 1, and each of the others is searched on a grid, where Och finds the exact steps of the error along
//! a line.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::decode::{Input, Trace};
use crate::error::Error;
use crate::model::Model;
use crate::networks::extractive::{ExtractiveWeights, features};
use crate::text::{Pair, START};

const ROUNDS: usize = 6;
const GRID: f32 = 0.125;
/// A round moves a weight by this many steps of the grid at most: further away, its n-best lists are no
/// guide.
const MAX_STEPS: i32 = 16;
const REORDERING: usize = 3;

/// A summary in an n-best list. Its score and features are means over its words, as the search ranks them.
struct Candidate {
    log_probability: f32,
    features: [f32; 4],
    quality: f64,
}

type NBestList = BTreeMap<Vec<u32>, Candidate>;

/// The sum of the qualities of the candidates that these weights put first.
fn quality(lists: &[NBestList], weights: ExtractiveWeights) -> f64 {
    let score = |it: &&Candidate| it.log_probability + weights.score(it.features);
    let firsts =
        lists.iter().filter_map(|all| all.values().max_by(|a, b| score(a).total_cmp(&score(b))));
    firsts.map(|first| first.quality).sum()
}

/// The best weights nearby, optimized one at a time.
fn coordinate_ascent(lists: &[NBestList], from: ExtractiveWeights) -> ExtractiveWeights {
    let mut best = (quality(lists, from), from);
    for feature in (0..4).cycle().take(12) {
        for step in (0..=MAX_STEPS).flat_map(|step| [step, -step]) {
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
        let (pool, mut tried) = (crate::pool(threads)?, Vec::<(f64, ExtractiveWeights)>::new());
        let mut lists: Vec<_> = pairs.iter().map(|_| NBestList::new()).collect();
        let mut weights = ExtractiveWeights::default();
        while tried.len() < ROUNDS && tried.iter().all(|tried| tried.1 != weights) {
            let firsts = pairs.par_iter().zip(&mut lists).map(|(pair, list)| {
                let input = self.tokenize(&pair.source, pair.language);
                self.extend_n_best(list, &input, weights, &|summary| metric(pair, summary))
            });
            let firsts: Vec<f64> = pool.install(|| firsts.collect());
            tried.push((firsts.iter().sum::<f64>() / pairs.len().max(1) as f64, weights));
            weights = coordinate_ascent(&lists, weights);
        }
        let best = tried.iter().fold(tried[0], |best, &it| if it.0 > best.0 { it } else { best });
        self.config.extractive = Some(best.1);
        Ok([tried[0].0, best.0])
    }

    /// Decodes with these weights, adds the hypotheses to the list, and returns the quality of the best.
    fn extend_n_best(
        &self,
        list: &mut NBestList,
        input: &Input,
        weights: ExtractiveWeights,
        metric: &dyn Fn(&str) -> f64,
    ) -> f64 {
        let (found, records) = self.search(input, None, Some(weights));
        for summary in &found {
            list.entry(summary.tokens.clone()).or_insert_with(|| {
                let (mut prefix, mut means) = (vec![START], [0.0; 4]);
                let length = (summary.tokens.len() + usize::from(summary.ended)) as f32;
                for &word in &summary.tokens {
                    let own = features(&input.source.output_ids, &prefix).remove(&word);
                    means
                        .iter_mut()
                        .zip(own.unwrap_or_default())
                        .for_each(|(mean, own)| *mean += own / length);
                    prefix.push(word);
                }
                let text =
                    Trace::new(input, Some(summary), &records, &self.config.vocabulary).to_string();
                let log_probability = summary.score - weights.score(means);
                Candidate { log_probability, features: means, quality: metric(&text) }
            });
        }
        found.first().map_or(0.0, |first| list[&first.tokens].quality)
    }
}
