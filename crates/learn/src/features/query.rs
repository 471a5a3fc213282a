//! How a sentence relates to the query. Without one, each of these is 0.

use foldhash::HashSet;
use gistmill_core::Query;
use gistmill_core::analysis::TermKey;
use gistmill_core::words::for_each_word;

use super::{Topic, max_normalize};

/// Only so many words of a query are aligned with each sentence.
const MAX_QUERY_WORDS: usize = 100;
/// The exponent of the weighted LCS, as in ROUGE-W.
const WEIGHT: f32 = 1.2;

pub(super) fn with_query(topic: &Topic, column: impl FnOnce(&Query) -> Vec<f32>) -> Vec<f32> {
    topic.context.query.map_or_else(|| topic.constant(0.0), column)
}

/// A measure of each sentence's words, as a share of the best.
fn by_words(topic: &Topic, mut measure: impl FnMut(&[TermKey]) -> f32) -> Vec<f32> {
    let mut keys = Vec::new();
    max_normalize(topic.per_sentence(|i| {
        keys.clear();
        keys.extend(topic.analysis().keys(i));
        measure(&keys)
    }))
}

pub fn asked(topic: &Topic) -> Vec<f32> {
    topic.constant(topic.has_query().into())
}

pub fn bm25(topic: &Topic) -> Vec<f32> {
    with_query(topic, |query| topic.per_sentence(|i| query.relevance[i] as f32))
}

pub fn near<const RADIUS: usize>(topic: &Topic) -> Vec<f32> {
    topic.proximity().map_or_else(
        || topic.constant(0.0),
        |near| topic.per_sentence(|i| near[RADIUS][i].powi(2) as f32),
    )
}

pub fn speaker(topic: &Topic) -> Vec<f32> {
    let named = |query: &Query, i: usize| {
        query.by_speaker.get(i).map_or(0.0, |&named| if named { 1.0 } else { -1.0 })
    };
    with_query(topic, |query| topic.per_sentence(|i| named(query, i)))
}

pub fn unigrams(topic: &Topic) -> Vec<f32> {
    with_query(topic, |query| {
        let subject = query.term_keys(topic.analysis());
        by_words(topic, |keys| subject.iter().filter(|key| keys.contains(key)).count() as f32)
    })
}

fn pairs(keys: &[TermKey], gap: usize) -> impl Iterator<Item = (TermKey, TermKey)> {
    (0..keys.len())
        .flat_map(move |at| keys[at + 1..].iter().take(gap + 1).map(move |&next| (keys[at], next)))
}

/// Only the query's pairs with a word of its subject count, so a sentence without one need not be read.
fn shared_pairs(topic: &Topic, gap: usize) -> Vec<f32> {
    with_query(topic, |query| {
        let subject = query.term_keys(topic.analysis());
        let asked: HashSet<_> = pairs(&query.keys, gap)
            .filter(|(a, b)| subject.contains(a) || subject.contains(b))
            .collect();
        let shared = |i| {
            let keys: Vec<_> = topic.analysis().keys(i).collect();
            pairs(&keys, gap).filter(|pair| asked.contains(pair)).collect::<HashSet<_>>().len()
                as f32
        };
        max_normalize(
            topic.per_sentence(|i| if query.relevance[i] > 0.0 { shared(i) } else { 0.0 }),
        )
    })
}

pub fn bigrams(topic: &Topic) -> Vec<f32> {
    shared_pairs(topic, 0)
}

pub fn skip_bigrams(topic: &Topic) -> Vec<f32> {
    shared_pairs(topic, 4)
}

/// Lin's (2004) longest common subsequence, in which a run of k words counts as k to this power.
fn common_subsequence(asked: &[TermKey], keys: &[TermKey], power: f32) -> f32 {
    // For each prefix of the query: the score so far, and the run that ends there.
    let mut row = vec![(0.0_f32, 0.0_f32); asked.len().min(MAX_QUERY_WORDS) + 1];
    for key in keys {
        let mut diagonal = row[0];
        for at in 1..row.len() {
            let (score, run) = std::mem::replace(&mut diagonal, row[at]);
            row[at] = if asked[at - 1] == *key {
                (score + (run + 1.0).powf(power) - run.powf(power), run + 1.0)
            } else {
                (row[at].0.max(row[at - 1].0), 0.0)
            };
        }
    }
    row[row.len() - 1].0
}

pub fn lcs(topic: &Topic) -> Vec<f32> {
    with_query(topic, |query| by_words(topic, |keys| common_subsequence(&query.keys, keys, 1.0)))
}

pub fn weighted_lcs(topic: &Topic) -> Vec<f32> {
    with_query(topic, |query| by_words(topic, |keys| common_subsequence(&query.keys, keys, WEIGHT)))
}

pub fn names(topic: &Topic) -> Vec<f32> {
    with_query(topic, |query| {
        let (language, mut names) = (topic.analysis().language(), Vec::new());
        for_each_word(&query.text, |span| {
            let word = &query.text[span];
            if span.start > 0
                && word.starts_with(char::is_uppercase)
                && !language.is_stop_word(&language.fold(word))
            {
                names.push(TermKey::of(word, language));
            }
        });
        names.truncate(MAX_QUERY_WORDS);
        by_words(topic, |keys| names.iter().filter(|name| keys.contains(name)).count() as f32)
    })
}

/// Only a sentence that shares a word with the query can share a pair, so no other is parsed.
#[cfg(feature = "syntax")]
pub fn basic_elements(topic: &Topic) -> Vec<f32> {
    with_query(topic, |query| {
        let english = topic.analysis().language() == gistmill_core::Language::ENGLISH;
        let pairs = |text: &str| -> HashSet<_> {
            let triples = gistmill_syntax::Parser::english().parse(text).triples();
            triples.into_iter().map(|triple| (triple.head, triple.modifier)).collect()
        };
        let asked = pairs(&query.text);
        let shared = |i| pairs(topic.analysis().text(i)).intersection(&asked).count() as f32;
        max_normalize(
            topic.per_sentence(
                |i| if english && query.relevance[i] > 0.0 { shared(i) } else { 0.0 },
            ),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsequences_match_lins_worked_example() {
        let keys = |text: &str| text.bytes().map(|byte| TermKey(byte.into())).collect::<Vec<_>>();
        let score = |text, power| common_subsequence(&keys("abcdefg"), &keys(text), power);
        assert_eq!([score("abcdhik", 1.0), score("ahbkcid", 1.0)], [4.0, 4.0]);
        assert_eq!([score("abcdhik", 2.0), score("ahbkcid", 2.0)], [16.0, 4.0]);
    }
}
