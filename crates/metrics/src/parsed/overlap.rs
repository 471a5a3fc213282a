//! Clipped matches between two lists of triples.

use foldhash::{HashMap, HashSet};

use crate::wordnet::WordNet;

/// A head, a modifier and a relation, with the parts that do not count left empty.
pub type Element = [String; 3];

/// How many of ours match one of theirs, each of which matches once. With WordNet, what is left after
/// the exact matches is then matched in order, taking a word's synonyms for itself.
pub fn hits(ours: &[Element], theirs: &[Element], wordnet: Option<&WordNet>) -> usize {
    let mut remaining = HashMap::<[&str; 3], usize>::default();
    theirs.iter().for_each(|element| {
        *remaining.entry(element.each_ref().map(String::as_str)).or_default() += 1
    });
    let mut take =
        |key| remaining.get_mut(&key).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    let mut left: Vec<_> =
        ours.iter().map(|element| element.each_ref().map(String::as_str)).collect();
    left.retain(|&element| !take(element));
    if let Some(wordnet) = wordnet {
        let words: HashSet<&str> =
            theirs.iter().flat_map(|element| &element[..2]).map(String::as_str).collect();
        let alike = |word: &str| {
            let synonyms = wordnet.synonyms(word).into_iter().map(str::to_lowercase);
            let found = [word.to_owned()]
                .into_iter()
                .chain(synonyms)
                .filter_map(|word| words.get(&*word).copied());
            let mut found: Vec<_> = found.collect();
            found.dedup();
            found
        };
        left.retain(|&[head, modifier, relation]| {
            let modifiers = alike(modifier);
            !alike(head)
                .into_iter()
                .any(|head| modifiers.iter().any(|&modifier| take([head, modifier, relation])))
        });
    }
    ours.len() - left.len()
}
