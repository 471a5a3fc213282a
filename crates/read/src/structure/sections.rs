//! Sections that are known by their headings: the abstract, and front and back matter.
//!
//! A heading alone is weak evidence (a manual may explain "References"), so its section must also have
//! the expected content.

use gistmill_core::language::{WordList, lists};
use gistmill_core::split::is_punctuated;
use gistmill_core::{Block, BlockKind, Role};

use super::cues::{is_one_of, mark_boilerplate};

const PARTS: [(Part, WordList); 5] = [
    (Part::Abstract, lists::ABSTRACT_HEADINGS),
    (Part::Citations, lists::REFERENCE_HEADINGS),
    (Part::Contents, lists::CONTENTS_HEADINGS),
    (Part::Listing, lists::LISTING_HEADINGS),
    (Part::BackMatter, lists::BACK_MATTER_HEADINGS),
];
const MAX_ABSTRACT: usize = 4000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Abstract,
    Citations,
    Contents,
    Listing,
    BackMatter,
}

pub fn mark(text: &str, blocks: &mut Vec<Block>) {
    mark_ebook_licence(text, blocks);
    split_run_in_abstract(text, blocks);
    // Each section is looked at once, however many headings in it match.
    let mut seen = 0;
    for index in 0..blocks.len() {
        let heading = blocks[index].clone();
        if index < seen
            || heading.size() > 48
            || !matches!(heading.kind, BlockKind::Heading | BlockKind::Paragraph)
        {
            continue;
        }
        let name = text[heading.span].trim_start_matches(|c: char| !c.is_alphabetic());
        let name =
            name.split_once(". ").filter(|(n, _)| n.len() < 5).map_or(name, |(_, rest)| rest);
        let Some(&(part, _)) = PARTS.iter().find(|(_, names)| is_one_of(name, *names)) else {
            continue;
        };
        let lists = matches!(part, Part::Contents | Part::Listing);
        let (before, rest) = blocks.split_at_mut(index);
        let (own, rest) = rest.split_at_mut(1);
        // Only a bibliography or a listing has parts of its own.
        let is_part = |block: &Block| {
            (lists || part == Part::Citations)
                && heading.level > 0
                && !(1..=heading.level).contains(&block.level)
        };
        let ends = |block: &Block| block.kind == BlockKind::Heading && !is_part(block);
        let end = rest.iter().position(ends).unwrap_or(rest.len());
        let section = &mut rest[..end];
        let words = |block: &Block| &text[block.span];
        let boilerplate = match part {
            Part::Abstract if heading.span.start <= MAX_ABSTRACT.max(text.len() / 5) => {
                own[0].kind = BlockKind::Heading;
                mark_abstract(text, before, section);
                0
            }
            Part::Citations => {
                let cited = section.iter().map(words).filter(|words| cites(words));
                let (years, size) = (cited.map(str::len), section.iter().map(|block| block.size()));
                let is_prose =
                    section.iter().any(|block| block.size() > 300 && !is_dense(words(block)));
                let share = years.sum::<usize>() as f64 / size.sum::<usize>().max(1) as f64;
                if share > 0.8 || share > 0.4 && !is_prose || share > 0.4 && end > 12 {
                    end
                } else {
                    0
                }
            }
            Part::Contents | Part::Listing => {
                let is_prose = |block: &Block| {
                    let words = words(block);
                    block.kind == BlockKind::Paragraph && words.len() > 120 && is_punctuated(words)
                };
                section.iter().position(is_prose).unwrap_or(end)
            }
            Part::BackMatter if end <= 4 => end,
            _ => 0,
        };
        if boilerplate > 0
            && part == Part::Contents
            && heading.span.start < (text.len() / 10).min(8000)
        {
            // What stands before the contents is the cover.
            let cover = before
                .iter_mut()
                .filter(|block| block.kind == BlockKind::Paragraph && block.size() < 160);
            cover.for_each(|block| block.kind = BlockKind::Boilerplate);
        }
        if boilerplate > 0 {
            let role = match part {
                Part::Citations if is_one_of(name, lists::NOTE_HEADINGS) => Role::Footnote,
                Part::Citations => Role::References,
                _ if lists => Role::Contents,
                _ => Role::Boilerplate,
            };
            if lists {
                own[0].set_aside(role)
            } else {
                own[0].kind = BlockKind::Heading
            }
            section[..boilerplate].iter_mut().for_each(|block| block.set_aside(role));
        }
        seen = index + if lists { boilerplate } else { end };
    }
}

