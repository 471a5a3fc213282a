//! List items whose numbers or bullets were typed, and not marked up.

use gistmill_core::{Block, BlockKind};

use super::set_aside;
use crate::text::marker_length;

pub fn mark(text: &str, blocks: &mut Vec<Block>) {
    let mut markers = Vec::new();
    for block in blocks.iter_mut().filter(|block| block.kind == BlockKind::Paragraph) {
        let words = &text[block.span.clone()];
        // At the start of a block, `b.` is no abbreviation if a capital follows it.
        let lettered = matches!(words.as_bytes(), [b'a'..=b'z', b'.', b' ', b'A'..=b'Z', ..]);
        if let Some(length) = marker_length(words).or(lettered.then_some(3)) {
            markers.push(block.span.start..block.span.start + length);
            block.kind = BlockKind::ListItem;
        }
    }
    set_aside(text, blocks, &markers);
}
