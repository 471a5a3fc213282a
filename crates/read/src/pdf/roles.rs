//! What each paragraph of a PDF is, by its size, its font and its place on the page.

use std::collections::{BTreeSet, HashMap};

use gistmill_core::split::is_punctuated;
use gistmill_core::{BlockKind, words};

use super::footnotes;
use super::paragraphs::{BodyStyle, Paragraph};
use crate::flow::BlockStyle;
use crate::structure::is_caption;

/// The share of a page's height, at its top and at its foot, in which running heads stand.
const MARGIN: f32 = 0.13;

impl Paragraph<'_> {
    fn is_capitalized(&self) -> bool {
        self.text.split(' ').all(|word| word.starts_with(char::is_uppercase))
    }

    /// Whether it has the length and the letters of a sentence.
    fn is_prose(&self) -> bool {
        // A table's header may reach the margin too.
        let is_header = self.lines.len() == 1 && self.is_capitalized();
        self.role.0.is_content()
            && (self.ends_full && !is_header
                || is_punctuated(&self.text)
                || self.text.ends_with(':')
                || self.lines.len() > 1
                    && self
                        .text
                        .split(' ')
                        .filter(|word| word.starts_with(char::is_lowercase))
                        .count()
                        > self.lines.len() * 3)
    }
}

pub fn assign(paragraphs: &mut [Paragraph], body: &BodyStyle) {
    mark_running_heads(paragraphs);
    let mut separator = None;
    for page in paragraphs.chunk_by_mut(|a, b| a.page.number == b.page.number) {
        mark_small_print(page, body);
        separator = footnotes::mark(page, separator);
    }
    for paragraph in paragraphs.iter_mut().filter(|paragraph| paragraph.role.0.is_content()) {
        let text = &paragraph.text;
        let (letters, marks) = (
            text.chars().filter(|c| c.is_alphabetic()).count(),
            text.chars().filter(|c| *c != ' ').count(),
        );
        if is_caption(text) {
            paragraph.role = BlockStyle::CAPTION;
        } else if letters * 2 < marks && !(is_punctuated(text) && letters > 8)
            || paragraph.lines.iter().map(|line| line.cells.count() - 1).sum::<usize>()
                > paragraph.lines.len().max(2) * 2 / 3
            || is_formula(text)
        {
            paragraph.role = BlockKind::Table.into();
        }
    }
    mark_headings(paragraphs, body);
    // A row whose cell is a sentence has few gaps for its length, but stands under other rows.
    for at in 1..paragraphs.len() {
        let is_row =
            |paragraph: &Paragraph| paragraph.lines.iter().all(|line| line.cells.count() > 1);
        if paragraphs[at].role == BlockStyle::PROSE
            && is_row(&paragraphs[at])
            && paragraphs[at - 1].role.0 == BlockKind::Table
            && is_row(&paragraphs[at - 1])
            && paragraphs[at].lines.iter().all(|line| {
                is_punctuated(&line.text)
                    && line
                        .text
                        .rsplit('\t')
                        .next()
                        .is_some_and(|cell| cell.starts_with(char::is_uppercase))
            })
        {
            paragraphs[at].role = BlockKind::Table.into();
        }
    }
    // Among sentences, a few loose words are a figure's labels; on slides they are all that there is.
    let length = |prose| {
        paragraphs
            .iter()
            .filter(|p| p.role.0.is_content() && p.is_prose() == prose)
            .map(|p| p.text.len())
            .sum::<usize>()
    };
    if length(true) > length(false) * 2 {
        let loose = paragraphs.iter_mut().filter(|p| p.role == BlockStyle::PROSE && !p.is_prose());
        loose.for_each(|paragraph| paragraph.role = BlockStyle::BOILERPLATE);
    }
}

/// A sign of mathematics, and hardly a word.
fn is_formula(text: &str) -> bool {
    let is_word = |word: &&str| {
        word.len() > 1 && word.trim_end_matches(['.', ',']).chars().all(char::is_alphabetic)
    };
    let pieces = text.split(' ');
    text.contains(['=', '+', '∑', '∫', '∈', '⎛', '≤'])
        && pieces.clone().filter(is_word).count() * 3 < pieces.count()
}

/// Running heads: text that repeats in the margin of several pages, apart from its numbers.
fn mark_running_heads(paragraphs: &mut [Paragraph]) {
    let key = |paragraph: &Paragraph| {
        let marginal =
            !(MARGIN..1.0 - MARGIN).contains(&paragraph.depth()) && paragraph.lines.len() <= 3;
        let letters = paragraph.text.chars().filter(|c| c.is_alphabetic());
        marginal.then(|| (letters.collect::<String>(), paragraph.size().round() as u32))
    };
    let mut pages = HashMap::<_, BTreeSet<_>>::new();
    for paragraph in paragraphs.iter() {
        if let Some(key) = key(paragraph) {
            pages.entry(key).or_default().insert(paragraph.page.number);
        }
    }
    for paragraph in paragraphs {
        if key(paragraph).is_some_and(|key| key.0.is_empty() || pages[&key].len() > 1) {
            paragraph.role = BlockStyle::BOILERPLATE;
        }
    }
}