/// Marks the abstract, and marks the authors and affiliations above it as boilerplate.
fn mark_abstract(text: &str, before: &mut [Block], section: &mut [Block]) {
    let start = section.first().map_or(0, |block| block.span.start);
    let fits = section.last().is_some_and(|last| last.span.end - start <= MAX_ABSTRACT);
    let prose = section.iter_mut().filter(|block| block.kind == BlockKind::Paragraph);
    // Where no heading ends it soon, only its first paragraph is sure.
    prose
        .take(if fits { usize::MAX } else { 1 })
        .for_each(|block| block.kind = BlockKind::Abstract);
    if start <= MAX_ABSTRACT {
        let title = before.iter().position(|block| block.kind == BlockKind::Heading);
        for (index, block) in before.iter_mut().enumerate() {
            let words = &text[block.span];
            if Some(index) != title && (words.len() < 200 || !is_punctuated(words)) {
                block.kind = BlockKind::Boilerplate;
            }
        }
    }
}

/// `Abstract—We show...` becomes a heading and a paragraph.
fn split_run_in_abstract(text: &str, blocks: &mut Vec<Block>) {
    let early = blocks.iter().take_while(|block| block.span.start < MAX_ABSTRACT);
    let found = early.enumerate().find_map(|(index, block)| {
        let words = &text[block.span];
        let rest = {
            let (name, _) = words[..words.floor_char_boundary(40)]
                .split_once([':', '.', '—', '–', '-', '：'])?;
            lists::ABSTRACT_HEADINGS.is_in_any_language(name).then(|| &words[name.len()..])?
        };
        let body = rest.trim_start().strip_prefix([':', '.', '—', '–', '-', '：'])?.trim_start();
        (body.len() > 80).then_some((index, block.span.end - body.len()))
    });
    if let Some((index, body)) = found {
        let start = std::mem::replace(&mut blocks[index].span.start, body);
        let label = gistmill_core::document::trim(text, start..body);
        blocks.insert(index, Block::new(label, BlockKind::Heading));
    }
}

/// Public-domain e-books put their licence outside `*** START OF` and `*** END OF`. A file may join several
/// works, so a stretch that is longer than a header or a licence is content.
fn mark_ebook_licence(text: &str, blocks: &mut Vec<Block>) {
    const HEADER: usize = 10_000;
    const LICENCE: usize = 30_000;
    if text.len() < 4000 {
        return;
    }
    let (mut spans, mut outside) = (Vec::new(), Some((0, HEADER)));
    for span in blocks.iter().map(|block| block.span) {
        let line = text[span].strip_prefix("***").unwrap_or_default().trim_start();
        if line.starts_with("START OF TH") {
            let frame = outside.take().filter(|(start, most)| span.start - start <= *most);
            spans.push((frame.map_or(span.start, |(start, _)| start)..span.end).into());
        } else if line.starts_with("END OF TH") {
            outside = Some((span.start, LICENCE + HEADER));
            spans.push(span);
        }
    }
    let last = outside.filter(|&(start, _)| start > 0 && text.len() - start <= LICENCE);
    spans.extend(last.map(|(start, _)| gistmill_core::Span { start, end: text.len() }));
    mark_boilerplate(text, blocks, &spans);
}

fn years(text: &str) -> usize {
    let is_year = |digits: &&str| digits.len() == 4 && ("1500".."2100").contains(digits);
    text.split(|c: char| !c.is_ascii_digit()).filter(is_year).count()
}

/// Whether it could be an entry of a bibliography.
fn cites(text: &str) -> bool {
    years(text) > 0 || text.contains("://") || text.starts_with('[')
}

/// Whether it has the dense punctuation of a bibliography.
fn is_dense(text: &str) -> bool {
    text.matches(['.', ',', ':', '。', '、']).count() * 20 > text.len()
}
