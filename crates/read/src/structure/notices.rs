//! Boilerplate that is known by its wording: captions, bylines, calls to action and legal notices.

use std::sync::LazyLock;

use gistmill_core::language::lists;
use gistmill_core::split::is_punctuated;
use gistmill_core::{Block, BlockKind, Role};
use memchr::memmem::Finder;

use super::cues::{after, is_name, is_one_of};

/// What may stand before the first word.
const MARKS: [char; 4] = ['(', '*', '<', '_'];
const CONFIDENTIAL: &str = "onfidential";

/// A rare substring, which spares nearly all blocks the search for a notice's phrases.
struct Trigger {
    longest: usize,
    piece: &'static str,
    finder: Finder<'static>,
    phrases: Vec<&'static str>,
}

static TRIGGERS: LazyLock<Vec<Trigger>> = LazyLock::new(|| {
    let trigger = |entry: &&'static str| {
        let mut parts = entry.split('|');
        let (longest, piece) = (parts.next()?.parse().ok()?, parts.next()?);
        Some(Trigger { longest, piece, finder: Finder::new(piece), phrases: parts.collect() })
    };
    lists::NOTICE_TRIGGERS.in_any_language().iter().filter_map(trigger).collect()
});

pub fn mark(text: &str, blocks: &mut [Block]) {
    for block in blocks.iter_mut() {
        let words = &text[block.span];
        let listed = block.kind == BlockKind::Heading && block.level > 0;
        if (block.kind.is_content() || block.kind == BlockKind::Heading && !listed)
            && is_boilerplate(words)
        {
            block.set_aside(if is_caption(words.trim_start_matches(MARKS)) {
                Role::Caption
            } else {
                Role::Notice
            });
        }
    }
    let shortest = blocks.iter().map(|block| block.size()).min().unwrap_or(0);
    for Trigger { longest, piece, finder, phrases } in
        TRIGGERS.iter().filter(|trigger| shortest <= trigger.longest)
    {
        let mut from = 0;
        while let Some(found) = finder.find(&text.as_bytes()[from..]) {
            let index = blocks.partition_point(|block| block.span.end <= from + found);
            let Some(block) = blocks.get_mut(index) else { break };
            from = block.span.end;
            if block.size() > *longest {
                continue;
            }
            let words = gistmill_core::document::fold_whitespace(&text[block.span]).to_lowercase();
            // People do tell each other that a message is confidential.
            let confirmed = *piece != CONFIDENTIAL
                || lists::LEGAL_WORDS.in_any_language().iter().any(|word| words.contains(word));
            let confirmed = confirmed && (!piece.starts_with('.') || has_leader(&words));
            if confirmed && phrases.iter().any(|phrase| words.contains(phrase)) {
                block.set_aside(if piece.starts_with('.') { Role::Contents } else { Role::Notice });
            }
        }
    }
}

/// Whether a dot leader runs to a page number, as in a table of contents. In a PDF it may stand apart.
fn has_leader(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_digit() || "ivx".contains(c))
        || text.replace(' ', "").contains("............")
}

/// Whether a block's opening words show it to be boilerplate.
fn is_boilerplate(text: &str) -> bool {
    if text.len() > 900 {
        return false;
    }
    let bare = text.trim_start_matches(MARKS);
    let head = &bare[..bare.floor_char_boundary(32)];
    let label = memchr::memchr(b':', head.as_bytes()).map(|colon| &head[..colon]);
    let opens = |opening: &&str| {
        bare.as_bytes().first().map(u8::to_ascii_lowercase) == opening.bytes().next()
            && after(bare, opening).is_some()
    };
    is_caption(bare)
        || text.len() < 400 && label.is_some_and(|label| is_one_of(label, lists::CREDIT_LABELS))
        || text.len() < 240
            && (lists::BOILERPLATE_OPENINGS.in_any_language().iter().any(opens)
                || is_byline(bare)
                || is_url(bare))
        || text.len() < 48 && is_one_of(text, lists::BOILERPLATE_LINES)
        || text.len() < 300
            && after(bare, "copyright ")
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || c == '('))
}

/// `Figure 3: ...` or `Table 2 Results`, but not `Table 2 shows`.
pub fn is_caption(text: &str) -> bool {
    let Some(digit) = text.bytes().take(18).position(|byte| byte.is_ascii_digit()) else {
        return false;
    };
    let rest =
        text[digit..].trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
    let stopped = text[..text.len() - rest.len()].ends_with('.');
    let rest = rest.trim_start();
    is_one_of(&text[..digit], lists::CAPTION_LABELS)
        && (stopped
            || rest.is_empty()
            || rest.starts_with(|c: char| c.is_uppercase() || ":：–—|]>".contains(c)))
}

/// `By Ann Lee`, or `Updated 3 March 2020`.
fn is_byline(text: &str) -> bool {
    if text.len() > 120 {
        return false;
    }
    let names =
        ["by ", "written by ", "posted by ", "story by "].iter().find_map(|by| after(text, by));
    let dated = ["updated ", "published ", "posted "].iter().find_map(|verb| after(text, verb));
    names.is_some_and(|names| names.starts_with(char::is_uppercase) && is_name(names))
        || dated.is_some_and(|date| {
            date.contains(char::is_numeric) && !is_punctuated(date) && date.len() < 50
        })
}

/// A bare URL.
fn is_url(text: &str) -> bool {
    (text.starts_with("http") && text.contains("://") || text.starts_with("www."))
        && !text.contains(char::is_whitespace)
}
