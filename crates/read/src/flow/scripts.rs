//! Raised and lowered text. As plain digits, the exponent of 10⁶ or a footnote marker would change a number.

use super::look::Shift;
use gistmill_core::language::lists;

const PLAIN: &str = "0123456789+-−–=(), ";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾, ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎, ";
/// A longer script is small print, and no index or exponent.
const LONGEST: usize = 24;

/// A script as it is written after this text: in Unicode's own forms if there are any, as `^2.5` or `_max`
/// if it would run into its base, and otherwise as it is, like the `st` of `1st`.
pub fn spell(before: &str, script: &str, shift: Shift) -> String {
    let mut base = before.chars().rev();
    let (last, second) = (base.next().unwrap_or(' '), base.next().unwrap_or(' '));
    let after_word = last.is_alphabetic() && second.is_alphabetic();
    let is_ending = shift == Shift::Raised
        && script.chars().all(char::is_alphabetic)
        && (after_word || lists::RAISED_ENDINGS.is_in_any_language(script));
    let runs_in = (last.is_alphanumeric() || last == ')')
        && script.starts_with(|c: char| c.is_alphanumeric() || "+-−–.(".contains(c))
        && script.chars().count() <= LONGEST;
    match in_unicode(script, shift) {
        Some(forms) => forms,
        None if runs_in && !is_ending => marked(script, shift),
        None => script.into(),
    }
}

/// A script of an equation, which always belongs to its base.
pub fn attached(script: &str, shift: Shift) -> String {
    match script {
        "′" | "″" | "'" | "°" | "*" | "∗" | "†" => script.into(),
        "∘" => "°".into(),
        _ => in_unicode(script, shift).unwrap_or_else(|| marked(script, shift)),
    }
}

/// A term in brackets, unless it is one number or one name.
pub fn grouped(term: &str) -> String {
    let is_one = |test: fn(char) -> bool| term.trim_start_matches(['-', '−']).chars().all(test);
    let is_bracketed = term.strip_circumfix('(', ')').is_some_and(|inner| !inner.contains(')'));
    if is_one(|c| c.is_numeric() || c == '.' || c == ',')
        || is_one(|c| c.is_alphanumeric() && !c.is_ascii_digit())
        || is_bracketed
    {
        term.into()
    } else {
        format!("({term})")
    }
}

fn marked(script: &str, shift: Shift) -> String {
    format!("{}{}", if shift == Shift::Raised { '^' } else { '_' }, grouped(script))
}

fn in_unicode(script: &str, shift: Shift) -> Option<String> {
    let forms = if shift == Shift::Raised { RAISED } else { LOWERED };
    let form = |c| match c {
        'n' if shift == Shift::Raised => Some('ⁿ'),
        _ => PLAIN.chars().zip(forms.chars()).find(|pair| pair.0 == c).map(|pair| pair.1),
    };
    script.chars().map(form).collect()
}
