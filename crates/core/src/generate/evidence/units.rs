//! A sentence as the units that can be checked: words, whole numerals and negations.

use crate::analysis::{TermKey, normalize};
use crate::document::Span;
use crate::language::Language;
use crate::language::lists;
use crate::words::for_each_word;

/// What may stand within a numeral.
const MARKS: [char; 6] = ['.', ',', ':', '-', '–', '/'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Stop,
    Word,
    Number,
    Negation,
}

#[derive(Debug, Clone)]
pub struct Unit {
    pub key: TermKey,
    pub kind: Kind,
    pub span: Span,
    /// Whether it opens the sentence, a quotation or what follows a colon, where a capital says nothing.
    pub opens: bool,
    /// Whether punctuation stands before it.
    pub after_pause: bool,
    pub capitalized: bool,
}

impl Unit {
    pub fn is_content(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Number)
    }
}

fn place(list: &[&str], word: &str) -> Option<usize> {
    list.iter().position(|listed| *listed == word)
}

/// The key of a numeral, which is the same for `1,200` and `1200`, and for `3-1` and `3–1`.
pub fn numeral(text: &str) -> TermKey {
    let plain = text.chars().filter(|c| *c != ',' && !c.is_whitespace());
    TermKey::of_stem(&plain.map(|c| if c == '–' { '-' } else { c }).collect::<String>(), false)
}

pub fn units(text: &str, language: Language) -> Vec<Unit> {
    let mut units = Vec::<Unit>::new();
    for_each_word(text, |span| {
        let (word, gap) =
            (&text[span], &text[units.last().map_or(0, |last| last.span.end)..span.start]);
        let is_numeral = word.starts_with(char::is_numeric);
        if let Some(last) = units.last_mut()
            && is_numeral
            && text[..last.span.end].ends_with(char::is_numeric)
            && (gap.strip_prefix(MARKS) == Some("") || [" - ", " – "].contains(&gap))
        {
            last.span.end = span.end;
            (last.key, last.kind) = (numeral(&text[last.span]), Kind::Number);
            return;
        }
        let (lower, (stem, stop)) = (language.fold(word), normalize(word, language));
        let count = place(language.words(lists::NUMBERS_FROM_TWO), &lower)
            .map(|at| at + 2)
            .or(place(language.words(lists::TENS_FROM_THIRTY), &lower).map(|at| 10 * at + 30));
        let is_initial = lower == "t" && !["'", "’"].contains(&gap);
        let is_acronym = word.len() > 1
            && word.chars().all(char::is_uppercase)
            && text.contains(char::is_lowercase);
        let (key, kind) = match count {
            Some(count) => (numeral(&count.to_string()), Kind::Number),
            None if is_numeral => (numeral(&lower), Kind::Number),
            None if place(language.words(lists::MAGNITUDES), &lower).is_some() => {
                (numeral(&lower), Kind::Number)
            }
            None if !is_initial && language.words(lists::NEGATIONS).has(&lower) => {
                (numeral("not"), Kind::Negation)
            }
            None => (
                TermKey::of_stem(&stem, stop),
                if stop && !is_acronym { Kind::Stop } else { Kind::Word },
            ),
        };
        // `not only` and `no less` deny nothing.
        if let Some(last) = units.last_mut().filter(|last| last.kind == Kind::Negation)
            && language.words(lists::AFTER_FALSE_NEGATION).has(&lower)
        {
            last.kind = Kind::Stop;
        }
        units.push(Unit {
            key,
            kind,
            span,
            opens: units.is_empty() || gap.contains(['"', '“', '„', '«', ':', '`', '‘', '!', '?']),
            after_pause: !gap.chars().all(|c| c.is_whitespace() || "-'’$£€%".contains(c)),
            capitalized: word.starts_with(char::is_uppercase),
        });
    });
    units
}

/// The numerals of a text that have a mark within, such as `3,800` and `28-24`.
pub fn marked_numerals<'a>(text: &'a str, units: &[Unit]) -> Vec<&'a str> {
    let numerals = units.iter().filter(|unit| unit.kind == Kind::Number);
    numerals.map(|unit| &text[unit.span]).filter(|numeral| numeral.contains(MARKS)).collect()
}

/// The text with these numerals closed up where it spaces them out, as a corpus that was tokenized has
/// `3, 800`. Without them to go by, that could as well be two numbers.
pub fn closed_up(mut text: String, numerals: &[&str]) -> String {
    for numeral in numerals {
        for (before, after) in [("", " "), (" ", " ")] {
            let spaced = |c: char| match MARKS.contains(&c) {
                true => format!("{before}{c}{after}"),
                false => c.into(),
            };
            text = text.replace(&numeral.chars().map(spaced).collect::<String>(), numeral);
        }
    }
    text
}
