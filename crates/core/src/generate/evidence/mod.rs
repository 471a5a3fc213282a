//! Finding a claim's evidence: the few source sentences that hold its words.
//!
//! Only the holders of a claim's rarest words are compared with it, so the time hardly grows with the
//! source. It needs no model, and it judges words and not meaning: see [`Mismatch`] for what it can catch.

mod checks;
mod units;

pub use checks::Mismatch;
use foldhash::{HashMap, HashSet};
use units::{Unit, closed_up, marked_numerals, units};

use crate::analysis::{Analysis, TermKey};
use crate::cues::needs_context;
use crate::sparse::Matrix;

/// How many holders of each word are looked at, and how many sentences are then read closely.
const HOLDERS: usize = 2000;
const CANDIDATES: usize = 32;
/// A claim may join this many sentences. With more, any words could be gathered from somewhere.
const JOINED: usize = 3;

/// A source, indexed for claims.
pub struct EvidenceIndex<'a> {
    analysis: &'a Analysis<'a>,
    /// For each term, the sentences that hold it.
    holders: Matrix,
    /// For each term, whether the source capitalizes it within sentences, and never does otherwise.
    is_proper: Vec<bool>,
}

/// What a source has for a claim.
#[derive(Debug, Clone, PartialEq)]
pub struct Support {
    /// The sentences that support it, the closest first; none if they share no word.
    pub sentences: Vec<usize>,
    /// The share of its content words that they hold.
    pub share: f64,
    /// What it says and they do not.
    pub mismatch: Option<Mismatch>,
}

/// A source sentence, read closely.
struct Candidate {
    sentence: usize,
    text: String,
    units: Vec<Unit>,
}

/// A word, or two in a row.
type Gram = (TermKey, Option<TermKey>);

fn grams(units: &[Unit]) -> impl Iterator<Item = Gram> {
    let words = units.iter().filter(|unit| unit.is_content()).map(|unit| (unit.key, None));
    words.chain(units.windows(2).map(|pair| (pair[0].key, Some(pair[1].key))))
}

impl<'a> EvidenceIndex<'a> {
    /// Indexes the source, in time linear in it.
    pub fn new(analysis: &'a Analysis<'a>) -> Self {
        let mut cases = vec![(false, false); analysis.term_count()];
        for token in (0..analysis.len()).flat_map(|i| analysis.tokens(i).iter().skip(1)) {
            let (upper, lower) = &mut cases[token.term.index()];
            *(if token.capitalized { upper } else { lower }) = true;
        }
        let is_proper = cases.into_iter().map(|(upper, lower)| upper && !lower).collect();
        Self { analysis, holders: analysis.counts().transpose(), is_proper }
    }

    /// A sentence with its speaker, who is part of what it says.
    fn line(&self, sentence: usize) -> String {
        let text = self.analysis.line(sentence);
        match self.analysis.speaker(sentence) {
            Some(speaker) => format!("{speaker}: {text}"),
            None => text,
        }
    }

    /// A sentence as it bears on a claim with these numerals.
    fn candidate(&self, sentence: usize, numerals: &[&str]) -> Candidate {
        let (analysis, mut text) = (self.analysis, closed_up(self.line(sentence), numerals));
        // A decimal point with a space after it was taken for the end of a sentence.
        for (whole, fraction) in numerals.iter().filter_map(|numeral| numeral.split_once('.')) {
            let is_cut_before = |next: usize| {
                let digits = |c: char| c.is_ascii_digit() || c == ',';
                let before = analysis.text(next - 1).strip_suffix('.').map(str::trim_end);
                let before = before.and_then(|before| before.rsplit(|c| !digits(c)).next());
                let after = analysis.text(next).strip_prefix(fraction);
                before == Some(whole)
                    && after.is_some_and(|rest| !rest.starts_with(char::is_numeric))
            };
            if sentence + 1 < analysis.len() && is_cut_before(sentence + 1) {
                text = format!("{}.{fraction}", text.trim_end_matches(['.', ' ']));
            }
            if sentence > 0 && is_cut_before(sentence) && text.starts_with(fraction) {
                text = format!("{whole}.{text}");
            }
        }
        Candidate { sentence, units: units(&text, analysis.language()), text }
    }

