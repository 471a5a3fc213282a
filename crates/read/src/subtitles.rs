//! SubRip and WebVTT, as running speech. One lenient reader serves both, because files in the wild keep
//! to neither's rules: a cue is a line of times and the lines under it.

use std::sync::Arc;

use gistmill_core::document::{Time, fold_whitespace};
use gistmill_core::split::is_punctuated;
use gistmill_core::words::{has_words, is_unspaced};
use gistmill_core::{BlockKind, Document, DocumentBuilder, Location, Message};

use crate::error::ErrorKind;
use crate::structure::turns::label;
use crate::time::cue_times;

/// A silence that ends a paragraph, in milliseconds.
const PAUSE: u64 = 2000;

/// One line of a cue.
struct Line {
    times: (Time, Time),
    text: String,
    /// The name in a `<v>` tag.
    voice: Option<String>,
    /// A dash or `>>` says that someone else speaks.
    changes_speaker: bool,
}

pub fn parse(source: &str) -> Result<Document, ErrorKind> {
    let lines = lines(&source.replace("\r\n", "\n"));
    if lines.is_empty() && has_words(source) && !source.contains("->") {
        let message = "it has no cue such as `00:00:01,000 --> 00:00:04,000`; if it is plain text, name that format";
        return Err(ErrorKind::Malformed(Message::new(message).set("input_format", "text")));
    }
    // `Remember: ...` is no speaker, unless it is shouted or comes back.
    let mut uses = std::collections::BTreeMap::new();
    lines
        .iter()
        .filter_map(|line| label(&line.text))
        .for_each(|label| *uses.entry(label.name).or_insert(0) += 1);
    let speaks = |name: &str| {
        !name.starts_with(char::is_lowercase)
            && (uses[name] > 1
                || uses.len() * 2 > lines.len()
                || !name.contains(char::is_lowercase))
    };
    let punctuated =
        lines.iter().filter(|line| is_punctuated(&line.text)).count() * 20 >= lines.len();

    let mut builder = DocumentBuilder::default();
    let (mut speaker, mut last_end) = (None::<Arc<str>>, 0);
    let kind = |speaker: &Option<_>| {
        if speaker.is_some() { BlockKind::Turn } else { BlockKind::Paragraph }
    };
    for line in &lines {
        let (name, words) = match label(&line.text).filter(|label| speaks(label.name)) {
            Some(label) => (Some(label.name), label.words),
            None => (line.voice.as_deref(), &*line.text),
        };
        let changes = name.map_or(line.changes_speaker, |name| speaker.as_deref() != Some(name));
        let pauses = line.times.0.0 > last_end + PAUSE;
        if changes || pauses && (!punctuated || is_punctuated(builder.pending())) {
            builder.end_block(kind(&speaker));
        }
        if changes {
            speaker = name.map(Arc::from);
        }
        let sides = builder.pending().chars().next_back().zip(words.chars().next());
        if sides.is_some_and(|(a, b)| {
            a.is_ascii() || b.is_ascii() || !is_unspaced(a) && !is_unspaced(b)
        }) {
            builder.write(" ");
        }
        builder.locate(Location {
            time: Some(line.times.0),
            speaker: speaker.clone(),
            ..Location::default()
        });
        builder.write(words);
        last_end = line.times.1.0;
    }
    builder.end_block(kind(&speaker));
    Ok(builder.finish())
}

fn lines(source: &str) -> Vec<Line> {
    let mut after_blank = false;
    let filled = source.split(['\n', '\r']).map(str::trim).filter_map(|line| {
        let opens_block = std::mem::replace(&mut after_blank, line.is_empty());
        (!line.is_empty()).then_some((line, opens_block))
    });
    let (mut raw, mut lines, mut cue) = (filled.peekable(), Vec::<Line>::new(), None);
    while let Some((line, opens_block)) = raw.next() {
        let is_number = line.bytes().all(|byte| byte.is_ascii_digit());
        let names_cue = raw.peek().map_or(is_number && opens_block, |(next, apart)| {
            cue_times(next).is_some()
                && if *apart { is_number && opens_block } else { is_number || opens_block }
        });
        if let Some(times) = cue_times(line) {
            cue = Some(times);
        } else if opens_block
            && ["NOTE", "STYLE", "REGION"].iter().any(|block| line.starts_with(block))
        {
            cue = None;
        } else if names_cue {
            continue;
        } else if let Some(line) = cue.and_then(|times| spoken(line, times)) {
            // Automatic captions roll, repeating each line in the next cue.
            if lines.last().is_none_or(|last| last.text != line.text || last.voice != line.voice) {
                lines.push(line);
            }
        }
    }
    lines
}

/// The line without its markup and its descriptions of sounds, if words are left.
fn spoken(line: &str, times: (Time, Time)) -> Option<Line> {
    let voice =
        line.split_once("<v").and_then(|(_, tag)| Some(tag.split_once('>')?.0.split_once(' ')?.1));
    let mut text = without(&without(line, '<', '>'), '{', '}');
    for (entity, c) in [
        ("&gt;", ">"),
        ("&lt;", "<"),
        ("&nbsp;", " "),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&lrm;", ""),
        ("&rlm;", ""),
        ("\\N", " "),
        ("&amp;", "&"),
    ] {
        text = text.replace(entity, c);
    }
    let words = text.trim_start_matches(['-', '–', '>', ' ']);
    let negative = text.starts_with('-') && text[1..].starts_with(char::is_numeric);
    let words = if negative { &text } else { words };
    let is_sound = words.starts_with('(') && words.ends_with(')') || words.starts_with(['♪', '♫']);
    let changes_speaker = words.len() < text.trim_start().len();
    let text = fold_whitespace(&without(words, '[', ']'));
    (!is_sound && has_words(&text)).then(|| Line {
        times,
        text,
        voice: voice.map(|name| name.trim().into()),
        changes_speaker,
    })
}

/// The text without what stands between the marks. One that a space follows, as in `a < b`, is no mark.
fn without(text: &str, open: char, close: char) -> String {
    let kept = |piece: &'_ str| match piece.rfind(open) {
        Some(at)
            if piece.ends_with(close) && (open == '[' || !piece[at + 1..].starts_with(' ')) =>
        {
            piece[..at].to_owned()
        }
        _ => piece.to_owned(),
    };
    text.split_inclusive(close).map(kept).collect()
}
