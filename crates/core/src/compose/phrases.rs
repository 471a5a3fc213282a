//! The things that a text names: runs of up to four content words, found without a tagger.
//!
//! In English a phrase must end in a word that the text uses as a noun, which its neighbours betray.

use std::ops::Range;

use crate::language::{WordList, lists};
use foldhash::HashMap;

use crate::analysis::{Analysis, TermId};
use crate::language::Language;

const LONGEST: usize = 4;

/// A phrase, in any of its forms.
pub struct Phrase {
    pub terms: Vec<TermId>,
    /// Each sentence that has it, and its place among that sentence's tokens.
    pub mentions: Vec<(usize, Range<usize>)>,
    /// How many mentions are a whole run, and no part of a longer one.
    pub whole: usize,
}

impl Phrase {
    /// Whether the other phrase is a part of this one.
    pub fn contains(&self, other: &Self) -> bool {
        self.terms.windows(other.terms.len()).any(|part| part == other.terms)
    }

    /// The mention in its commonest spelling, with its span in its document.
    pub fn usual(&self, analysis: &Analysis) -> (usize, crate::Span) {
        let located = self.mentions.iter().take(30).map(|(sentence, words)| {
            let spans = analysis.word_spans(*sentence);
            (
                *sentence,
                crate::Span { start: spans[words.start].start, end: spans[words.end - 1].end },
            )
        });
        let located: Vec<_> = located.collect();
        let text =
            |(sentence, span): &(usize, crate::Span)| &analysis.document(*sentence).text()[*span];
        let votes = |one: &&(usize, crate::Span)| {
            let same = located.iter().filter(|other| text(other) == text(one)).count();
            (same, text(one).starts_with(char::is_lowercase))
        };
        located.iter().rev().max_by_key(votes).cloned().unwrap_or_default()
    }
}

/// For each term, whether it may stand in a phrase, and whether it may end one.
fn roles(analysis: &Analysis) -> (Vec<bool>, Vec<bool>) {
    let english = analysis.language() == Language::ENGLISH;
    let fit = |(index, term): (usize, &crate::analysis::Term)| {
        let form = analysis.form(index);
        let vague = english
            && (lists::VAGUE_WORDS.has_english(term.key) || form.ends_with("ly") && form.len() > 6);
        !term.stop && !term.numeric && !vague && form.len() > 1
    };
    let members: Vec<_> = analysis.terms().iter().enumerate().map(fit).collect();
    if !english {
        return (members.clone(), members);
    }
    let mut evidence = vec![0; members.len()];
    for i in 0..analysis.len() {
        let (tokens, keys) = (analysis.tokens(i), analysis.keys(i).collect::<Vec<_>>());
        let mut opened = false;
        for (at, token) in tokens.iter().enumerate() {
            let after = |list: WordList| !token.after_pause && list.has_english(keys[at - 1]);
            let next = tokens.get(at + 1).filter(|next| !next.after_pause);
            opened = after(lists::BEFORE_NOUN)
                || opened && !token.after_pause && !analysis.is_stop(tokens[at - 1].term);
            let noun = opened
                || next.is_some() && lists::AFTER_NOUN.has_english(keys[at + 1])
                || token.capitalized && !token.after_pause;
            let verb = after(lists::BEFORE_VERB)
                || next.is_some() && lists::AFTER_VERB.has_english(keys[at + 1]);
            evidence[token.term.index()] += i32::from(noun) - i32::from(verb);
        }
    }
    let heads =
        members.iter().zip(evidence).map(|(&member, evidence)| member && evidence > 0).collect();
    (members, heads)
}

/// The input's phrases, in order of appearance. Words that fail `wanted` part them.
pub fn find(analysis: &Analysis, wanted: impl Fn(TermId) -> bool) -> Vec<Phrase> {
    let (members, heads) = roles(analysis);
    let english = analysis.language() == Language::ENGLISH;
    let (mut phrases, mut numbers) = (Vec::new(), HashMap::<Vec<TermId>, usize>::default());
    for i in 0..analysis.len() {
        let (tokens, spans) = (analysis.tokens(i), analysis.word_spans(i));
        let terms: Vec<_> = tokens.iter().map(|token| token.term).collect();
        let member = |at: usize| members[terms[at].index()] && wanted(terms[at]);
        let joins = |at: usize| {
            at > 0 && at < terms.len() && !tokens[at].after_pause && member(at - 1) && member(at)
        };
        let text = analysis.document(i).text();
        let hyphened = |at: usize| {
            at > 0 && at < terms.len() && &text[spans[at - 1].end..spans[at].start] == "-"
        };
        let participle = |at: usize| {
            english && text[spans[at]].ends_with("ed") && !text[spans[at]].ends_with("eed")
        };
        for end in (1..=terms.len()).filter(|&end| member(end - 1) && heads[terms[end - 1].index()])
        {
            let starts = (end.saturating_sub(LONGEST)..end)
                .rev()
                .take_while(|&start| start + 1 == end || joins(start + 1));
            for start in
                starts.filter(|&start| !hyphened(start) && !hyphened(end) && !participle(end - 1))
            {
                let number = numbers.get(&terms[start..end]).copied().unwrap_or_else(|| {
                    numbers.insert(terms[start..end].to_vec(), phrases.len());
                    phrases.push(Phrase {
                        terms: terms[start..end].to_vec(),
                        mentions: Vec::new(),
                        whole: 0,
                    });
                    phrases.len() - 1
                });
                phrases[number].mentions.push((i, start..end));
                phrases[number].whole += usize::from(!joins(start) && !joins(end));
            }
        }
    }
    phrases
}
