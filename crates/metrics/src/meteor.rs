//! METEOR (Banerjee and Lavie 2005), as NLTK computes it.
//!
//! Linear in the texts. Like NLTK and unlike the paper, it aligns greedily from the right without
//! minimizing crossings, and looks up the synonyms of stems. Unlike NLTK, a summary of punctuation
//! alone scores 0.

use std::sync::Arc;

use foldhash::HashMap;

use crate::error::Error;
use crate::metric::{Cache, Item, Metric};
use crate::porter::Porter;
use crate::tokenize::Tokenize;
use crate::vocabulary::{Text, Vocabulary};
use crate::wordnet::WordNet;

/// The weight of recall, and the exponent and greatest share of the penalty for fragments.
const ALPHA: f64 = 0.9;
const BETA: i32 = 3;
const GAMMA: f64 = 0.5;
/// The cache of synonyms is emptied beyond this many stems.
const CAPACITY: usize = 50_000;

/// The METEOR metric. Of several references it takes the best.
#[derive(Clone)]
pub struct Meteor {
    tokenize: Tokenize,
    wordnet: Option<Arc<WordNet>>,
    signature: String,
}

/// The texts, as the ids of one kind of term.
#[derive(Default)]
struct Terms {
    vocabulary: Vocabulary,
    texts: Vec<Text>,
}

#[derive(Default)]
struct Tokens {
    words: Terms,
    stems: Terms,
    /// For each stem of the summary, its synonyms among the item's stems.
    synonyms: Vec<Vec<u32>>,
    known_synonyms: HashMap<Box<str>, Vec<Box<str>>>,
}

impl Meteor {
    /// METEOR over these tokens. Without WordNet it matches words and stems only.
    pub fn new(tokenize: Tokenize, wordnet: Option<Arc<WordNet>>) -> Self {
        let version = wordnet.as_deref().map_or("none", WordNet::version);
        let signature = format!("tok:{}|stem:nltk-porter|wordnet:{version}", tokenize.name());
        Self { tokenize, wordnet, signature }
    }

    fn load(&self, item: &Item, tokens: &mut Tokens) {
        let Tokens { words, stems, synonyms, known_synonyms } = tokens;
        words.load(item, self.tokenize, str::to_lowercase);
        stems.load(item, self.tokenize, |word| Porter::Nltk.stem(&word.to_lowercase()));
        let Some(wordnet) = &self.wordnet else { return };
        if known_synonyms.len() > CAPACITY {
            known_synonyms.clear();
        }
        let types = stems.texts[0].tokens.iter().max().map_or(0, |id| id + 1);
        synonyms.clear();
        synonyms.extend((0..types).map(|id| {
            let known =
                known_synonyms.entry(stems.vocabulary.term(id).into()).or_insert_with_key(|stem| {
                    let mut lemmas = wordnet.synonyms(stem);
                    lemmas.sort_unstable();
                    lemmas.dedup();
                    lemmas.into_iter().filter(|lemma| !lemma.contains('_')).map(Box::from).collect()
                });
            known.iter().filter_map(|synonym| stems.vocabulary.find(synonym)).collect()
        }));
    }
}

impl Terms {
    fn load(&mut self, item: &Item, tokenize: Tokenize, normalize: impl Fn(&str) -> String) {
        self.vocabulary.restart();
        Text::recycle(&mut self.texts, 1 + item.references.len());
        for (source, text) in item.texts().zip(&mut self.texts) {
            tokenize.for_each(source, |token| {
                text.tokens.extend(self.vocabulary.id(token, |token| Some(normalize(token))));
            });
        }
    }
}

impl Metric for Meteor {
    fn measure(&self, item: &Item, cache: &mut Cache, out: &mut [f64]) -> Result<(), Error> {
        if item.summary.contains(char::is_alphanumeric) {
            let tokens = cache.load(&self.signature, |tokens| self.load(item, tokens));
            out[0] = (1..=item.references.len()).map(|text| tokens.score(text)).fold(0.0, f64::max);
        }
        Ok(())
    }

    fn signature(&self) -> String {
        self.signature.clone()
    }
}

impl Tokens {
    fn score(&self, reference: usize) -> f64 {
        let lengths = [0, reference].map(|text| self.words.texts[text].tokens.len());
        let mut alignment = Alignment {
            reference,
            partners: vec![None; lengths[0]],
            taken: vec![false; lengths[1]],
        };
        alignment.extend(&self.words, std::slice::from_ref);
        alignment.extend(&self.stems, std::slice::from_ref);
        alignment
            .extend(&self.stems, |&stem| self.synonyms.get(stem as usize).map_or(&[], |ids| ids));

        let partners = alignment.partners;
        let matches = partners.iter().flatten().count() as f64;
        if matches == 0.0 {
            return 0.0;
        }
        let joins = partners
            .array_windows()
            .filter(|pair| matches!(pair, [Some(a), Some(b)] if a + 1 == *b));
        let chunks = matches - joins.count() as f64;
        let [precision, recall] = lengths.map(|length| matches / length as f64);
        let mean = precision * recall / (ALPHA * precision + (1.0 - ALPHA) * recall);
        mean * (1.0 - GAMMA * (chunks / matches).powi(BETA))
    }
}

struct Alignment {
    reference: usize,
    /// The reference position of each of the summary's tokens, and whether each of those is taken.
    partners: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl Alignment {
    /// From the right, gives each free token the last free position of a term that it accepts.
    fn extend<'a>(&mut self, terms: &'a Terms, accepts: impl Fn(&'a u32) -> &'a [u32]) {
        let theirs = &terms.texts[self.reference].tokens;
        // Each term's last free position, and for each position the one before it of the same term.
        let (mut last, mut earlier) =
            (vec![None; terms.vocabulary.len()], vec![None; theirs.len()]);
        for (at, &term) in theirs.iter().enumerate().filter(|&(at, _)| !self.taken[at]) {
            earlier[at] = last[term as usize].replace(at);
        }
        let ours = self.partners.iter_mut().zip(&terms.texts[0].tokens).rev();
        for (partner, term) in ours.filter(|(partner, _)| partner.is_none()) {
            *partner = accepts(term).iter().filter_map(|&term| last[term as usize]).max();
            if let Some(at) = *partner {
                last[theirs[at] as usize] = earlier[at];
                self.taken[at] = true;
            }
        }
    }
}
