//! The words that a model knows.
//!
//! Those that it can generate come first, by their frequency in summaries. A shortlist of the commonest is
//! thus a prefix, and so is the whole output vocabulary.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Joins, Pair, Token};
use crate::options::Architecture;

pub const UNKNOWN: u32 = 0;
pub const START: u32 = 1;
pub const END: u32 = 2;
/// No token has a space, so none can be taken for these.
const SPECIAL: [&str; 3] = ["( unknown )", "( start )", "( end )"];

/// A word in fewer examples is left unknown, so that the model learns what to do with such words.
const MIN_FREQUENCY: u32 = 3;

#[derive(Clone, Serialize, Deserialize)]
pub struct Vocabulary {
    words: Vec<String>,
    /// For each word, the examples that have it.
    frequencies: Vec<u32>,
    /// For each word that can be written, whether it joins the word before (1) and the one after (2).
    joins: Vec<u8>,
    pub examples: usize,
    #[serde(skip)]
    ids: HashMap<String, u32>,
}

/// How many examples and summaries have a word, and how often it occurs in summaries.
#[derive(Default)]
struct Counts {
    examples: u32,
    summaries: u32,
    /// The summaries that could not have copied it.
    novel: u32,
    uses: u32,
    joins: [u32; 2],
}

impl Counts {
    fn add(&mut self, other: &Self) {
        self.examples += other.examples;
        self.summaries += other.summaries;
        self.novel += other.novel;
        self.uses += other.uses;
        self.joins = [0, 1].map(|side| self.joins[side] + other.joins[side]);
    }
}

fn count(pairs: &[Pair], architecture: &Architecture) -> HashMap<String, Counts> {
    let mut all = HashMap::<String, Counts>::default();
    let mut own = HashMap::<String, Counts>::default();
    for pair in pairs {
        let [source, summary] = pair
            .tokens(architecture)
            .map(|all| all.into_iter().filter(|token| !token.is_placeholder()));
        own.extend(source.map(|token| (token.key, Counts { examples: 1, ..Counts::default() })));
        for Token { key, joins, .. } in summary {
            let novel = || Counts { examples: 1, novel: 1, ..Counts::default() };
            let counts = own.entry(key).or_insert_with(novel);
            let joins = [joins.left, joins.right].map(u32::from);
            counts.add(&Counts { uses: 1, joins, ..Counts::default() });
            counts.summaries = 1;
        }
        own.drain().for_each(|(word, counts)| all.entry(word).or_default().add(&counts));
    }
    all
}

impl Vocabulary {
    pub fn new(pairs: &[Pair], architecture: &Architecture) -> Self {
        let parts = pairs.par_chunks(10_000).map(|pairs| count(pairs, architecture));
        let counts = parts.reduce(HashMap::default, |mut all, part| {
            part.into_iter().for_each(|(word, counts)| all.entry(word).or_default().add(&counts));
            all
        });
        let is_needed =
            |it: &Counts| if architecture.copies() { it.novel > 0 } else { it.summaries > 0 };
        let mut words: Vec<_> =
            counts.iter().filter(|(_, it)| it.examples >= MIN_FREQUENCY || is_needed(it)).collect();
        words.sort_unstable_by_key(|&(word, it)| (Reverse((it.summaries, it.examples)), word));
        let outputs = words.partition_point(|(_, it)| it.summaries > 0);
        let outputs = outputs.min(architecture.output_vocabulary - SPECIAL.len());
        words[outputs..].sort_unstable_by_key(|&(word, it)| (Reverse(it.examples), word));
        words.truncate(architecture.vocabulary - SPECIAL.len());
        let joins = words[..outputs].iter().map(|(_, it)| {
            let [left, right] = it.joins.map(|count| u8::from(2 * count > it.uses));
            left | right << 1
        });
        let names = SPECIAL.into_iter().chain(words.iter().map(|(word, _)| word.as_str()));
        Self {
            joins: [0; SPECIAL.len()].into_iter().chain(joins).collect(),
            frequencies: ([1; SPECIAL.len()].into_iter())
                .chain(words.iter().map(|(_, it)| it.examples))
                .collect(),
            words: names.map(String::from).collect(),
            examples: pairs.len(),
            ids: HashMap::default(),
        }
        .indexed()
    }

    /// Makes one that was read from a file ready for use.
    pub fn indexed(self) -> Self {
        Self { ids: self.words.iter().cloned().zip(0..).collect(), ..self }
    }

    pub fn is_valid(&self) -> bool {
        self.frequencies.len() == self.size()
            && (SPECIAL.len()..=self.size()).contains(&self.outputs())
    }

    pub fn size(&self) -> usize {
        self.words.len()
    }

    /// How many words, from the first, it can write without copying.
    pub fn outputs(&self) -> usize {
        self.joins.len()
    }

    pub fn id(&self, token: &Token) -> u32 {
        self.ids.get(&token.key).copied().filter(|_| !token.is_placeholder()).unwrap_or(UNKNOWN)
    }

    pub fn word(&self, id: u32) -> &str {
        &self.words[id as usize]
    }

    pub fn frequency(&self, id: u32) -> u32 {
        self.frequencies[id as usize]
    }

    pub fn joins(&self, id: u32) -> Joins {
        let bits = self.joins[id as usize];
        Joins { left: bits & 1 != 0, right: bits & 2 != 0 }
    }
}
