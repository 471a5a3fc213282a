//! Words whose dot need not end a sentence.

use std::borrow::Cow;

use crate::language::{Language, lists};

/// Where an abbreviation stands in a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Abbreviation {
    /// Before the word that it belongs to, as `Dr.` does, so never last.
    Leading,
    /// Before a number, as `No.` does; elsewhere it is an ordinary word.
    BeforeNumber,
    /// In a citation, as `Civ.` does: before a number or another of its kind.
    InCitation,
    /// Anywhere, as `etc.` does: the next word decides.
    Trailing,
}
use Abbreviation::{BeforeNumber, InCitation, Leading, Trailing};

/// Languages that write an ordinal as a number and a dot.
const DOTTED_ORDINALS: [&str; 14] =
    ["de", "da", "no", "fi", "et", "cs", "sk", "sl", "hr", "sr", "hu", "lv", "tr", "eu"];

fn listed(word: &str, language: Language) -> Option<Abbreviation> {
    let kinds = [
        (lists::LEADING_ABBREVIATIONS, Leading),
        (lists::ABBREVIATIONS, Trailing),
        (lists::NUMBER_ABBREVIATIONS, BeforeNumber),
        (lists::CITATION_ABBREVIATIONS, InCitation),
    ];
    kinds.into_iter().find_map(|(list, kind)| language.words(list).has(word).then_some(kind))
}

/// Whether a text goes on as a citation does: with a number, a section sign, an initial or an abbreviation.
pub fn continues_citation(next: &str, language: Language) -> bool {
    let piece =
        next.split_whitespace().next().unwrap_or_default().trim_end_matches([',', ';', ')']);
    let is_abbreviation = |word: &str| {
        word.chars().count() == 1
            || listed(&word.to_lowercase(), language)
                .is_some_and(|kind| kind != Leading || word == "Rev")
    };
    piece.starts_with(|c: char| c.is_numeric() || c == '§' || c == '¶')
        || piece.strip_suffix('.').is_some_and(is_abbreviation)
}

/// What kind of abbreviation the word before a dot is, if any.
pub fn classify(word: &str, language: Language, cased: bool) -> Option<Abbreviation> {
    // The part after a hyphen or slash counts: `ex-Gov.`, `and/or etc.`
    let word =
        word.rsplit(['-', '/', '—', '(']).next().filter(|part| part.len() > 1).unwrap_or(word);
    if word.len() > 12 {
        return None;
    }
    let is_lower = word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    let lower = if is_lower { Cow::Borrowed(word) } else { word.to_lowercase().into() };
    let code = language.code();
    if let Some(kind) = listed(&lower, language).filter(|&kind| kind != InCitation || !is_lower) {
        // `REP` is an acronym, not a title.
        let acronym =
            cased && kind == Leading && word.len() > 2 && !word.contains(char::is_lowercase);
        return Some(if acronym || word == "V" { Trailing } else { kind });
    }
    let short = |part: &str| {
        (1..=2).contains(&part.chars().count())
            && part.chars().all(|c| c.is_alphabetic() && !crate::words::is_unspaced(c))
    };
    let initials = word.split('.').all(short) && (word.contains('.') || word.chars().count() == 1);
    let ordinal = word.len() <= 3 && word.parse::<u16>().is_ok()
        || word.len() <= 4 && !word.is_empty() && word.bytes().all(|byte| b"IVX".contains(&byte));
    let hangul = word.starts_with(|c| ('가'..='힣').contains(&c));
    (initials && !hangul || ordinal && DOTTED_ORDINALS.contains(&code)).then_some(Trailing)
}
