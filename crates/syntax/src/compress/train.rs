//! Training a compressor on sentences and their compressions.

use super::network::Learner;
use super::{Compressor, features};
use crate::error::Error;
use crate::model::shuffled;
use crate::parser::Parser;
use crate::tokenize::{normalize, tokens};
use crate::tree::Tree;

/// Longer sentences are passed over, since aligning takes the product of two lengths.
const LONGEST: usize = 200;
const FEWEST: usize = 10;
/// This many sentences are enough to tell which features are common.
const SAMPLE: usize = 60_000;

/// A parsed sentence, and which of its words its compression keeps.
#[derive(Debug, Clone)]
pub struct Example<'a> {
    tree: Tree<'a>,
    stays: Vec<bool>,
}

impl<'a> Example<'a> {
    /// None unless the compression only leaves words out. Marks and letter case do not count.
    pub fn new(parser: &'a Parser, sentence: &'a str, compression: &str) -> Option<Self> {
        let tree = Some(parser.parse(sentence)).filter(|tree| tree.len() <= LONGEST)?;
        let is_word = |form: &String| form.contains(char::is_alphanumeric);
        let short = tokens(compression).into_iter().map(|span| normalize(&compression[span]));
        let short: Vec<_> = short.filter(is_word).take(LONGEST + 1).collect();
        let long = tree.iter().map(|word| normalize(word.form)).enumerate();
        let (places, long): (Vec<_>, Vec<_>) = long.filter(|(_, form)| is_word(form)).unzip();
        let mut stays = vec![false; tree.len()];
        align(&long, &short)?.into_iter().for_each(|word| stays[places[word]] = true);
        // A symbol, such as `$`, goes with its head.
        for i in tree.top_down().into_iter().filter(|i| places.binary_search(i).is_err()) {
            stays[i] = tree[i].head.is_some_and(|head| stays[head]);
        }
        Some(Self { tree, stays })
    }
}

/// Where each word of `short` stands in `long`, with the fewest gaps, and of those the shortest.
fn align(long: &[String], short: &[String]) -> Option<Vec<usize>> {
    // For each word of `short`: the places that it can have, each with its cost and its predecessor.
    let mut steps: Vec<Vec<(usize, usize, usize)>> = Vec::new();
    for word in short {
        let reach = |place: usize| {
            let Some(earlier) = steps.last() else { return Some((place, 0, 0)) };
            let cost = |(index, &(from, cost, _)): (usize, &(usize, usize, usize))| {
                let gap = place.checked_sub(from + 1)?;
                Some((place, cost + gap + LONGEST * gap.min(1), index))
            };
            earlier.iter().enumerate().filter_map(cost).min()
        };
        steps.push(
            (0..long.len()).filter(|&place| long[place] == *word).filter_map(reach).collect(),
        );
    }
    let last = steps.last()?;
    let mut index = (0..last.len()).min_by_key(|&index| last[index].1)?;
    let back = |step: &Vec<(usize, usize, usize)>| {
        let (place, _, from) = step[index];
        index = from;
        place
    };
    Some(steps.iter().rev().map(back).collect())
}

/// How to train a compressor.
#[derive(Debug, Clone, Copy)]
pub struct Trainer {
    /// The passes over the examples.
    pub epochs: usize,
    /// The seed of the first weights, and of the examples' order.
    pub seed: u64,
}

impl Trainer {
    /// The usual number of epochs.
    pub const EPOCHS: usize = 3;

    /// Trains a compressor. `progress` is told the share that is done.
    pub fn train(
        &self,
        examples: &[Example],
        mut progress: impl FnMut(f64),
    ) -> Result<Compressor, Error> {
        if examples.len() < FEWEST {
            return Err(Error::Training(format!(
                "{} rows have a reference that only leaves words out of their text; give at least {FEWEST}, and thousands for a good model",
                examples.len()
            )));
        }
        let sample = examples.iter().step_by(examples.len().div_ceil(SAMPLE));
        let keys = sample.flat_map(|example| features::of(&example.tree).into_flattened());
        let mut learner = Learner::new(keys, self.seed);
        for (step, Example { tree, stays }) in
            shuffled(examples, self.epochs, self.seed).enumerate()
        {
            let done = step as f64 / (self.epochs * examples.len()) as f64;
            progress(done);
            learner.learn(tree, &features::of(tree), stays, 1.0 - done as f32);
        }
        Ok(Compressor { network: learner.finish() })
    }
}
