//! SubRip, WebVTT and transcripts with a time on each line, as running speech.
//!
//! ```text
//! cues -> speech -> (without repeats) -> turns
//! ```

mod cues;
mod markup;
mod rolling;

use std::collections::BTreeMap;
use std::sync::Arc;

use cues::Cue;
use gistmill_core::split::is_punctuated;
use gistmill_core::words::{has_words, is_unspaced};
use gistmill_core::{BlockKind, Document, DocumentBuilder, Location, Message};
use markup::Speech;

use crate::decode::with_line_feeds;
use crate::error::ErrorKind;
use crate::structure::turns::{label, loose_label};

/// A silence that ends a paragraph, in milliseconds.
const PAUSE: u64 = 2000;

pub fn parse(source: &str) -> Result<Document, ErrorKind> {
    let source = plain(source);
    let cues = cues::of_captions(&source);
    if cues.is_empty() && has_words(&source) && !source.contains("->") {
        let message = "it has no cue such as `00:00:01,000 --> 00:00:04,000`; if it is plain text, name that format";
        return Err(ErrorKind::Malformed(Message::new(message).set("input_format", "text")));
    }
    Ok(write(&cues, DocumentBuilder::default()))
}

/// Reads a plain text whose times stand within its sentences, if it is one.
pub fn parse_timed_text(source: &str) -> Option<Document> {
    // Most texts show at once that they are none.
    cues::of_transcript(&plain(&source[..source.floor_char_boundary(4096)]))?;
    let source = plain(source);
    let (above, cues) = cues::of_transcript(&source)?;
    let mut builder = DocumentBuilder::default();
    builder.locate(Location { line: Some(1), ..Location::default() });
    builder.append(&crate::text::parse(above.join("\n")));
    Some(write(&cues, builder))
}

/// The source with one kind of line end and one kind of space.
fn plain(source: &str) -> String {
    with_line_feeds(source).replace('\u{a0}', " ")
}

/// How a file names its speakers in its text.
struct Labels<'a> {
    uses: BTreeMap<&'a str, usize>,
    /// Meeting software names the speaker in every cue, so a cue without a name has none.
    in_every_cue: bool,
}

impl<'a> Labels<'a> {
    fn new(cues: &'a [Vec<Speech>]) -> Self {
        let mut uses = BTreeMap::new();
        let labels = cues.iter().flatten().filter_map(|line| label(&line.text));
        labels.for_each(|label| *uses.entry(label.name).or_insert(0) += 1);
        let firsts = cues.iter().filter_map(|cue| cue.first());
        let named = firsts
            .clone()
            .filter(|line| line.voice.is_some() || loose_label(&line.text).is_some())
            .count();
        let is_dialogue = uses.len() > 1
            || uses.values().any(|&count| count > 1)
            || firsts.clone().any(|line| line.voice.is_some());
        Self { uses, in_every_cue: is_dialogue && named * 2 >= firsts.count() }
    }

    /// The speaker that a line names, and its words. `Remember: ...` names none, unless it is shouted or comes back.
    fn split(&self, line: &'a Speech, opens_cue: bool) -> Option<(&'a str, &'a str)> {
        let speaks = |name: &str| {
            !name.starts_with(char::is_lowercase)
                && (self.uses[name] > 1
                    || !name.contains(char::is_lowercase)
                    || self.uses.len() > 1 && name.contains(' '))
        };
        let sure = label(&line.text)
            .filter(|label| speaks(label.name))
            .map(|label| (label.name, label.words));
        let loose = || {
            loose_label(&line.text)
                .filter(|_| self.in_every_cue && opens_cue && line.voice.is_none())
        };
        sure.or_else(loose).or(line.voice.as_deref().map(|voice| (voice, &*line.text)))
    }
}

fn write(cues: &[Cue], mut builder: DocumentBuilder) -> Document {
    let (cues, mut speech): (Vec<_>, Vec<_>) = cues
        .iter()
        .map(|cue| (cue, markup::speech(&cue.lines)))
        .filter(|(_, speech)| !speech.is_empty())
        .unzip();
    rolling::remove_repeats(&mut speech);
    let (labels, lines) = (Labels::new(&speech), speech.iter().flatten());
    let punctuated =
        lines.clone().filter(|line| is_punctuated(&line.text)).count() * 20 >= lines.count();
    let (mut speaker, mut last_end) = (None::<Arc<str>>, 0);
    let kind = |speaker: &Option<_>| {
        if speaker.is_some() { BlockKind::Turn } else { BlockKind::Paragraph }
    };
    for (cue, lines) in cues.iter().zip(&speech) {
        for (index, line) in lines.iter().enumerate() {
            let (name, words) = labels
                .split(line, index == 0)
                .map_or((None, &*line.text), |(name, words)| (Some(name), words));
            let has_ended = is_punctuated(builder.pending());
            // An unknown speaker is never the one before.
            let is_unknown = || {
                line.changes_speaker
                    || speaker.is_some() && label(words).is_some() && (has_ended || !punctuated)
                    || speaker.is_some()
                        && labels.in_every_cue
                        && index == 0
                        && (has_ended || !words.starts_with(char::is_lowercase))
            };
            let changes = name.map_or_else(is_unknown, |name| speaker.as_deref() != Some(name));
            // A time that is no range says nothing of a pause.
            let pauses = cue.times.0.0 > last_end + PAUSE && cue.times.0 < cue.times.1;
            if changes || pauses && (!punctuated || has_ended) {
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
                line: cue.line,
                time: Some(cue.times.0),
                speaker: speaker.clone(),
                ..Location::default()
            });
            builder.write(words);
            last_end = cue.times.1.0;
        }
    }
    builder.end_block(kind(&speaker));
    builder.finish()
}
