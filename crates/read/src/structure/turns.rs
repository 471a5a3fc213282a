//! Transcripts: `Ann: words`, with or without times, or a line such as `Ann Lee 0:03` above the words.

use std::collections::BTreeMap;

use gistmill_core::document::{Time, Turn};
use gistmill_core::language::lists;
use gistmill_core::split::is_punctuated;
use gistmill_core::{Block, BlockKind, Span};

use super::cues::{is_name, is_one_of, lines, mark_boilerplate};
use super::stamps;
use crate::time::{cue_times, timestamp};

const MAX_LABEL: usize = 160;

/// Whether a label is that of a form, a mail, a manual or the head of minutes.
pub fn is_field(name: &str) -> bool {
    is_one_of(name, lists::NOT_SPEAKERS) || is_one_of(name, lists::MINUTES_OPENINGS)
}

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
    if memchr::memchr2(b':', 0xbc, head.as_bytes()).is_none() && !line.starts_with('<') {
        return None;
    }
    let stamp = stamps::leading(line).filter(|(_, rest)| !rest.is_empty());
    let (mut time, line) = stamp.map_or((None, line), |(time, rest)| (Some(time), rest));
    if let Some((name, words)) = nick(line) {
        return Some(Label { name, time, words });
    }
    let is_stamped = time.is_some();
    let head = &line[..line.floor_char_boundary(MAX_LABEL)];
    let colon = head.match_indices([':', '：']).find(|&(at, colon)| {
        colon != ":" || line[at + 1..].chars().next().is_none_or(char::is_whitespace)
    });
    let (mut name, words) = match colon {
        Some((at, colon)) => (line[..at].trim_end(), line[at + colon.len()..].trim_start()),
        None if let Some(label) = stamped_name(line) => return Some(label),
        None if head.len() == line.len() => (line, ""),
        None => return None,
    };
    // The time may follow the label.
    let later =
        stamps::leading(words).filter(|(_, rest)| words.starts_with('[') && !rest.is_empty());
    let words = later.map_or(words, |(_, rest)| rest);
    time = time.or(later.map(|(time, _)| time));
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
    let count = name.split_whitespace().take(7).count();
    let named = (count == 1 && name.chars().count() <= 24 || count <= 6 && is_name(name))
        && name.starts_with(char::is_alphabetic)
        && !name.contains(['?', '!', '"', '“', ';', '=', '/', '。', '，']);
    // Alone on its line, `Ingredients:` opens a list.
    let speaks = !words.is_empty() || time.is_some() || !name.contains(char::is_lowercase);
    match is_stamped.then(|| loose_label(line)).flatten() {
        _ if named && speaks && !name.starts_with('~') => Some(Label { name, time, words }),
        // After a chat's stamp, a name may be a number, a handle or an emoji.
        loose => loose.map(|(name, words)| Label { name, time, words }),
    }
}

/// The name and the words of a line that is known to stand where a label may: anything short before a colon.
pub fn loose_label(line: &str) -> Option<(&str, &str)> {
    let (name, _) = line[..line.floor_char_boundary(80)].split_once(": ")?;
    let words = line[name.len() + 1..].trim_start();
    let name = name.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '~' | '\u{200e}' | '\u{202a}' | '\u{202c}')
    });
    let small = name.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count();
    let is_short = name.split(' ').count() <= 8
        && (small <= 1 || small <= 2 && name.starts_with(char::is_lowercase));
    (is_short && !name.is_empty() && !name.contains(['?', '!', '"', '“', ';', '=']))
        .then_some((name, words))
}

/// `ann.lee  9:05 AM` or `Ann Lee, [4.5.2026 9:05]`, which chat programs put above a message.
fn stamped_name(line: &str) -> Option<Label<'_>> {
    let at = Some(line).filter(|line| line.len() < 80)?.find("  ").or_else(|| line.find(" ["))?;
    let (time, rest) = stamps::leading(line[at..].trim_start())?;
    let name = line[..at].trim_end_matches(',');
    (rest.is_empty() && is_chat_name(name)).then_some(Label { name, time: Some(time), words: rest })
}

fn is_chat_name(name: &str) -> bool {
    name.contains(char::is_alphabetic)
        && (!name.contains(' ') || is_name(name))
        && !is_punctuated(name)
}

/// The time that a chat program sets on a line of its own, indented under a name.
fn time_under_name(text: &str, name: Span, below: Span) -> Option<Time> {
    let is_indented = |line: Span| text[..line.start].ends_with([' ', '\t', '\u{a0}']);
    let line = (is_indented(below) && !is_indented(name)).then(|| &text[below])?;
    let (time, rest) = stamps::leading(line)?;
    let name = &text[name];
    (rest.is_empty() && name.len() < 60 && is_chat_name(name) && !is_field(name)).then_some(time)
}

/// IRC's `<@ann> words`.
fn nick(line: &str) -> Option<(&str, &str)> {
    let (name, words) = line.strip_prefix('<')?.split_once('>')?;
    let name = name.trim_start_matches([' ', '@', '+', '%', '~', '&']);
    let is_nick = (1..=32).contains(&name.len()) && !name.contains([' ', '/', '=', ':', '@']);
    (is_nick && words.starts_with([' ', '\t']) && !words.contains("</") && name != "PAGE")
        .then(|| (name, words.trim_start()))
}