    fn holders(&self, key: TermKey) -> impl Iterator<Item = usize> + '_ {
        self.analysis.find(key).into_iter().flat_map(|term| self.holders.columns(term.index()))
    }

    /// The sentences that share the most rare words with the claim, or else those that share any word.
    fn candidates(&self, claim: &str) -> Vec<Candidate> {
        let (language, mut keys) = (self.analysis.language(), Vec::new());
        crate::words::for_each_word(claim, |word| keys.push(TermKey::of(&claim[word], language)));
        keys.sort_unstable();
        keys.dedup();
        let mut scores = HashMap::<usize, f64>::default();
        for term in keys.iter().filter_map(|&key| self.analysis.find(key)) {
            let holders = self.holders.columns(term.index());
            let rarity = (1.0 + self.analysis.len() as f64 / holders.len() as f64).ln();
            holders
                .take(HOLDERS)
                .for_each(|sentence| *scores.entry(sentence).or_default() += rarity);
        }
        let mut ranked: Vec<_> = scores.into_iter().collect();
        if ranked.is_empty() {
            let shares =
                |&i: &usize| self.analysis.keys(i).all(|key| keys.binary_search(&key).is_ok());
            ranked.extend((0..self.analysis.len().min(HOLDERS)).filter(shares).map(|i| (i, 0.0)));
        }
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        let numerals = marked_numerals(claim, &units(claim, language));
        let closest = ranked.iter().take(CANDIDATES);
        closest.map(|&(sentence, _)| self.candidate(sentence, &numerals)).collect()
    }

    /// The evidence for one sentence.
    pub fn find(&self, claim: &str) -> Support {
        let mut others = self.candidates(claim);
        let known = others.iter().flat_map(|other| marked_numerals(&other.text, &other.units));
        let claim = &closed_up(claim.into(), &known.collect::<Vec<_>>());
        let units = units(claim, self.analysis.language());
        let mut open: HashSet<Gram> = grams(&units).collect();
        let mut evidence = Vec::<Candidate>::new();
        while evidence.len() < JOINED {
            let gain = |candidate: &Candidate| {
                let found: HashSet<_> =
                    grams(&candidate.units).filter(|gram| open.contains(gram)).collect();
                let words = found.iter().filter(|(_, second)| second.is_none()).count();
                (words + found.len(), words)
            };
            let gains =
                others.iter().map(gain).enumerate().rev().max_by_key(|&(_, (gain, _))| gain);
            // After the first, one shared word may be chance.
            let counts = |&(_, (gain, words)): &(usize, (usize, usize))| {
                if evidence.is_empty() { gain > 0 } else { words > 1 || words > 0 && gain > 3 }
            };
            let Some((best, _)) = gains.filter(counts) else { break };
            evidence.push(others.remove(best));
            grams(&evidence[evidence.len() - 1].units).for_each(|gram| _ = open.remove(&gram));
        }
        let mismatch = checks::check(self, claim, &units, &mut evidence, &others);
        let held: HashSet<_> =
            evidence.iter().flat_map(|candidate| &candidate.units).map(|unit| unit.key).collect();
        let has_content = units.iter().any(Unit::is_content);
        let counted = units.iter().filter(|unit| unit.is_content() || !has_content);
        let found = counted.clone().filter(|unit| held.contains(&unit.key)).count();
        Support {
            sentences: evidence.iter().map(|candidate| candidate.sentence).collect(),
            share: found as f64 / counted.count().max(1) as f64,
            mismatch,
        }
    }

    /// These sentences as a text that reads alone: in source order, each with its speaker, and with the
    /// sentence before it if it refers back to that.
    pub fn premise(&self, sentences: &[usize]) -> String {
        let context = sentences.iter().filter(|&&i| needs_context(self.analysis, i)).map(|i| i - 1);
        let all = std::collections::BTreeSet::from_iter(context.chain(sentences.iter().copied()));
        all.into_iter().map(|sentence| self.line(sentence)).collect::<Vec<_>>().join(" ")
    }
}
