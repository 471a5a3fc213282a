//! The role of each block, by its kind, its wording and the section that it stands in.

use super::block::{Block, BlockKind, Role};
use crate::language::{WordList, lists};

/// Whether the text defines a term, as `"Work" shall mean ...` does.
pub(crate) fn is_definition(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | ' '));
    let after_term = text.strip_prefix(['"', '“']).and_then(|text| text.split_once(['"', '”']));
    after_term.is_some_and(|(term, rest)| {
        // Another name for it may follow in brackets.
        let aside = rest.trim_start().strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let rest = aside.map_or(rest, |(_, rest)| rest);
        let follows = |verb: &&str| {
            let mut words = rest.split_whitespace().skip_while(|&word| word == "form");
            verb.split(' ').all(|word| words.next() == Some(word))
        };
        term.len() < 60 && lists::DEFINING_VERBS.in_any_language().iter().any(follows)
    })
}

/// Whether the text is one quotation from end to end.
pub fn is_pure_quotation(text: &str) -> bool {
    text.starts_with(['"', '“', '`', '«', '„', '「'])
        && text.ends_with(['"', '”', '\'', '»', '“', '」'])
}

/// The role that a heading gives to what stands under it. Only an early summary is the author's own of the whole.
pub(super) fn under_heading(title: &str, is_early: bool) -> Option<Role> {
    let title = title.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    let is = |list: WordList| list.in_any_language().has(&title);
    let has = |list: WordList| list.in_any_language().iter().any(|phrase| title.contains(phrase));
    match () {
        () if is_early && (is(lists::ABSTRACT_HEADINGS) || is(lists::SUMMARY_HEADINGS)) => {
            Some(Role::Abstract)
        }
        () if is(lists::DEFINITION_HEADINGS) => Some(Role::Definition),
        () if is(lists::RECITAL_HEADINGS) => Some(Role::Recital),
        () if has(lists::NOTICE_HEADINGS) => Some(Role::Notice),
        () => None,
    }
}

/// The role of a block with these words, given that of its section and whether a list follows it.
pub(super) fn of_block(
    block: &Block,
    words: &str,
    section: Option<Role>,
    precedes_list: bool,
) -> Role {
    let lower = || words[..words.floor_char_boundary(600)].to_lowercase();
    let opens_with = |list: WordList| {
        let lower = words[..words.floor_char_boundary(60)].to_lowercase();
        let opening = lower
            .split_once(". ")
            .filter(|(label, _)| label.len() < 3)
            .map_or(&*lower, |(_, rest)| rest);
        // A lower-case `Whereas the old pump leaked, ...` only draws a contrast.
        let joined = opening.replacen(", ", " ", 1);
        list.in_any_language()
            .iter()
            .filter_map(|phrase| opening.strip_prefix(phrase).or(joined.strip_prefix(phrase)))
            .any(|rest| {
                rest.starts_with([',', ':'])
                    || rest.starts_with(' ')
                        && (!words.ends_with('.') || !words.chars().take(7).any(char::is_lowercase))
            })
    };
    let has = |list: WordList| {
        let lower = super::span::fold_whitespace(&lower());
        list.in_any_language().iter().any(|phrase| lower.contains(phrase))
    };
    block.role.unwrap_or_else(|| match block.kind {
        BlockKind::Heading => Role::Heading,
        BlockKind::Code => Role::Code,
        BlockKind::Table => Role::TableRow,
        BlockKind::Boilerplate => Role::Boilerplate,
        BlockKind::Abstract => Role::Abstract,
        BlockKind::Quotation => Role::Quotation,
        BlockKind::Turn => Role::Body,
        _ if is_definition(words) => Role::Definition,
        _ if opens_with(lists::RECITAL_OPENINGS) => Role::Recital,
        _ if has(lists::DISCLAIMERS) => Role::Notice,
        // The agreement itself follows its recitals, often under no heading of its own.
        _ if opens_with(lists::OPERATIVE_OPENINGS) => Role::Body,
        _ if let Some(role) = section => role,
        _ if precedes_list && words.ends_with([':', '：']) => Role::LeadIn,
        BlockKind::ListItem => Role::ListItem,
        _ if is_pure_quotation(words) => Role::Quotation,
        _ => Role::Body,
    })
}
