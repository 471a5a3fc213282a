//! The numbers of sections and clauses: `7.2`, `(b)`, `Article IV`.

use crate::language::lists;
use crate::numerals::from_roman;

/// How a series of clauses is numbered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// After this word of the list `clause-words`, as in `Article IV`.
    Named(usize),
    /// After a word such as `Schedule`, which opens a new part of the whole.
    Attachment,
    /// `7` or `7.2`.
    Decimal,
    /// `A.` or `iv.`
    Dotted(Numeral),
    /// `(1)`, `(b)` or `iv)`.
    Bracketed(Numeral),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Numeral {
    Digits,
    Letter { upper: bool },
    Roman { upper: bool },
}

/// One way to read a label.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Number {
    pub style: Style,
    /// The 7 of `7.2`.
    pub prefix: Vec<u32>,
    pub value: u32,
}

impl Number {
    /// Whether the other's number starts with this one, as `7.2` does with `7` and with `Article VII`.
    pub fn contains(&self, other: &Self) -> bool {
        let (own, rest) = other.prefix.split_at(self.prefix.len().min(other.prefix.len()));
        !matches!(self.style, Style::Bracketed(_))
            && own == self.prefix
            && rest.first() == Some(&self.value)
    }

    /// How many places after the other it comes, if they are of one series.
    pub fn steps_from(&self, other: &Self) -> Option<u32> {
        self.value
            .checked_sub(other.value)
            .filter(|_| self.style == other.style && self.prefix == other.prefix)
    }
}

/// The label that opens a text.
pub struct Label {
    /// Its length in bytes.
    pub length: usize,
    /// `(i)` is the ninth letter or the first Roman numeral, and only its neighbours tell.
    pub readings: Vec<Number>,
}

/// What a numeral without its punctuation may be.
fn numerals(text: &str) -> Vec<(Numeral, u32)> {
    let upper = text.starts_with(char::is_uppercase);
    let letter = match text.to_ascii_lowercase().as_bytes() {
        [letter @ b'a'..=b'z'] => Some((Numeral::Letter { upper }, u32::from(letter - b'a') + 1)),
        _ => None,
    };
    let is_one_case = text.chars().all(|c| c.is_uppercase() == upper);
    let roman = from_roman(&text.to_ascii_lowercase())
        .filter(|_| is_one_case)
        .map(|value| (Numeral::Roman { upper }, value as u32));
    digits(text)
        .map(|value| (Numeral::Digits, value))
        .into_iter()
        .chain(roman)
        .chain(letter)
        .collect()
}

/// A longer number is a year or an amount.
fn digits(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| text.len() <= 3 && text.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The style that the text's first word gives, and what follows that word.
fn keyword(text: &str) -> Option<(Style, &str)> {
    let (word, rest) = text
        .split_at(text.char_indices().take(16).find(|&(_, c)| !c.is_alphabetic() && c != '§')?.0);
    let rest = rest.trim_prefix('.').trim_start();
    // Most blocks open with two ordinary words, and are spared the look-up.
    if word.is_empty() || rest.chars().take(2).any(char::is_lowercase) {
        return None;
    }
    let word = word.to_lowercase();
    let named = lists::CLAUSE_WORDS
        .in_any_language()
        .iter()
        .position(|listed| *listed == word)
        .map(Style::Named);
    Some((
        named.or(lists::ATTACHMENT_WORDS
            .in_any_language()
            .has(&word)
            .then_some(Style::Attachment))?,
        rest,
    ))
}

/// `第3条` and `第三章`. Their order is taken on trust.
fn ideographic(text: &str) -> Option<Label> {
    let mut rest = text.char_indices().skip(1).take(8);
    let (at, unit) =
        rest.find(|&(_, c)| !c.is_numeric() && !"〇零一二三四五六七八九十百".contains(c))?;
    let number = Number { style: Style::Named(unit as usize), prefix: Vec::new(), value: 1 };
    (at > '第'.len_utf8() && "条條章節节編编".contains(unit))
        .then(|| Label { length: at + unit.len_utf8(), readings: vec![number] })
}

impl Label {
    /// A heading's number needs no punctuation.
    pub fn parse(text: &str, is_heading: bool) -> Option<Self> {
        if text.starts_with('第') {
            return ideographic(text);
        }
        let (named, rest) = keyword(text).map_or((None, text), |(style, rest)| (Some(style), rest));
        let token = rest[..rest.floor_char_boundary(20)].split(char::is_whitespace).next()?;
        let (bare, after) = (token.trim_end_matches(['.', ':']), rest[token.len()..].trim_start());
        let bracketed = bare.strip_suffix(')').map(|inner| inner.trim_prefix('('));
        let is_marked = bare != token || named.is_some();
        // `2.5 million` and `Section 5 of the Act` open sentences.
        if bracketed.is_none()
            && (after.starts_with(char::is_lowercase) && !token.ends_with('.')
                || !is_marked && !bare.starts_with(char::is_numeric))
        {
            return None;
        }
        let readings: Vec<_> = if let Some((prefix, last)) = bare.rsplit_once('.') {
            let prefix = prefix.split('.').map(digits).collect::<Option<_>>()?;
            vec![Number { style: Style::Decimal, prefix, value: digits(last)? }]
        } else {
            let style = |numeral| match (named, bracketed) {
                (Some(style), _) => Some(style),
                (_, Some(_)) => Some(Style::Bracketed(numeral)),
                _ if numeral == Numeral::Digits => {
                    (is_marked || is_heading).then_some(Style::Decimal)
                }
                _ => Some(Style::Dotted(numeral)),
            };
            let number = |(numeral, value)| {
                Some(Number { style: style(numeral)?, prefix: Vec::new(), value })
            };
            numerals(bracketed.unwrap_or(bare)).into_iter().filter_map(number).collect()
        };
        (!readings.is_empty())
            .then_some(Self { length: text.len() - rest.len() + token.len(), readings })
    }
}
