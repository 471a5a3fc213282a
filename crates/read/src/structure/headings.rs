//! Headings that have no markup, and paragraphs that have a heading's.

use gistmill_core::document::trim;
use gistmill_core::split::is_punctuated;
use gistmill_core::{Block, BlockKind, words};

use super::cues::is_name;
use super::lists::marker_length;
use super::turns::has_speaker_label;

/// Contracts give whole clauses a heading's style, for its numbering. Those are prose, after their number
/// and any few words that name them.
pub fn unmark_prose(text: &str, blocks: &mut Vec<Block>) {
    let is_prose = |block: &Block| {
        let words = &text[block.span];
        let ends = || {
            words
                .trim_end_matches(['”', '"', ')'])
                .trim_suffix(" and")
                .trim_suffix(" or")
                .ends_with(['.', ';', ':', '。'])
        };
        block.kind == BlockKind::Heading
            && block.level > 0
            && block.size() > 90
            && ends()
            && words::count(words) > 16
    };
    if !blocks.iter().any(is_prose) {
        return;
    }
    let divide = |block: Block| {
        if !is_prose(&block) {
            return [Some(block), None];
        }
        let words = &text[block.span];
        let number = words.split_once(' ').map(|(first, _)| first).filter(|first| {
            first.len() < 10 && (first.contains(char::is_numeric) || first.ends_with(['.', ')']))
        });
        let number = number.map_or(0, |number| number.len() + 1);
        let name = words[number..]
            .split_once(". ")
            .map(|(name, _)| name)
            .filter(|name| words::count(name) <= 8 && is_name(name));
        let (length, kind) = name.map_or((number, BlockKind::Boilerplate), |name| {
            (number + name.len() + 2, BlockKind::Heading)
        });
        let (start, end) = (block.span.start, block.span.end);
        let head = Block {
            span: trim(text, start..start + length),
            kind,
            level: if name.is_some() { block.level } else { 0 },
            role: None,
        };
        [
            (length > 0).then_some(head),
            Some(Block::new(trim(text, start + length..end), BlockKind::Paragraph)),
        ]
    };
    *blocks = std::mem::take(blocks).into_iter().flat_map(divide).flatten().collect();
}

/// A short, unpunctuated line that stands above punctuated prose is its heading. Many such lines in a
/// row are a list or a chat instead.
pub fn mark(text: &str, blocks: &mut Vec<Block>) {
    const MAX_RUN: usize = 3;
    mark_numbered(text, blocks);
    let could_head = |block: &Block| {
        let line = &text[block.span];
        block.kind == BlockKind::Paragraph
            && line.len() < 240
            && !is_punctuated(line)
            && !line.ends_with([',', ';', ':', '—', '，', '：'])
            && !line.starts_with(char::is_lowercase)
// An item of a clause may end in `; or`.
&& !(marker_length(line).is_some_and(|length| line[length..].starts_with(char::is_lowercase)))
            && words::count(line) <= 16
&& line.contains(char::is_alphabetic)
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
                || body.ends_with([':', ';'])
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

/// `3. GOVERNING LAW` has the form of an item. It is a heading if it is alone in its list, and prose or lettered
/// clauses follow it.
fn mark_numbered(text: &str, blocks: &mut Vec<Block>) {
    let number = |at: usize| {
        let marker = blocks
            .get(at)
            .filter(|marker| marker.kind == BlockKind::Boilerplate && marker.size() <= 8)?;
        blocks
            .get(at + 1)
            .filter(|item| item.kind == BlockKind::ListItem)
            .map(|_| &text[marker.span])
    };
    let is_decimal = |at: usize| {
        number(at).is_some_and(|number| {
            number.strip_suffix('.').is_some_and(|digits| digits.parse::<u8>().is_ok())
        })
    };
    let is_heading = |&at: &usize| {
        let title = &text[blocks[at + 1].span];
        let has_body = !is_decimal(at + 2)
            && (number(at + 2).is_some()
                || blocks.get(at + 2).is_some_and(|next| next.kind == BlockKind::Paragraph));
        title.starts_with(char::is_uppercase)
            && words::count(title) <= 10
            && (!is_punctuated(title) && !title.ends_with([':', ';', ','])
                || title.ends_with('.') && is_name(title) && !title.contains(". "))
            && has_body
            && !at.checked_sub(2).is_some_and(is_decimal)
    };
    let headings =
        Vec::from_iter((0..blocks.len()).filter(|&at| is_decimal(at)).filter(is_heading));
    for &at in &headings {
        blocks[at + 1] =
            Block::new(blocks[at].span.start..blocks[at + 1].span.end, BlockKind::Heading);
    }
    let mut at = 0..;
    blocks.retain(|_| at.next().is_some_and(|at| headings.binary_search(&at).is_err()));
}
