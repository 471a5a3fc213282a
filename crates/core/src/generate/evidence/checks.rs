//! The faults that matter most in a summary, and that words alone can show: a wrong name, number or
//! negation.

use super::units::{Kind, Unit, marked_numerals, numeral};
use super::{Candidate, EvidenceIndex};
use crate::analysis::TermKey;
use crate::corpus::Counts;
use crate::language::Language;
use crate::language::lists;

/// What a claim has and its evidence lacks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Mismatch {
    /// A name that the evidence does not have, or where it has another.
    Name(String),
    /// A number, likewise.
    Number(String),
    /// It denies what the evidence does not.
    Negation,
    /// It affirms what the evidence denies.
    Affirmation,
}

impl std::fmt::Display for Mismatch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Name(name) => write!(f, "its evidence does not bear out the name \"{name}\""),
            Self::Number(number) => {
                write!(f, "its evidence does not bear out the number \"{number}\"")
            }
            Self::Negation => f.write_str("it has a negation that its evidence lacks"),
            Self::Affirmation => f.write_str("it drops a negation of its evidence"),
        }
    }
}

/// The first fault of a claim. A sentence that only says who or how many is added to the evidence.
pub(super) fn check(
    index: &EvidenceIndex,
    text: &str,
    claim: &[Unit],
    evidence: &mut Vec<Candidate>,
    others: &[Candidate],
) -> Option<Mismatch> {
    let (mut mismatch, joined) = (negation(claim, evidence), evidence.len());
    for (at, unit) in claim.iter().enumerate().rev() {
        let is_number = unit.kind == Kind::Number;
        if !is_number && !index.is_name(claim, at) {
            continue;
        }
        let mut is_borne = !is_displaced(index, claim, at, &evidence[..joined], others);
        if is_borne && !evidence.iter().any(|candidate| candidate.has(unit)) {
            // A name, or an age between commas, may be given anywhere. A count must have the same thing beside it.
            let is_apart = unit.after_pause && next(claim, at).is_none();
            let holder = match is_number && !is_apart {
                true => others
                    .iter()
                    .find(|other| shares_neighbour(claim, at, &other.units))
                    .map(|other| other.sentence),
                false => index.nearest_holder(unit.key, evidence),
            };
            evidence.extend(
                holder.map(|sentence| index.candidate(sentence, &marked_numerals(text, claim))),
            );
            is_borne = holder.is_some() || !is_number && index.is_in_frame(unit.key, evidence);
        }
        if !is_borne {
            let written = text[unit.span].to_owned();
            mismatch =
                Some(if is_number { Mismatch::Number(written) } else { Mismatch::Name(written) });
        }
    }
    mismatch
}

impl Candidate {
    /// A numeral may also be one end of a range, as `2019` is of `2019-20`.
    fn has(&self, wanted: &Unit) -> bool {
        let ends = |unit: &Unit| {
            self.text[unit.span].split(['-', '–', '/']).any(|end| numeral(end) == wanted.key)
        };
        self.units
            .iter()
            .any(|unit| unit.key == wanted.key || unit.kind == Kind::Number && ends(unit))
    }
}

impl EvidenceIndex<'_> {
    fn is_name(&self, units: &[Unit], at: usize) -> bool {
        let (unit, term) = (&units[at], self.analysis.find(units[at].key));
        let is_rare = || {
            self.analysis.language() == Language::ENGLISH
                && Counts::english().surprise(unit.key) >= 1.0
        };
        let is_called = || match term {
            Some(term) => {
                self.is_proper[term.index()]
                    || is_rare() && self.analysis.form(term.index()).starts_with(char::is_uppercase)
            }
            None => unit.capitalized && is_rare(),
        };
        unit.kind == Kind::Word
            && unit.span.iter().len() > 1
            && (unit.capitalized && !unit.opens || is_called())
    }

    fn nearest_holder(&self, key: TermKey, evidence: &[Candidate]) -> Option<usize> {
        let near = evidence.first()?.sentence;
        let document = |sentence: usize| self.analysis.sentences()[sentence].document;
        self.holders(key).min_by_key(|&holder| {
            (document(holder) != document(near), holder > near, holder.abs_diff(near))
        })
    }

    /// Whether the name stands in what was set aside before the evidence, as a title's or a dateline's does.
    fn is_in_frame(&self, key: TermKey, evidence: &[Candidate]) -> bool {
        let Some(first) = evidence.first() else { return false };
        let (document, sentence) =
            (self.analysis.document(first.sentence), &self.analysis.sentences()[first.sentence]);
        let before =
            document.blocks()[..sentence.block].iter().filter(|block| !block.kind.is_content());
        let texts = before
            .clone()
            .take(4)
            .chain(before.rev().take(4))
            .map(|block| &document.text()[block.span]);
        let has = |text: &str| {
            super::units(&text[..text.floor_char_boundary(400)], self.analysis.language())
                .iter()
                .any(|unit| unit.key == key)
        };
        texts.chain(document.title()).any(has)
    }
}

