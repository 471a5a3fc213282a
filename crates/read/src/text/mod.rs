//! Plain text. The text stays as it is, so offsets index the caller's own string; only its blocks are
//! found, from blank lines and from the shapes of lines.

mod line;
mod tables;
mod wrapping;

use gistmill_core::document::trim;
use gistmill_core::words::has_words;
use gistmill_core::{Block, BlockKind, Document};
use line::{Line, Shape};

use crate::structure::{self, Medium};

/// Reads plain text.
pub fn parse(text: impl Into<String>) -> Document {
    parse_as(text.into(), Medium::Unknown)
}

/// Reads plain text of a known kind.
pub(crate) fn parse_as(text: String, medium: Medium) -> Document {
    let lines = line::classify(&text, medium);
    let (mut blocks, mut tables) = (Vec::new(), Vec::new());
    let is_row = |line: &Line| line.shape == Shape::Block(BlockKind::Table);
    let is_ruled_row = |line: &Line| is_row(line) || line.shape == Shape::Rule;
    for run in lines.chunk_by(|a, b| {
        a.shape.is_prose() && b.shape.is_prose() || is_ruled_row(a) && is_ruled_row(b)
    }) {
        let kind = match run[0].shape {
            _ if run.iter().any(is_row) => {
                tables.push(tables::read(&text, run, &mut blocks));
                continue;
            }
            Shape::Blank | Shape::Rule => continue,
            Shape::Block(kind) => kind,
            Shape::Prose | Shape::Item { .. } => {
                add_prose(&text, run, &mut blocks);
                continue;
            }
        };
        blocks.push(Block::new(run[0].span, kind));
    }
    let mut document = Document::verbatim(text, blocks);
    document.set_tables(tables);
    structure::annotate(document, medium)
}

/// Reads a log. Each line that opens with a time is a record of its own, unless it is a chat's.
pub(crate) fn parse_log(text: String) -> Document {
    let lines = line::classify(&text, Medium::Unknown);
    let filled = lines.iter().filter(|line| has_words(&text[line.span]));
    let (mut blocks, mut stamps, mut nicks) = (Vec::new(), 0, 0);
    for line in filled {
        let record = structure::stamps::leading(&text[line.span]).map(|(_, record)| record);
        let start = line.span.end - record.map_or(text[line.span].len(), str::len);
        let label = structure::turns::label(&text[line.span]);
        // A program names a level or a part of itself where a chat names a person.
        nicks += usize::from(label.is_some_and(|label| {
            text[start..].starts_with('<')
                || label.name.contains(char::is_lowercase)
                    && structure::is_name(label.name)
                    && !structure::turns::is_field(label.name)
        }));
        stamps += usize::from(record.is_some());
        // A trace is indented under its record.
        let is_trace = record.is_none()
            && (text[..start].ends_with([' ', '\t'])
                || line.shape == Shape::Block(BlockKind::Code));
        let stamp = Block::new(trim(&text, line.span.start..start), BlockKind::Boilerplate);
        let record = Block::new(
            start..line.span.end,
            if is_trace { BlockKind::Code } else { BlockKind::Paragraph },
        );
        blocks.extend([stamp, record].into_iter().filter(|block| !block.span.is_empty()));
    }
    if stamps == 0 || nicks * 3 > stamps { parse(text) } else { Document::verbatim(text, blocks) }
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
