//! A sentence as plain words, in which patterns are found.

use std::ops::Range;

use super::pattern::{Pattern, Step, bit};
use crate::analysis::{Analysis, TermKey};
use crate::document::{BlockKind, Span};
use crate::language::{WordList, lists};

/// A sentence without its filler.
pub struct Utterance<'a> {
    pub analysis: &'a Analysis<'a>,
    pub sentence: usize,
    /// In lower case; `I'll` is `i` and `ll`.
    pub words: Vec<String>,
    pub keys: Vec<TermKey>,
    pub spans: Vec<Span>,
    /// Each word's bit, and those of them all.
    bits: Vec<u128>,
    all_bits: u128,
}

impl<'a> Utterance<'a> {
    /// `None` for a sentence that can be neither a task nor a decision.
    pub fn new(analysis: &'a Analysis<'a>, sentence: usize) -> Option<Self> {
        if analysis.counts().columns(sentence).len()
            < 1 + usize::from(analysis.kind(sentence) == BlockKind::Turn)
            || !analysis.keys(sentence).any(|key| lists::TASK_TRIGGERS.has_english(key))
                && !analysis.keys(sentence).take(1).any(|key| lists::TASK_VERBS.has_english(key))
        {
            return None;
        }
        let text = analysis.document(sentence).text();
        let terms =
            analysis.tokens(sentence).iter().map(|token| analysis.terms()[token.term.index()]);
        let meant = terms.zip(analysis.word_spans(sentence)).filter(|(term, _)| !term.filler);
        let (keys, spans): (Vec<_>, Vec<_>) = meant.map(|(term, span)| (term.key, span)).unzip();
        let words: Vec<_> = spans.iter().map(|span| text[*span].to_ascii_lowercase()).collect();
        let bits: Vec<_> = words.iter().map(|word| bit(word)).collect();
        let all_bits = bits.iter().fold(0, |all, bit| all | bit);
        Some(Self { analysis, sentence, words, keys, spans, bits, all_bits })
    }

    /// These words as they were written.
    pub fn source(&self, words: Range<usize>) -> &'a str {
        &self.analysis.document(self.sentence).text()
            [self.spans[words.start].start..self.spans[words.end - 1].end]
    }

    /// Whether the word at this place is one of these, which `|` separates.
    pub fn is(&self, at: usize, choices: &str) -> bool {
        self.has(at..at + 1, choices)
    }

    /// Whether the word at this place is in the list.
    pub fn is_in(&self, at: usize, list: WordList) -> bool {
        self.words.get(at).is_some_and(|word| list.english().has(word))
    }

    /// Whether any word in this range is one of these.
    pub fn has(&self, words: Range<usize>, choices: &str) -> bool {
        let words =
            self.words.get(words.start..words.end.min(self.words.len())).unwrap_or_default();
        let mut choices = choices.as_bytes().split(|&byte| byte == b'|');
        choices.any(|choice| words.iter().any(|word| word.as_bytes() == choice))
    }

    /// Where the pattern ends, if it starts here.
    pub fn matches(&self, mut at: usize, pattern: &Pattern) -> Option<usize> {
        for &Step { choices, bits, is_optional } in &pattern.steps {
            if self.bits.get(at).is_some_and(|bit| bit & bits != 0) && self.is(at, choices) {
                at += 1;
                at += self.words[at..]
                    .iter()
                    .take_while(|word| lists::PATTERN_ASIDES.english().has(word))
                    .count();
            } else if !is_optional {
                return None;
            }
        }
        Some(at)
    }

    /// Each place where the pattern stands.
    pub fn find<'b>(&'b self, pattern: &'b Pattern) -> impl Iterator<Item = Range<usize>> + 'b {
        let is_possible =
            pattern.steps.iter().all(|step| step.is_optional || step.bits & self.all_bits != 0);
        let places = 0..if is_possible { self.words.len() } else { 0 };
        let first = &pattern.steps[0];
        let places = places.filter(move |&at| first.is_optional || first.bits & self.bits[at] != 0);
        places.filter_map(move |at| Some(at..self.matches(at, pattern)?))
    }

    /// Whether what starts here is only supposed, wondered or denied.
    pub fn is_irrealis(&self, at: usize) -> bool {
        (at.saturating_sub(3)..at).any(|at| self.is_in(at, lists::IRREALIS))
    }

    pub fn is_question(&self) -> bool {
        self.analysis.text(self.sentence).ends_with('?')
    }

    /// How far through the input it stands, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.sentence as f64 / self.analysis.len() as f64
    }

    /// Who answers it with a yes, within the next few sentences.
    pub fn accepted_by(&self) -> Option<&'a str> {
        let (analysis, speaker) = (self.analysis, self.analysis.speaker(self.sentence));
        let mut next = self.sentence + 1..analysis.len().min(self.sentence + 4);
        let reply = next.find(|&i| analysis.speaker(i) != speaker)?;
        analysis
            .keys(reply)
            .take(2)
            .any(|key| lists::ASSENT.has_english(key))
            .then(|| analysis.speaker(reply))?
    }
}

/// Talk that runs on for long is full of loose `we'll`s, and settles things towards its end.
pub fn is_long_talk(analysis: &Analysis) -> bool {
    analysis.len() > 150 && analysis.is_spoken()
}
