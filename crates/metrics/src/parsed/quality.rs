//! Proxies for the five questions on linguistic quality that people answered at DUC (Dang 2005).
//!
//! They need no reference, go from 0 to 1, and are linear in the summary. They count signs of a fault,
//! which is far less than reading: a score says where to look, not that a text is good.

use std::collections::BTreeMap;

use foldhash::HashSet;
use gistmill_core::language::lists;
use gistmill_syntax::{Tree, Word};

use super::parsing::Parsing;
use crate::error::Error;
use crate::metric::{Cache, Item, Metric, Needs};

/// What is asked of a summary.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aspect {
    /// The mean over sentences of 1, halved for each fault of form.
    Grammaticality,
    /// The share of its word trigrams that are not repeats.
    NonRedundancy,
    /// The share of its sentences with no pronoun that lacks an antecedent.
    ReferentialClarity,
    /// The mean cosine between a sentence and the rest.
    Focus,
    /// The share of its sentences that follow on from the one before, or open it well.
    Coherence,
}

/// The proxy for one aspect.
#[derive(Debug, Clone)]
pub struct Quality {
    /// The aspect.
    pub aspect: Aspect,
    /// How plain text is parsed.
    pub parsing: Parsing,
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1) as f64;
    // A sum of nothing is -0.
    (values.sum::<f64>() + 0.0) / count
}

fn faults(tree: &Tree) -> usize {
    let Some(&root) = tree.roots().first() else { return 1 };
    let count = |forms: &[&str]| tree.iter().filter(|word| word.is(forms)).count();
    let words: Vec<_> = tree.iter().filter(|word| !word.is_mark()).collect();
    let verb = tree.dependent(root, &["aux", "cop"]).unwrap_or(root);
    let finite =
        matches!(tree[verb].upos, "VERB" | "AUX") && !matches!(tree[verb].xpos, "VBG" | "VBN");
    let command = tree[verb].xpos == "VB";
    let disagrees = |i: &usize| {
        let Some(head) = tree[*i].head.filter(|_| tree[*i].role() == "nsubj") else { return false };
        let verb = tree[tree.dependent(head, &["aux", "cop"]).unwrap_or(head)].xpos;
        matches!((tree[*i].xpos, verb), ("NNS", "VBZ") | ("NN", "VBP"))
            && tree.dependent(*i, &["conj", "nmod", "nummod"]).is_none()
    };
    let signs = [
        !finite,
        !command && tree.dependent(root, &["nsubj", "csubj", "expl"]).is_none(),
        tree.last()
            .is_some_and(|last| !last.is_mark() || last.is(&[",", ";", ":", "-", "…", "..."])),
        words.last().is_some_and(|last| matches!(last.upos, "DET" | "CCONJ" | "SCONJ")),
        count(&["(", "-lrb-"]) != count(&[")", "-rrb-"]),
        count(&["\"", "“", "”", "``", "''"]) % 2 == 1,
        tree.array_windows()
            .any(|[a, b]| a.upos != "PUNCT" && a.upos == b.upos && a.form == b.form),
        tree.dependents(root).iter().filter(|&&i| tree[i].relation == "nsubj").count() > 1,
    ];
    // A long sentence is looked at no further than it takes to find it faulty.
    signs.into_iter().filter(|&sign| sign).count()
        + (0..tree.len().min(200)).filter(disagrees).count()
}

fn non_redundancy(trees: &[Tree]) -> f64 {
    let words = |tree: &Tree| {
        Vec::from_iter(
            tree.iter().filter(|word| !word.is_mark()).map(|word| word.form.to_lowercase()),
        )
    };
    let sentences: Vec<_> = trees.iter().map(words).filter(|words| !words.is_empty()).collect();
    let trigrams: Vec<_> =
        sentences.iter().flat_map(|words| words.windows(words.len().min(3))).collect();
    HashSet::from_iter(&trigrams).len() as f64 / trigrams.len().max(1) as f64
}

