//! The inline markup of reStructuredText.

use super::substitutions::Substitutions;
use crate::css;
use crate::flow::{Flow, Look};

/// Writes a paragraph without its markup. Its line breaks stay, so that its lines can be counted.
pub fn write(text: &str, substitutions: &Substitutions, flow: &mut Flow) {
    let (mut rest, mut may_open) = (text, true);
    while let Some(first) = rest.chars().next() {
        let (shown, look, tail) = match markup(rest).filter(|_| may_open) {
            Some((name, look, tail))
                if first == '|'
                    && let Some(text) = substitutions.get(name) =>
            {
                write(text, &Substitutions::default(), flow);
                ("", look, tail.trim_start_matches('_'))
            }
            Some(found) => found,
            None if first == '\\' => {
                let (escaped, tail) =
                    rest[1..].split_at(rest[1..].ceil_char_boundary(1.min(rest.len() - 1)));
                (escaped.trim(), Look::default(), tail)
            }
            None => {
                let length =
                    rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
                let (word, tail) = rest.split_at(length.max(first.len_utf8()));
                // `Python_` is a link.
                (
                    if word.starts_with('_') { word } else { word.trim_end_matches('_') },
                    Look::default(),
                    tail,
                )
            }
        };
        for (index, line) in shown.split('\n').enumerate() {
            if index > 0 {
                flow.write_exactly("\n");
            }
            flow.write_run(line, look);
        }
        may_open = !rest[..rest.len() - tail.len()].ends_with(char::is_alphanumeric);
        rest = tail;
    }
}

/// The text and the look of the markup that opens here, and what follows it.
fn markup(text: &str) -> Option<(&str, Look, &str)> {
    let plain = |(inner, tail)| (inner, Look::default(), tail);
    match text.as_bytes() {
        [b'`', b'`', ..] => between(text, "``", "``").map(plain),
        [b'*', b'*', ..] => between(text, "**", "**").map(plain),
        [b'*', ..] => between(text, "*", "*").map(plain),
        [b'|', ..] => between(text, "|", "|").map(plain),
        [b'_', b'`', ..] => between(text, "_`", "`").map(plain),
        [b'`', ..] => between(text, "`", "`")
            .map(|(inner, tail)| plain((label(inner), tail.trim_start_matches('_')))),
        // This is how pandoc writes what is struck out.
        [b'[', ..] if let Some((inner, tail)) = between(text, "[STRIKEOUT:", "]") => {
            Some((inner, css::look_of_tag("del"), tail))
        }
        [b'[', ..] => between(text, "[", "]_")
            .filter(|(note, _)| !note.contains([' ', ']']))
            .map(|(_, tail)| ("", css::look_of_tag("del"), tail)),
        [b':', ..] => {
            let (role, _) =
                between(text, ":", ":`").filter(|(role, _)| !role.contains(char::is_whitespace))?;
            let (inner, tail) = between(&text[role.len() + 2..], "`", "`")?;
            Some(match role {
                "sup" | "superscript" => (inner, css::look_of_tag("sup"), tail),
                "sub" | "subscript" => (inner, css::look_of_tag("sub"), tail),
                "strike" | "del" | "s" => (inner, css::look_of_tag("del"), tail),
                "math" | "code" => plain((inner, tail)),
                _ => plain((label(inner).trim_start_matches(['~', '!']), tail)),
            })
        }
        _ => None,
    }
}

/// What stands between two marks that touch it, and what follows them.
fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<(&'a str, &'a str)> {
    const LONGEST: usize = 600;
    let rest = text.strip_prefix(open).filter(|rest| !rest.starts_with(char::is_whitespace))?;
    let near = &rest[..rest.floor_char_boundary(LONGEST)];
    let (at, _) = near
        .match_indices(close)
        .find(|&(at, _)| at > 0 && !rest[..at].ends_with(char::is_whitespace))?;
    Some((&rest[..at], &rest[at + close.len()..]))
}

/// The words of `words <target>`.
fn label(link: &str) -> &str {
    let words = link.strip_suffix('>').and_then(|link| link.rsplit_once('<'));
    words.map_or(link, |(words, target)| if words.is_empty() { target } else { words.trim_end() })
}
