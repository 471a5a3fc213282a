//! Headings that have no markup.

use gistmill_core::split::is_punctuated;
use gistmill_core::{Block, BlockKind, words};

use super::turns::has_speaker_label;

/// A short, unpunctuated line that stands above punctuated prose is its heading. Many such lines in a
/// row are a list or a chat instead.
pub fn mark(text: &str, blocks: &mut [Block]) {
    const MAX_RUN: usize = 3;
    let could_head = |block: &Block| {
        let line = &text[block.span];
        block.kind == BlockKind::Paragraph
            && line.len() < 240
            && !is_punctuated(line)
            && !line.ends_with([',', ';', ':', '—', '，', '：'])
            && !line.starts_with(char::is_lowercase)
            && words::count(line) <= 16
            && !has_speaker_label(line)
    };
    let mut run = 0;
    for index in 0..blocks.len() {
        if could_head(&blocks[index]) {
            run += 1;
            continue;
        }
        if (1..=MAX_RUN).contains(&run) {
            let body = &text[blocks[index].span];
            let is_body = blocks[index].kind != BlockKind::Paragraph
                || body.len() >= 240
                || body.ends_with(':')
                || is_punctuated(body);
            if is_body && !has_speaker_label(body) {
                blocks[index - run..index]
                    .iter_mut()
                    .for_each(|block| block.kind = BlockKind::Heading);
            }
        }
        run = 0;
    }
}
