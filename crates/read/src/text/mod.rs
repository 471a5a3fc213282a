//! Plain text. The text stays as it is, so offsets index the caller's own string; only its blocks are
//! found, from blank lines and from the shapes of lines.

mod line;
mod wrapping;

use gistmill_core::document::trim;
use gistmill_core::split::is_punctuated;
use gistmill_core::words::{self, has_words};
use gistmill_core::{Block, BlockKind, Document};
use line::{Line, Shape};

use crate::aside;
pub use crate::aside::Genre;

/// Reads plain text.
pub fn parse(text: impl Into<String>) -> Document {
    parse_as(text.into(), Genre::Unknown)
}

/// Reads plain text of a known kind.
pub fn parse_as(text: String, genre: Genre) -> Document {
    let lines = line::classify(&text);
    let mut blocks = Vec::new();
    for run in lines.chunk_by(|a, b| a.shape.is_prose() && b.shape.is_prose()) {
        let kind = match run[0].shape {
            Shape::Blank | Shape::Rule => continue,
            Shape::Set(kind) => kind,
            Shape::Prose | Shape::Item { .. } => {
                add_prose(&text, run, &mut blocks);
                continue;
            }
        };
        blocks.push(Block::new(run[0].span.clone(), kind));
    }
    mark_headings(&text, &mut blocks);
    aside::mark(Document::verbatim(text, blocks), genre)
}

/// Adds the blocks of a run of lines with no blank line among them.
fn add_prose(text: &str, lines: &[Line], blocks: &mut Vec<Block>) {
    for block in wrapping::blocks(text, lines) {
        let (first, end) = (&block[0], block[block.len() - 1].span.end);
        let Shape::Item { content } = first.shape else {
            blocks.push(Block::new(first.span.start..end, BlockKind::Paragraph));
            continue;
        };
        let marker = trim(text, first.span.start..content);
        if has_words(&text[marker.clone()]) {
            blocks.push(Block::new(marker, BlockKind::Boilerplate));
        }
        blocks.push(Block::new(content..end, BlockKind::ListItem));
    }
}

/// A short, unpunctuated line that stands above punctuated prose is its heading. Many such lines in a
/// row are a list or a chat instead.
pub(crate) fn mark_headings(text: &str, blocks: &mut [Block]) {
    const LONGEST_RUN: usize = 3;
    let could_head = |block: &Block| {
        let line = &text[block.span.clone()];
        block.kind == BlockKind::Paragraph
            && line.len() < 240
            && !is_punctuated(line)
            && !line.ends_with([',', ';', ':', '，', '：'])
            && !line.starts_with(char::is_lowercase)
            && words::count(line) <= 16
            && !line::names_speaker(line)
    };
    let mut run = 0;
    for index in 0..blocks.len() {
        if could_head(&blocks[index]) {
            run += 1;
            continue;
        }
        if (1..=LONGEST_RUN).contains(&run) {
            let body = &text[blocks[index].span.clone()];
            let is_body = blocks[index].kind != BlockKind::Paragraph
                || body.len() >= 240
                || body.ends_with(':')
                || is_punctuated(body);
            if is_body && !line::names_speaker(body) {
                blocks[index - run..index]
                    .iter_mut()
                    .for_each(|block| block.kind = BlockKind::Heading);
            }
        }
        run = 0;
    }
}