/// Footnotes, which have no running text under them, and the tiny words in figures.
fn mark_small_print(page: &mut [Paragraph], body: &BodyStyle) {
    let is_running =
        |paragraph: &&Paragraph| paragraph.size() >= body.size * 0.95 && paragraph.is_prose();
    let running: Vec<_> =
        page.iter().filter(is_running).take(200).map(|paragraph| &paragraph.lines[0]).collect();
    for paragraph in page.iter_mut().filter(|_| !running.is_empty()) {
        let first = &paragraph.lines[0];
        let is_lowest = || {
            !running.iter().any(|line| {
                line.baseline > first.baseline && line.left < first.right && first.left < line.right
            })
        };
        let marked = paragraph.text.starts_with(|c: char| !c.is_alphabetic());
        let ratio = paragraph.size() / body.size;
        if ratio < 0.94 && paragraph.depth() > if marked { 0.4 } else { 0.7 } && is_lowest() {
            paragraph.role = BlockStyle::FOOTNOTE;
        } else if ratio < 0.78 {
            paragraph.role = BlockStyle::BOILERPLATE;
        }
    }
}

/// A heading has the look of one, and text or another heading under it.
fn mark_headings(paragraphs: &mut [Paragraph], body: &BodyStyle) {
    let (mut heads_text, mut heads_table) = (false, false);
    for paragraph in paragraphs.iter_mut().rev() {
        if !paragraph.role.0.is_content() {
            heads_table |=
                paragraph.role.0 == BlockKind::Table && paragraph.lines[0].cells.count() > 1;
            continue;
        }
        let (text, ratio) = (&paragraph.text, paragraph.size() / body.size);
        // A table's header is in a font of its own too.
        let tabular = std::mem::take(&mut heads_table) || paragraph.lines[0].cells.count() > 1;
        let is_numbered = text.starts_with(char::is_numeric)
            || text.split(' ').next().is_some_and(|first| {
                first.len() <= 5 && first.ends_with('.') && first.chars().all(|c| !c.is_lowercase())
            });
        let is_header = tabular && ratio < 1.08 && !is_numbered;
        if looks_like_heading(paragraph, body) && (heads_text && !is_header || ratio > 1.25) {
            paragraph.role = BlockKind::Heading.into();
        } else if is_header && paragraph.is_capitalized() && !is_punctuated(text) {
            paragraph.role = BlockKind::Table.into();
        } else {
            heads_text = paragraph.is_prose() || paragraph.role.0 == BlockKind::ListItem;
        }
    }
    // Larger headings are outer ones, and `3.1` is within `3`.
    let step = |paragraph: &Paragraph| (paragraph.size() * 2.0).round() as u32;
    let is_heading = |paragraph: &Paragraph| paragraph.role.0 == BlockKind::Heading;
    let sizes: BTreeSet<_> = paragraphs.iter().filter(|p| is_heading(p)).map(step).collect();
    for heading in paragraphs.iter_mut().filter(|p| is_heading(p)) {
        let level =
            sizes.range(step(heading)..).count() + numbering(&heading.text).saturating_sub(1);
        heading.role.1 = level.min(12) as u8;
    }
}

/// Whether it is short, and is set larger, in a font of its own or after a section's number.
fn looks_like_heading(paragraph: &Paragraph, body: &BodyStyle) -> bool {
    let Paragraph { text, lines, .. } = paragraph;
    let ratio = paragraph.size() / body.size;
    let set_off =
        ratio > 1.08 || ratio > 0.88 && lines.iter().all(|line| body.has_other_font(line));
    let numbered = numbering(text) > 1 && lines.len() == 1 && !paragraph.ends_full;
    let most_words = if ratio > 1.15 { 30 } else { 14 };
    (set_off || numbered)
        && lines.len() <= 3
        && lines[0].cells.count() <= 2
        && words::count(text) <= most_words
        && !text.starts_with(|c: char| c.is_lowercase() || "•◦▪-–".contains(c))
        && !text.ends_with(['.', ',', ';', '。'])
}

/// How many parts the number has that the text opens with: 2 for `3.1 Method`.
fn numbering(text: &str) -> usize {
    let (number, rest) = text.split_once(' ').unwrap_or_default();
    let parts = number.trim_end_matches('.').split('.');
    let is_number = parts.clone().all(|part| part.len() <= 2 && part.parse::<u8>().is_ok());
    if is_number && rest.starts_with(char::is_uppercase) { parts.count() } else { 0 }
}
