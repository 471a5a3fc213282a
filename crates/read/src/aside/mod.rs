//! The pass that every format shares: it finds turns and abstracts, and sets aside what is not content.
//!
//! It sees only text and blocks, and never changes the text. Each cue is tried where it can occur, at
//! the start of a line or at a rare word, so a plain article costs a few microseconds.

mod dateline;
mod headings;
mod letter;
mod lists;
mod notices;
mod sections;
pub(crate) mod turns;

use gistmill_core::document::trim;
use gistmill_core::{Block, BlockKind, Document, Span};
pub use letter::is_quoted;
#[cfg(feature = "documents")]
pub use notices::is_caption;

/// What the reader knows the text to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Genre {
    /// Anything.
    Unknown,
    /// The body of one message, so weaker signs of a signature or a quoted reply are enough.
    Mail,
    /// A message that passes another on, which is then its content.
    Forward,
}

/// The document with its parts marked.
pub fn mark(mut document: Document, genre: Genre) -> Document {
    let (text, blocks) = document.blocks_mut();
    // In a mail, a short line without a stop is more often the message.
    if genre == Genre::Unknown {
        headings::mark(text, blocks);
    }
    let turns = turns::mark(text, blocks);
    if turns.is_empty() {
        letter::mark(text, blocks, genre);
        sections::mark(text, blocks);
        notices::mark(text, blocks);
        if genre != Genre::Unknown {
            letter::mark_bare_signature(text, blocks);
        }
        lists::mark(text, blocks);
        dateline::mark(text, blocks);
    }
    document.set_turns(turns);
    document
}

/// Sets these spans aside, dividing the blocks that they cut. They must be in order of their starts.
fn set_aside(text: &str, blocks: &mut Vec<Block>, spans: &[Span]) {
    if spans.is_empty() {
        return;
    }
    let mut spans = spans.iter().peekable();
    for block in std::mem::take(blocks) {
        let mut at = block.span.start;
        while at < block.span.end {
            while spans.next_if(|span| span.end <= at).is_some() {}
            let (end, kind) = match spans.peek() {
                Some(span) if span.start <= at => (span.end, BlockKind::Boilerplate),
                Some(span) => (span.start, block.kind),
                None => (block.span.end, block.kind),
            };
            let end = end.min(block.span.end);
            let span = trim(text, at..end);
            if !span.is_empty() {
                blocks.push(Block { span, kind, level: block.level });
            }
            at = end;
        }
    }
}

/// The lines of a span that are not blank, trimmed.
fn lines(text: &str, span: Span) -> impl Iterator<Item = Span> {
    let Span { start: first, end: last } = span;
    let ends = memchr::memchr2_iter(b'\n', b'\r', &text.as_bytes()[span]).map(move |at| first + at);
    let line = move |start: &mut usize, end| Some(trim(text, std::mem::replace(start, end)..end));
    ends.chain([last]).scan(first, line).filter(|line| !line.is_empty())
}

/// What follows the prefix, which matches in any ASCII case.
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether the text is one of the phrases, in any case and without the marks around it.
fn is_one_of(text: &str, phrases: &[&str]) -> bool {
    let text = text.trim_matches(|c: char| !c.is_alphabetic());
    if text.is_ascii() {
        phrases.iter().any(|phrase| phrase.eq_ignore_ascii_case(text))
    } else {
        text.len() < 80 && phrases.contains(&&*text.to_lowercase())
    }
}

/// Whether every word could be part of a name.
fn is_name(text: &str) -> bool {
    const PARTICLES: &[&str] =
        &["and", "of", "the", "for", "de", "da", "del", "la", "le", "van", "von", "der", "bin"];
    text.split_whitespace()
        .all(|word| !word.starts_with(char::is_lowercase) || PARTICLES.contains(&word))
}
