//! List items whose numbers or bullets were typed, and not marked up.

use gistmill_core::numerals::from_roman;
use gistmill_core::{Block, BlockKind};

use super::cues::mark_boilerplate;

pub fn mark(text: &str, blocks: &mut Vec<Block>) {
    let mut markers = Vec::new();
    for block in blocks.iter_mut().filter(|block| block.kind == BlockKind::Paragraph) {
        let words = &text[block.span];
        // At the start of a block, `b.` is no abbreviation if a capital follows it.
        let lettered = matches!(words.as_bytes(), [b'a'..=b'z', b'.', b' ', b'A'..=b'Z', ..]);
        if let Some(length) = marker_length(words).or(lettered.then_some(3)) {
            markers.push((block.span.start..block.span.start + length).into());
            block.kind = BlockKind::ListItem;
        }
    }
    mark_boilerplate(text, blocks, &markers);
}

/// The length of a leading `- `, `• `, `3. `, `(a) ` or the like.
pub fn marker_length(line: &str) -> Option<usize> {
    let head = &line[..line.floor_char_boundary(8)];
    let marker = &line[..head.find(char::is_whitespace)?];
    let label = marker.strip_suffix(['.', ')']).map(|label| label.trim_start_matches('('));
    let numbered = label.is_some_and(|label| {
        let number =
            (1..=2).contains(&label.len()) && label.bytes().all(|byte| byte.is_ascii_digit());
        let is_letter = label.len() == 1
            && (label.starts_with(char::is_lowercase)
                || marker.starts_with('(') && label.starts_with(char::is_uppercase));
        number || marker.ends_with(')') && (is_letter || from_roman(label).is_some())
    });
    let bullet = matches!(marker, "-" | "*" | "+" | "•" | "◦" | "▪" | "‣" | "·" | "●" | "○");
    (numbered || bullet).then(|| line.len() - line[marker.len()..].trim_start().len())
}
