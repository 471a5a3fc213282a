//! From paragraphs to text: joining words that cross lines, and sentences that cross columns and pages.

use std::borrow::Cow;

use foldhash::HashSet;
use gistmill_core::split::is_punctuated;
use gistmill_core::words::{self, is_unspaced};
use gistmill_core::{Block, BlockKind, Document, Location};

use super::paragraphs::{Page, Paragraph};
use super::tables;
use crate::flow::Flow;
use crate::structure::{self, marker_length};

const HYPHENS: [char; 3] = ['-', '\u{2010}', '\u{ad}'];
/// How many notes, captions and table rows may stand within a sentence.
const MAX_SKIPPED: usize = 400;

pub fn write(paragraphs: &[Paragraph]) -> Document {
    let dehyphenator = Dehyphenator::new(paragraphs);
    let (mut flow, mut written, mut page) = (Flow::default(), vec![false; paragraphs.len()], 0);
    for first in 0..paragraphs.len() {
        if written[first] {
            continue;
        }
        let role = paragraphs[first].role;
        let is_rows = |it: &&Paragraph| {
            it.role.0 == BlockKind::Table
                && it.page.number == paragraphs[first].page.number
                && it.lines.iter().any(|line| line.cells.count() > 1)
        };
        let table =
            &paragraphs[first..first + paragraphs[first..].iter().take_while(is_rows).count()];
        if !table.is_empty() {
            turn_to(table[0].page, &mut page, &mut flow);
            tables::write(table, &mut flow);
            written[first..first + table.len()].fill(true);
            continue;
        }
        let chain: Vec<_> =
            std::iter::successors(Some(first), |&index| continuation(paragraphs, index)).collect();
        let lines = |&index: &usize| {
            paragraphs[index].lines.iter().map(move |line| (paragraphs[index].page, &*line.text))
        };
        let mut lines = chain.iter().flat_map(lines).peekable();
        let mut marker = role.0 == BlockKind::ListItem;
        while let Some((own, mut line)) = lines.next() {
            turn_to(own, &mut page, &mut flow);
            if std::mem::take(&mut marker) {
                let number;
                (number, line) = line.split_at(marker_length(line).unwrap_or(0));
                if number.contains(char::is_alphanumeric) {
                    flow.write_number(number);
                }
            }
            let (line, separator) =
                lines.peek().map_or((line, ""), |(_, next)| dehyphenator.join(line, next));
            flow.write(line);
            flow.write(separator);
        }
        flow.end(role);
        chain.into_iter().for_each(|index| written[index] = true);
    }
    let mut document = flow.finish();
    // A series' name or a logo may stand above the title, and the title above the first sentence.
    let opening = paragraphs.iter().take_while(|paragraph| !paragraph.role.0.is_content()).take(12);
    let headings =
        opening.filter(|paragraph| paragraph.role.0 == BlockKind::Heading && paragraph.role.1 <= 2);
    let title = headings.min_by_key(|heading| (words::count(&heading.text) < 3, heading.role.1));
    if let Some(title) = title {
        document.title = Some(title.text.clone());
        structure::title::mark(&mut document);
    }
    mark_opening_fragment(&mut document);
    document
}

/// Says that the text goes on on this page, unless it is the current one.
fn turn_to(page: &Page, current: &mut usize, flow: &mut Flow) {
    if std::mem::replace(current, page.number) != page.number {
        let page_label = page.label.as_deref().map(Into::into);
        flow.locate(Location { page: Some(page.number), page_label, ..Location::default() });
    }
}

/// A page that was cut from a longer work may open within a sentence.
fn mark_opening_fragment(document: &mut Document) {
    let (text, blocks) = document.blocks_mut();
    let Some(first) = blocks.iter().position(|block| block.kind.is_content()) else { return };
    let Block { span, kind, .. } = blocks[first].clone();
    let opens_low = |block: &Block| {
        text[block.span].split(' ').next().is_some_and(|word| {
            word.starts_with(char::is_lowercase) && !word.contains(char::is_uppercase)
        })
    };
    let titled = blocks[..first].iter().any(|block| block.kind == BlockKind::Heading);
    if !titled
        && opens_low(&blocks[first])
        && blocks.get(first + 1).is_some_and(|next| !opens_low(next))
    {
        let end = text[span].find(". ").map_or(span.end, |stop| span.start + stop + 1);
        let rest = (end < span.end).then(|| Block::new(end + 1..span.end, kind));
        blocks.splice(
            first..=first,
            [Block::new(span.start..end, BlockKind::Boilerplate)].into_iter().chain(rest),
        );
    }
}

