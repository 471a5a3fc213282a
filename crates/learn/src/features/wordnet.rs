//! How a sentence relates to the query by WordNet, where they need share no word.

use foldhash::HashMap;
use gistmill_core::Query;
use gistmill_core::analysis::TermKey;
use gistmill_core::words::for_each_word;
use gistmill_metrics::{Sense, WordNet};

use super::query::with_query;
use super::{Topic, max_normalize};

/// How many of the query's words count, and how many steps up a path may climb from each end.
const MAX_QUERY_WORDS: usize = 16;
const MAX_PATH: u8 = 3;

/// The senses of each word of the query's subject, whether or not the input has it.
fn asked(wordnet: &WordNet, query: &Query) -> Vec<Vec<Sense>> {
    query
        .subject
        .iter()
        .take(MAX_QUERY_WORDS)
        .map(|word| wordnet.senses(&word.to_lowercase()))
        .collect()
}

fn with_wordnet(
    topic: &Topic,
    column: impl FnOnce(&WordNet, Vec<Vec<Sense>>) -> Vec<f32>,
) -> Vec<f32> {
    with_query(topic, |query| match topic.wordnet {
        Some(wordnet) => max_normalize(column(wordnet, asked(wordnet, query))),
        None => topic.constant(0.0),
    })
}

/// The idf of the sentence's words that stand in a gloss of a query word.
pub fn gloss(topic: &Topic) -> Vec<f32> {
    with_wordnet(topic, |wordnet, asked| {
        let analysis = topic.analysis();
        let (idf, mut weights) = (analysis.idf(), vec![0.0; analysis.term_count()]);
        for gloss in asked.concat().into_iter().map(|sense| wordnet.gloss(sense)) {
            for_each_word(gloss, |word| {
                let term = analysis.find(TermKey::of(&gloss[word], analysis.language()));
                term.inspect(|term| weights[term.index()] = idf[term.index()] as f32);
            });
        }
        topic.per_sentence(|i| analysis.counts().columns(i).map(|term| weights[term]).sum())
    })
}

/// The senses and their hypernyms, each with the length of the shortest path to it.
fn ancestors(wordnet: &WordNet, mut senses: Vec<Sense>) -> HashMap<Sense, u8> {
    let mut found = HashMap::default();
    for steps in 0..=MAX_PATH {
        senses.iter().for_each(|&sense| _ = found.entry(sense).or_insert(steps));
        senses = senses.into_iter().flat_map(|sense| wordnet.hypernyms(sense)).collect();
    }
    found
}

/// The sum over the query's words of the best path similarity, 1 / (1 + steps), to a word of the sentence.
pub fn similarity(topic: &Topic) -> Vec<f32> {
    with_wordnet(topic, |wordnet, asked| {
        let analysis = topic.analysis();
        let asked: Vec<_> = asked.into_iter().map(|senses| ancestors(wordnet, senses)).collect();
        let to_each = |term: usize| {
            let own = ancestors(wordnet, wordnet.senses(&analysis.form(term).to_lowercase()));
            let paths = |other: &HashMap<Sense, u8>| {
                own.iter().filter_map(|(sense, up)| Some(up + other.get(sense)?)).min()
            };
            asked
                .iter()
                .map(|other| paths(other).map_or(0.0, |steps| 1.0 / f32::from(1 + steps)))
                .collect()
        };
        let similarities: Vec<Vec<f32>> = Vec::from_fn(analysis.term_count(), to_each);
        let best = |i, word: usize| {
            analysis.counts().columns(i).map(|term| similarities[term][word]).fold(0.0, f32::max)
        };
        topic.per_sentence(|i| (0..asked.len()).map(|word| best(i, word)).sum())
    })
}