/// The unit after this one, if nothing parts them.
fn next(units: &[Unit], at: usize) -> Option<&Unit> {
    units.get(at + 1).filter(|next| !next.after_pause)
}

/// Whether these units have the claim's with the same content word before or after it.
fn shares_neighbour(claim: &[Unit], at: usize, units: &[Unit]) -> bool {
    let pairs = claim[at.saturating_sub(1)..claim.len().min(at + 2)].windows(2);
    let mut pairs = pairs.filter(|pair| pair.iter().all(Unit::is_content));
    pairs.any(|pair| {
        units.windows(2).any(|other| other[0].key == pair[0].key && other[1].key == pair[1].key)
    })
}

/// Whether the evidence has another name or number in this one's place: before the same word, which this
/// one never precedes.
fn is_displaced(
    index: &EvidenceIndex,
    claim: &[Unit],
    at: usize,
    evidence: &[Candidate],
    others: &[Candidate],
) -> bool {
    let (key, is_number) = (claim[at].key, claim[at].kind == Kind::Number);
    // Within a longer name there is no such place.
    let after = next(claim, at).filter(|after| after.is_content() && !index.is_name(claim, at + 1));
    let Some(after) = after else { return false };
    let has_pair = |candidate: &Candidate, a, b| {
        candidate.units.windows(2).any(|pair| (pair[0].key, pair[1].key) == (a, b))
    };
    // Two that the source ever puts side by side are parts of one name.
    let is_part = |other| {
        evidence
            .iter()
            .chain(others)
            .any(|candidate| has_pair(candidate, key, other) || has_pair(candidate, other, key))
    };
    let has_rival = |Candidate { units, .. }: &Candidate| {
        let is_rival = |place: usize| match is_number {
            true => units[place].kind == Kind::Number,
            // In `Democrats close to Clinton expect`, the earlier name is still the subject.
            false => {
                index.is_name(units, place) && units[..place].iter().all(|unit| unit.key != key)
            }
        };
        let mut places = (0..units.len())
            .filter(|&place| next(units, place).is_some_and(|next| next.key == after.key));
        places.any(|place| is_rival(place) && !is_part(units[place].key))
    };
    !evidence.iter().any(|candidate| has_pair(candidate, key, after.key))
        && evidence.iter().any(has_rival)
}

/// Each content word, with whether a negation stands shortly before it.
fn stances(units: &[Unit]) -> impl Iterator<Item = (TermKey, bool)> {
    let content = units.iter().enumerate().filter(|(_, unit)| unit.is_content());
    content.map(|(at, unit)| {
        let phrase = units[..=at].iter().rposition(|unit| unit.after_pause).unwrap_or(0);
        let mut before = units[phrase..at].iter().rev().take_while(|unit| !unit.is_content());
        (unit.key, before.any(|unit| unit.kind == Kind::Negation))
    })
}

fn negation(claim: &[Unit], evidence: &[Candidate]) -> Option<Mismatch> {
    let denies = |units: &[Unit]| {
        units.iter().any(|unit| unit.kind == Kind::Negation || lists::DENIALS.has_english(unit.key))
    };
    let holds = |candidate: &Candidate, key| candidate.units.iter().any(|unit| unit.key == key);
    let is_negated = claim.iter().any(|unit| unit.kind == Kind::Negation);
    // A negation is supported by one in a sentence that has the word it bears on, if any has that word.
    let is_unfounded = |(key, denied): (TermKey, bool)| {
        let mut holders = evidence.iter().filter(|candidate| holds(candidate, key)).peekable();
        denied && holders.peek().is_some() && !holders.any(|candidate| denies(&candidate.units))
    };
    if is_negated
        && (!evidence.iter().any(|candidate| denies(&candidate.units))
            || stances(claim).any(is_unfounded))
    {
        return Some(Mismatch::Negation);
    }
    let is_only_denied = |(key, _): (TermKey, bool)| {
        let uses = evidence
            .iter()
            .flat_map(|candidate| stances(&candidate.units))
            .filter(|used| used.0 == key);
        uses.map(|(_, denied)| denied).reduce(|a, b| a && b) == Some(true)
    };
    (!denies(claim) && stances(claim).any(is_only_denied)).then_some(Mismatch::Affirmation)
}
