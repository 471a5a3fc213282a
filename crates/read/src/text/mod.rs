//! Plain text. The text stays as it is, so offsets index the caller's own string; only its blocks are
//! found, from blank lines and from the shapes of lines.

mod line;
mod wrapping;

use gistmill_core::document::trim;
use gistmill_core::words::has_words;
use gistmill_core::{Block, BlockKind, Document};
use line::{Line, Shape};

use crate::structure::{self, Genre};

/// Reads plain text.
pub fn parse(text: impl Into<String>) -> Document {
    parse_as(text.into(), Genre::Unknown)
}

/// Reads plain text of a known kind.
pub(crate) fn parse_as(text: String, genre: Genre) -> Document {
    let lines = line::classify(&text);
    let mut blocks = Vec::new();
    for run in lines.chunk_by(|a, b| a.shape.is_prose() && b.shape.is_prose()) {
        let kind = match run[0].shape {
            Shape::Blank | Shape::Rule => continue,
            Shape::Block(kind) => kind,
            Shape::Prose | Shape::Item { .. } => {
                add_prose(&text, run, &mut blocks);
                continue;
            }
        };
        blocks.push(Block::new(run[0].span, kind));
    }
    structure::annotate(Document::verbatim(text, blocks), genre)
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
        if has_words(&text[marker]) {
            blocks.push(Block::new(marker, BlockKind::Boilerplate));
        }
        blocks.push(Block::new(content..end, BlockKind::ListItem));
    }
}
