//! Boilerplate that is known by its wording: captions, bylines, calls to action and legal notices.

use std::sync::LazyLock;

use gistmill_core::split::is_punctuated;
use gistmill_core::{Block, BlockKind, Role};
use memchr::memmem::Finder;

use super::cues::{after, is_name, is_one_of};

/// Words that open a caption, before its number.
#[rustfmt::skip]
const FIGURES: &[&str] = &[
    "figure", "fig", "table", "plate", "chart", "exhibit", "listing", "algorithm", "abbildung", "abb",
    "tabelle", "tableau", "figura", "tabla", "рис", "рисунок", "таблица", "그림", "표", "图", "表", "図",
];
/// Words that label a credit or a pointer, before a colon.
#[rustfmt::skip]
const LABELS: &[&str] = &[
    "photo", "photos", "photograph", "photo credit", "image", "image credit", "image source", "credit",
    "caption", "pictured", "video", "watch", "source", "read more", "read also", "also read", "read",
    "read next", "more", "related", "see also", "tags", "filed under", "keywords", "key words",
    "index terms", "editor's note", "editor’s note", "editor 's note", "published", "first published",
    "last updated", "posted", "doi", "isbn", "foto", "фото", "ключевые слова", "关键词",
];
/// Prefixes that make a short block boilerplate.
#[rustfmt::skip]
const OPENINGS: &[&str] = &[
    "click here", "read more", "read or share", "continue reading", "share this", "follow us",
    "follow him on", "follow her on", "follow the reporter", "follow @", "like us on", "sign up for",
    "sign up to", "subscribe to our", "subscribe now", "scroll down for", "story continues",
    "skip to main", "skip to content", "sent from my", "get outlook for", "photo by", "image via",
    "image copyright", "image caption", "media caption", "media playback", "enlarge this image",
    "this article was originally", "this article originally", "this story was originally",
    "this story originally", "this story has been updated", "a version of this article",
    "view this email", "please consider the environment", "reporting by", "additional reporting",
    "do not reply to this", "please do not reply", "printed by", "printed in", "[image", "[illustration",
];
#[rustfmt::skip]
const WHOLE: &[&str] = &[
    "advertisement", "sponsored", "share", "print", "comments", "loading", "snip", "hide caption",
    "back to top", "next part", "this page intentionally left blank",
];

/// What may stand before the first word.
const MARKS: [char; 4] = ['(', '*', '<', '_'];
const CONFIDENTIAL: &str = "onfidential";
const LEGAL: &[&str] = &["privileged", "intended", "prohibited", "addressee", "delete"];

/// A rare substring (without its first letter, which may be a capital), the phrases of which one
/// must stand in the same block, and the greatest length of such a block.
#[rustfmt::skip]
const TRIGGERS: &[(&str, &[&str], usize)] = &[
    ("ights reserved", &["all rights reserved"], 400),
    ("ights Reserved", &["all rights reserved"], 400),
    ("©", &["©"], 240),
    ("ⓒ", &["ⓒ"], 240),
    ("ffiliate", &["affiliate link", "referral link", "affiliate commission"], 400),
    ("ubscri", &["unsubscribe", "subscribe to our", "subscribe here", "subscribe for", "your subscription"], 320),
    ("ewsletter", &["our newsletter", "your inbox", "sign up"], 320),
    ("cookies", &["we use cookies", "site uses cookies", "accept cookies", "accept all cookies", "our use of cookies"], 500),
    ("rivacy", &["agree to our", "accept our", "we respect your privacy", "by submitting", "by signing up"], 400),
    ("JavaScript", &["enable javascript", "requires javascript", "javascript is disabled"], 300),
    ("Getty", &["getty images"], 500),
    ("Photo", &["(ap photo", "(photo", "photo:", "file photo"], 500),
    ("contributed", &["contributed to this report", "contributed to this story", "contributed to this article", "contributed reporting"], 300),
    ("recipient", &["intended recipient", "intended only for", "intended solely for", "named recipient"], 1500),
    (CONFIDENTIAL, &["this e-mail", "this email", "this message", "this communication", "this transmission"], 1500),
    ("receiving this", &["this because", "mail because", "message because", "notification because"], 400),
    ("\"copyright\"", &["for more information"], 400),
    ("in error", &["received this"], 1000),
    ("ermission is", &["permission is granted to copy", "permission is hereby granted"], 1000),
    ("Creative Commons", &["licensed under a creative commons", "terms of the creative commons"], 600),
    ("ithout fee", &["permission to make"], 1000),
    (". . . . .", &[". . . . . ."], usize::MAX),
    (".....", &["......"], usize::MAX),
];

pub fn mark(text: &str, blocks: &mut [Block]) {
    static FINDERS: LazyLock<Vec<Finder>> =
        LazyLock::new(|| TRIGGERS.iter().map(|(piece, ..)| Finder::new(piece)).collect());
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
    for (finder, (piece, phrases, longest)) in
        FINDERS.iter().zip(TRIGGERS).filter(|(_, trigger)| shortest <= trigger.2)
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
            let confirmed = *piece != CONFIDENTIAL || LEGAL.iter().any(|word| words.contains(word));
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
        || text.len() < 400 && label.is_some_and(|label| is_one_of(label, LABELS))
        || text.len() < 240 && (OPENINGS.iter().any(opens) || is_byline(bare) || is_url(bare))
        || text.len() < 48 && is_one_of(text, WHOLE)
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
    is_one_of(&text[..digit], FIGURES)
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