/// For each sentence, whether it has a pronoun that nothing before it could stand for.
fn dangling(trees: &[Tree]) -> Vec<bool> {
    let (mut person, mut thing, mut several) = (false, false, false);
    let mut dangles = |word: &Word| {
        let refers = word.upos == "PRON" && word.role() != "expl";
        let plural = matches!(word.xpos, "NNS" | "NNPS") || word.role() == "conj";
        person |= word.upos == "PROPN" || word.upos == "NOUN" && !plural && word.role() == "nsubj";
        thing |= matches!(word.upos, "NOUN" | "PROPN");
        several |= word.upos == "PROPN" || word.upos == "NOUN" && plural;
        refers
            && (word.is(&["he", "she", "him", "her", "his"]) && !person
                || word.is(&["it", "its", "this", "that"]) && !thing
                || word.is(&["they", "them", "their", "these"]) && !several)
    };
    trees.iter().map(|tree| tree.iter().fold(false, |found, word| dangles(word) | found)).collect()
}

/// Counts of lemmas, in an order that makes sums repeatable.
type Bag = BTreeMap<String, f64>;

/// Each sentence's content words, except those in a trigram that was used before: saying a thing twice
/// is neither keeping to the subject nor following on.
fn bags(trees: &[Tree]) -> Vec<Bag> {
    let mut used = HashSet::default();
    let bag = |tree: &Tree| {
        let (lemmas, mut copied) =
            (Vec::from_iter(tree.iter().map(Word::key)), vec![false; tree.len()]);
        for (start, trigram) in lemmas.windows(3).enumerate() {
            if !used.insert(trigram.to_vec()) {
                copied[start..start + 3].fill(true);
            }
        }
        let mut bag = Bag::new();
        for ((word, lemma), copied) in tree.iter().zip(lemmas).zip(copied) {
            if !copied && matches!(word.upos, "NOUN" | "PROPN" | "VERB" | "ADJ" | "NUM") {
                *bag.entry(lemma).or_default() += 1.0;
            }
        }
        bag
    };
    trees.iter().map(bag).collect()
}

fn dot(a: &Bag, b: &Bag) -> f64 {
    a.iter().filter_map(|(lemma, count)| Some(count * b.get(lemma)?)).sum()
}

fn focus(bags: &[Bag]) -> f64 {
    let mut all = Bag::new();
    bags.iter()
        .flatten()
        .for_each(|(lemma, count)| *all.entry(lemma.clone()).or_default() += count);
    let whole = dot(&all, &all);
    let with_rest = |own: &Bag| {
        let (alone, shared) = (dot(own, own), dot(own, &all));
        let squares = alone * (whole - 2.0 * shared + alone);
        if squares > 0.0 { (shared - alone) / squares.sqrt() } else { 0.0 }
    };
    if bags.len() == 1 { 1.0 } else { mean(bags.iter().map(with_rest)) }
}

fn coherence(trees: &[Tree], bags: &[Bag], dangling: &[bool]) -> f64 {
    let follows = |i: usize| {
        let (tree, own) = (&trees[i], &bags[i]);
        let subject = tree.roots().first().and_then(|&root| tree.dependent(root, &["nsubj"]));
        let points_back =
            subject.is_some_and(|subject| tree[subject].is(&["he", "she", "it", "they", "this"]));
        let Some(before) = bags[..i].last() else {
            return !dangling[i]
                && !tree
                    .first()
                    .is_some_and(|first| first.is(lists::OPENING_CONNECTIVES.english()));
        };
        !dangling[i] && !own.is_empty() && (points_back || dot(own, before) > 0.0)
    };
    mean((0..trees.len()).map(|i| f64::from(follows(i))))
}

/// Each aspect's score, in their order. An empty summary scores 0 in all.
fn scores(trees: &[Tree]) -> [f64; 5] {
    let (bags, dangling) = (bags(trees), dangling(trees));
    [
        mean(trees.iter().map(|tree| 0.5_f64.powi(faults(tree) as i32))),
        non_redundancy(trees),
        mean(dangling.iter().map(|&dangles| f64::from(!dangles))),
        focus(&bags),
        coherence(trees, &bags, &dangling),
    ]
}

impl Metric for Quality {
    fn measure(&self, item: &Item, cache: &mut Cache, out: &mut [f64]) -> Result<(), Error> {
        let load = |layer: &mut Option<Result<[f64; 5], Error>>| {
            *layer = Some(self.parsing.trees(item, item.summary, 0).map(|trees| scores(&trees)))
        };
        out[0] = cache.load(&self.signature(), load).clone().expect("it was loaded")?
            [self.aspect as usize];
        Ok(())
    }

    fn signature(&self) -> String {
        self.parsing.signature()
    }

    fn needs(&self) -> Needs {
        Needs::Nothing
    }
}
