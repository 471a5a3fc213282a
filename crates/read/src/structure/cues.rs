//! The matching and marking that the detectors share.

use gistmill_core::document::trim;
use gistmill_core::language::{WordList, lists};
use gistmill_core::{Block, BlockKind, Span};

/// Marks these spans as boilerplate, splitting the blocks that they cross. They must be sorted by start.
pub fn mark_boilerplate(text: &str, blocks: &mut Vec<Block>, spans: &[Span]) {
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
                blocks.push(Block { span, kind, ..block });
            }
            at = end;
        }
    }
}

/// The lines of a span that are not blank, trimmed.
pub fn lines(text: &str, span: Span) -> impl Iterator<Item = Span> {
    let Span { start: first, end: last } = span;
    let ends = memchr::memchr2_iter(b'\n', b'\r', &text.as_bytes()[span]).map(move |at| first + at);
    let line = move |start: &mut usize, end| Some(trim(text, std::mem::replace(start, end)..end));
    ends.chain([last]).scan(first, line).filter(|line| !line.is_empty())
}

/// What follows the prefix, which matches in any ASCII case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether the text is one of the phrases, in any case and without the punctuation around it.
pub fn is_one_of(text: &str, phrases: WordList) -> bool {
    phrases.is_in_any_language(text.trim_matches(|c: char| !c.is_alphabetic()))
}

/// Whether every word could be part of a name.
pub fn is_name(text: &str) -> bool {
    text.split_whitespace().all(|word| {
        !word.starts_with(char::is_lowercase) || lists::NAME_PARTICLES.in_any_language().has(word)
    })
}
