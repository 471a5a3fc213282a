//! Transcripts: `Ann: words`, with or without times, or a line such as `Ann Lee 0:03` above the words.

use std::collections::BTreeMap;

use gistmill_core::document::{Time, Turn};
use gistmill_core::{Block, BlockKind, Span};

use super::cues::{is_name, is_one_of, lines, mark_boilerplate};
use crate::time::{cue_times, timestamp};

const MAX_LABEL: usize = 160;

/// Labels of forms, mail and manuals.
#[rustfmt::skip]
const NOT_SPEAKERS: &[&str] = &[
    "from", "to", "cc", "bcc", "sent", "date", "time", "subject", "re", "title", "author", "name",
    "location", "place", "attendees", "present", "agenda", "note", "nb", "example", "examples", "tip",
    "warning", "caution", "important", "source", "update", "step", "figure", "fig", "table", "photo",
    "see", "input", "output", "default", "type", "returns", "usage", "description", "status", "action",
    "owner", "due", "decision", "pros", "cons", "phone", "tel", "fax", "email", "e-mail", "address",
    "background", "objective", "methods", "results", "conclusion", "conclusions", "problem", "solution",
    "chapter", "section", "part", "day", "error", "summary", "keywords", "ps", "price", "files",
];

/// A speaker label.
pub struct Label<'a> {
    pub name: &'a str,
    time: Option<Time>,
    /// The rest of the line.
    pub words: &'a str,
}

/// The label that a line opens with, if it has the form of one.
pub fn label(line: &str) -> Option<Label<'_>> {
    let head = &line[..line.floor_char_boundary(MAX_LABEL)];
    // 0xbc is the middle byte of a full-width colon.
    memchr::memchr2(b':', 0xbc, head.as_bytes())?;
    let (mut time, line) =
        leading_time(line).map_or((None, line), |(time, rest)| (Some(time), rest));
    let head = &line[..line.floor_char_boundary(MAX_LABEL)];
    let colon = head.match_indices([':', '：']).find(|&(at, colon)| {
        colon != ":" || line[at + 1..].chars().next().is_none_or(char::is_whitespace)
    });
    let (mut name, words) = match colon {
        Some((at, colon)) => (line[..at].trim_end(), line[at + colon.len()..].trim_start()),
        None if head.len() == line.len() => (line, ""),
        None => return None,
    };
    if let Some((before, last)) = name.rsplit_once(char::is_whitespace)
        && let Some(found) = timestamp(last.trim_matches(['(', ')', '[', ']']))
    {
        (name, time) = (before.trim_end_matches([' ', '\t', '-', '|', '–']), Some(found));
    } else if colon.is_none() {
        return None;
    }
    // A role or a party may follow in brackets.
    if name.ends_with(')') {
        name = name.split('(').next()?.trim_end();
    }
    let name = name.trim_matches(['[', ']', '<', '>', '*', '#', '-', ' ']);
    let count = name.split_whitespace().count();
    let named = (count == 1 && name.chars().count() <= 24 || count <= 6 && is_name(name))
        && name.starts_with(char::is_alphabetic)
        && !name.contains(['?', '!', '"', '“', ';', '=', '/', '。', '，']);
    // Alone on its line, `Ingredients:` opens a list.
    let speaks = !words.is_empty() || time.is_some() || !name.contains(char::is_lowercase);
    (named && speaks).then_some(Label { name, time, words })
}

/// The time in a leading `[00:12:03]`, `0:12` or `3/4/21, 10:15 PM -`, and what follows it.
fn leading_time(line: &str) -> Option<(Time, &str)> {
    let (mut time, mut rest) = (None, line);
    for _ in 0..5 {
        let Some((piece, tail)) = rest.split_once(char::is_whitespace) else { break };
        let piece = piece.trim_matches(['[', ']', '(', ')', ',']);
        if !matches!(piece, "-" | "–" | "AM" | "PM" | "am" | "pm")
            && (!piece.starts_with(|c: char| c.is_ascii_digit())
                || piece.contains(char::is_alphabetic))
        {
            break;
        }
        (time, rest) = (time.or(timestamp(piece)), tail.trim_start());
    }
    Some((time?, rest))
}

/// If the text is a transcript, marks its labels as boilerplate, and marks and returns its turns.
pub fn mark(text: &str, blocks: &mut Vec<Block>) -> Vec<Turn> {
    let offset = |part: &str| part.as_ptr() as usize - text.as_ptr() as usize;
    let spoken = |block: &&Block| block.kind.is_content() || block.kind == BlockKind::Heading;
    let (mut turns, mut labels, mut cue) = (Vec::new(), Vec::<Span>::new(), None);
    for span in blocks.iter().filter(spoken).flat_map(|block| lines(text, block.span)) {
        let line = &text[span];
        if line.len() < 60
            && let Some((start, _)) = cue_times(line)
        {
            labels.push(span);
            cue = Some(start);
            continue;
        }
        let time = cue.take();
        // Meeting software writes the times, the name and the words on a line each.
        let bare =
            time.is_some() && line.len() < 60 && is_name(line) && !line.ends_with(['.', '?']);
        let found = label(line).or(bare.then_some(Label { name: line, time, words: "" }));
        if let Some(found) = found.filter(|found| !is_one_of(found.name, NOT_SPEAKERS)) {
            let (start, name) = (span.end - found.words.len(), offset(found.name));
            labels.push((span.start..start).into());
            let speaker = Span { start: name, end: name + found.name.len() };
            turns.push(Turn { start, speaker, time: found.time.or(time) });
        }
    }
    if turns.len() < 2 || !is_transcript(text, &turns, blocks.iter().filter(spoken).count()) {
        return Vec::new();
    }
    mark_boilerplate(text, blocks, &labels);
    let (mut starts, mut speaking) = (turns.iter().map(|turn| turn.start).peekable(), false);
    for block in blocks {
        let mut opens = false;
        while starts.next_if(|&start| start <= block.span.start).is_some() {
            opens = true;
        }
        speaking = opens || speaking && block.kind != BlockKind::Heading;
        if speaking && (block.kind.is_content() || block.kind == BlockKind::Heading) {
            block.kind = BlockKind::Turn;
        }
    }
    turns
}

/// Speakers' names recur, unlike the labels of a form or a glossary.
fn is_transcript(text: &str, turns: &[Turn], blocks: usize) -> bool {
    let mut counts = BTreeMap::new();
    for turn in turns {
        *counts.entry(&text[turn.speaker]).or_insert(0) += 1;
    }
    let recurring: usize = counts.values().filter(|&&count| count > 1).sum();
    let timed = turns.iter().all(|turn| turn.time.is_some());
    let short_exchange = turns.len() == blocks && blocks <= 4;
    timed && turns.len() * 8 >= blocks
        || counts.len() > 1
            && (short_exchange || recurring * 2 >= turns.len() && recurring * 4 >= blocks)
}

/// Whether the line starts with a speaker label: `Ann: ...`.
pub fn has_speaker_label(line: &str) -> bool {
    label(line).is_some_and(|label| !label.words.is_empty())
}