/// If the text is a transcript, marks its labels as boilerplate, and marks and returns its turns.
pub fn mark(text: &str, blocks: &mut Vec<Block>) -> Vec<Turn> {
    let spoken = |block: &&Block| block.kind.is_content() || block.kind == BlockKind::Heading;
    let (mut turns, mut labels, mut cue) = (Vec::new(), Vec::<Span>::new(), None);
    let mut unlabelled = 0;
    let mut rest =
        blocks.iter().filter(spoken).flat_map(|block| lines(text, block.span)).peekable();
    while let Some(span) = rest.next() {
        let line = &text[span];
        if let Some(&below) = rest.peek()
            && let Some(time) = time_under_name(text, span, below)
        {
            labels.extend([span, below]);
            turns.push(Turn { start: below.end, speaker: span, time: Some(time) });
            rest.next();
            continue;
        }
        if line.len() < 60
            && let Some((start, _)) = cue_times(line)
        {
            labels.push(span);
            cue = Some(start);
            continue;
        }
        let time = cue.take();
        // Meeting software writes the times, the name and the words on a line each.
        let bare = time.is_some() && line.len() < 60 && is_name(line) && !is_punctuated(line);
        let found = label(line).or(bare.then_some(Label { name: line, time, words: "" }));
        if let Some(found) = found.filter(|found| !is_field(found.name))
            && let Some(speaker) = text.substr_range(found.name)
        {
            let start = span.end - found.words.len();
            labels.push((span.start..start).into());
            turns.push(Turn { start, speaker, time: found.time.or(time) });
        } else {
            unlabelled += 1;
        }
    }
    drop(rest);
    if turns.len() < 2 || !is_transcript(text, &turns, blocks.iter().filter(spoken).count()) {
        return Vec::new();
    }
    let is_written = is_minutes(text, blocks, &turns);
    let ends = turn_ends(text, blocks, &turns, unlabelled, is_written, &mut labels);
    labels.sort_by_key(|label| label.start);
    mark_boilerplate(text, blocks, &labels);
    let (mut starts, mut ends) =
        (turns.iter().map(|turn| turn.start).peekable(), ends.into_iter().peekable());
    // The kind of the block that opened the turn, and whether its last block leads into another.
    let mut speaking = None::<(BlockKind, bool)>;
    for block in blocks.iter_mut().filter(|block| spoken(&&**block)) {
        let opened =
            std::iter::from_fn(|| starts.next_if(|&start| start <= block.span.start)).last();
        let ended = std::iter::from_fn(|| ends.next_if(|&end| end <= block.span.start)).last();
        let leads_on = text[block.span].ends_with(':');
        speaking = match speaking {
            _ if opened > ended => Some((block.kind, leads_on)),
            _ if ended.is_some() || block.kind == BlockKind::Heading => None,
            Some((_, true)) if block.kind == BlockKind::ListItem => speaking,
            // Minutes report the rest in their own voice, and the next item of a list is another matter.
            Some((opener, _))
                if is_written || opener == BlockKind::ListItem && block.kind == opener =>
            {
                None
            }
            Some((opener, _)) => Some((opener, leads_on)),
            None => None,
        };
        if speaking.is_some() {
            block.kind = BlockKind::Turn;
        }
    }
    turns
}

/// Where a line opens that names no known speaker, and is not the last one's either. It adds the
/// boundaries of such lines, and a chat's notices of who came and went, to `labels`.
fn turn_ends(
    text: &str,
    blocks: &[Block],
    turns: &[Turn],
    unlabelled: usize,
    is_written: bool,
    labels: &mut Vec<Span>,
) -> Vec<usize> {
    let (known, is_dense) = (labels.len(), unlabelled <= turns.len());
    let is_chat = turns.iter().all(|turn| turn.time.is_some());
    let mut ends = Vec::new();
    for block in blocks {
        for span in lines(text, block.span) {
            if labels[..known].binary_search_by_key(&span.start, |label| label.start).is_ok() {
                continue;
            }
            let line = &text[span];
            let stamped = stamps::leading(line).filter(|_| is_chat).map(|(_, rest)| rest);
            let is_notice = |rest: &str| {
                ["-!-", "*** ", "-->", "<--", "=== ", "--- "]
                    .iter()
                    .any(|mark| rest.starts_with(mark))
            };
            let may_open = is_dense || span.start == block.span.start;
            let is_bare_name =
                || line.strip_suffix(':').is_some_and(|name| name.len() < 40 && is_name(name));
            let is_label = || {
                may_open
                    && (label(line).is_some()
                        || loose_label(line).is_some_and(|(name, _)| is_dense || is_name(name))
                        || is_bare_name())
            };
            let words = match stamped {
                // A time alone only says how far the speaker has come.
                Some("") => {
                    labels.push(span);
                    continue;
                }
                _ if is_notice(stamped.unwrap_or(line)) => "",
                Some(rest) => rest,
                None if is_label() || is_dense && line.starts_with("* ") => line,
                // In minutes, a sentence on a line of its own is the writer's.
                None if is_written
                    && is_punctuated(text[block.span.start..span.start].trim_end()) =>
                {
                    line
                }
                None => continue,
            };
            labels.push((span.start..span.end - words.len()).into());
            ends.push(span.start);
        }
    }
    ends
}

/// Whether someone wrote down what was said among notes of their own, as the head of the text shows.
fn is_minutes(text: &str, blocks: &[Block], turns: &[Turn]) -> bool {
    let head = blocks.iter().take_while(|block| block.span.end <= turns[0].start).take(30);
    let names_minutes = |span: Span| {
        let line = text[span].split(':').next().unwrap_or_default();
        line.len() < 100
            && !is_punctuated(line)
            && line
                .split(|c: char| !c.is_alphabetic())
                .chain([line])
                .any(|word| lists::MINUTES_OPENINGS.is_in_any_language(word))
    };
    turns[0].time.is_none() && head.flat_map(|block| lines(text, block.span)).any(names_minutes)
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