/// The paragraph in which this one's last sentence goes on, past any boilerplate.
fn continuation(paragraphs: &[Paragraph], index: usize) -> Option<usize> {
    let open = &paragraphs[index];
    if !open.role.0.is_content() || is_punctuated(&open.text) || open.text.ends_with(':') {
        return None;
    }
    let is_alike = |next: &Paragraph| (next.size() / open.size() - 1.0).abs() < 0.06;
    let later = paragraphs.iter().enumerate().skip(index + 1).take(MAX_SKIPPED);
    let (found, next) = later.take_while(|(_, next)| next.page.number <= open.page.number + 2).find(|(_, next)| {
        next.role.0 == BlockKind::Heading || next.role.0.is_content() && is_alike(next)
            // The last few words of a sentence look like a stray label.
            || next.role.0 == BlockKind::Boilerplate && is_alike(next) && next.text.starts_with(char::is_lowercase) && open.text.ends_with(HYPHENS)
    })?;
    let last = &open.lines[open.lines.len() - 1];
    let moved = next.page.number > open.page.number
        || next.lines[0].baseline < last.baseline
        || found > index + 1;
    let continues = next.text.starts_with(char::is_lowercase) || open.ends_full && moved;
    (continues && !matches!(next.role.0, BlockKind::Heading | BlockKind::ListItem)).then_some(found)
}

/// Decides whether a hyphen at a line end belongs to the word, by the words that occur unbroken elsewhere.
struct Dehyphenator {
    words: HashSet<String>,
    /// Whether a space is drawn where a line ends at one. Korean also breaks within words.
    draws_spaces: bool,
}

impl Dehyphenator {
    fn new(paragraphs: &[Paragraph]) -> Self {
        let lines = || paragraphs.iter().flat_map(|paragraph| paragraph.lines);
        let (mut words, mut broken) = (HashSet::<String>::default(), false);
        let has_breaks = lines().any(|line| line.text.trim_end().ends_with(HYPHENS));
        for line in lines().filter(|_| has_breaks) {
            let whole = line
                .text
                .split_whitespace()
                .skip(usize::from(broken))
                .filter(|word| !word.ends_with(HYPHENS));
            for word in whole.map(bare) {
                if !words.contains(&*word) {
                    words.extend(word.split('-').chain([&*word]).map(String::from));
                }
            }
            broken = line.text.trim_end().ends_with(HYPHENS);
        }
        Self {
            words,
            draws_spaces: lines().filter(|line| line.text.ends_with(' ')).count() * 8
                > lines().count(),
        }
    }

    /// The line without a hyphen that only breaks a word, and the separator before the next line.
    fn join<'a>(&self, line: &'a str, next: &str) -> (&'a str, &'static str) {
        let trimmed = line.trim_end();
        let Some(stem) =
            trimmed.strip_suffix(HYPHENS).filter(|stem| stem.ends_with(char::is_alphanumeric))
        else {
            let is_hangul = |c| matches!(c, '가'..='힣');
            let within_address =
                trimmed.ends_with(['/', '_']) && !next.starts_with(char::is_uppercase);
            let within_word =
                self.draws_spaces && line.ends_with(is_hangul) && next.starts_with(is_hangul);
            let unspaced = trimmed.ends_with(|c| is_unspaced(c) || "。、，".contains(c))
                && next.starts_with(is_unspaced);
            return (
                trimmed,
                if within_word || within_address || unspaced || trimmed.ends_with('—') {
                    ""
                } else {
                    " "
                },
            );
        };
        let head = bare(stem.rsplit(' ').next().unwrap_or(stem));
        let tail = bare(next.split(' ').next().unwrap_or(next));
        let knows = |word: &str| self.words.contains(word);
        if matches!(&*tail, "and" | "or" | "und" | "oder") && !knows(&format!("{head}{tail}")) {
            return (trimmed, " ");
        }
        let is_compound = knows(&format!("{head}-{tail}"))
            || !next.starts_with(char::is_lowercase)
            || stem.ends_with(char::is_numeric)
            || (head.len() > 3 && tail.len() > 3 || head.len() > 2 && tail.contains('-'))
                && knows(head.rsplit('-').next().unwrap_or(&head))
                && knows(tail.split('-').next().unwrap_or(&tail));
        (if is_compound && !knows(&format!("{head}{tail}")) { trimmed } else { stem }, "")
    }
}

fn bare(word: &str) -> Cow<'_, str> {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    if word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        word.into()
    } else {
        word.to_lowercase().into()
    }
}
