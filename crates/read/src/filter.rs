//! Filters that keep some of the pages or sections of a document.

use std::ops::RangeInclusive;
use std::str::FromStr;

use gistmill_core::split::Splitter;
use gistmill_core::{Block, BlockKind, Document, Language, Message};

use crate::error::ErrorKind;

/// A set of pages, written as in `1-3,7,10-`. They count from 1 at the start of the file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pages(Vec<RangeInclusive<usize>>);

impl Pages {
    pub(crate) fn contains(&self, page: usize) -> bool {
        self.0.iter().any(|range| range.contains(&page))
    }
}

impl FromStr for Pages {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let range = |part: &str| {
            let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
            let first: usize = first.trim().parse().ok()?;
            let last =
                if last.trim().is_empty() { usize::MAX } else { last.trim().parse().ok()? };
            (1..=last).contains(&first).then_some(first..=last)
        };
        let ranges = text.split(',').map(range).collect::<Option<_>>();
        ranges
            .map(Self)
            .ok_or_else(|| format!("`{text}` is no set of pages; write it as in 1-3,7,10-"))
    }
}

pub fn keep_pages(document: &mut Document, pages: &Pages) -> Result<(), ErrorKind> {
    let text = document.text();
    let page = |offset| document.recorded(offset).and_then(|(_, location)| location.page);
    let last = document.blocks().iter().filter_map(|block| page(block.span.end - 1)).max();
    let last = last.ok_or_else(|| {
        let message =
            Message::new("it has no pages, which only PDFs, slides and scans have; try a section");
        ErrorKind::NoSuchPart(message.option("sections"))
    })?;
    let wanted = |offset| page(offset).is_some_and(|page| pages.contains(page));
    let splitter = Splitter::new(text, Language::detect(std::slice::from_ref(document)));
    let (mut kept, mut heading) = (Vec::<Block>::new(), None);
    for block in document.blocks() {
        let mut spans: Vec<gistmill_core::Span> = Vec::new();
        let mut joins = false;
        // A paragraph may cross pages, and a sentence belongs to the page that it starts on.
        splitter.split(text, block.span, |sentence| {
            let keep = wanted(sentence.start);
            match spans.last_mut() {
                Some(span) if keep && joins => span.end = sentence.end,
                _ if keep => spans.push(sentence),
                _ => {}
            }
            joins = keep;
        });
        if block.kind == BlockKind::Heading {
            heading = spans.is_empty().then(|| block.clone());
        } else if !spans.is_empty() {
            // The heading on an earlier page still names the section.
            kept.extend(heading.take());
        }
        kept.extend(spans.into_iter().map(|span| Block { span, ..block.clone() }));
    }
    if kept.is_empty() {
        let message = format!("those pages have no text; its last page with any is {last}");
        return Err(ErrorKind::NoSuchPart(message.into()));
    }
    document.narrow(kept);
    Ok(())
}

/// Keeps the sections with these names; a name that no heading has in full may be part of one. A thread
/// of mail is a section, under its subject.
pub fn keep_sections(documents: &mut Vec<Document>, names: &[String]) -> Result<(), ErrorKind> {
    let headings_of = |document: &Document| {
        let blocks = document.blocks().iter().filter(|block| block.kind == BlockKind::Heading);
        blocks.map(|block| document.heading(block)).collect::<Vec<_>>()
    };
    let headings: Vec<_> = documents.iter().flat_map(headings_of).collect();
    let mut chosen = std::collections::BTreeSet::new();
    for name in names {
        let wanted = words(name);
        let matching = |test: &dyn Fn(&[String]) -> bool| {
            headings
                .iter()
                .filter(|heading| !wanted.is_empty() && test(&words(heading)))
                .collect::<Vec<_>>()
        };
        let mut found = matching(&|heading| {
            // By its words, by its number, or by both.
            let number =
                heading.iter().take_while(|word| word.starts_with(char::is_numeric)).count();
            [heading, &heading[number..], &heading[..number]].contains(&&wanted[..])
        });
        if found.is_empty() {
            found = matching(&|heading| heading.join(" ").contains(&wanted.join(" ")));
        }
        if found.is_empty() {
            return Err(ErrorKind::NoSuchPart(match &headings[..headings.len().min(20)] {
                [] => Message::new("it has no headings; ask for no section").option("sections"),
                some => {
                    format!("it has no section `{name}`; its headings begin: {}", some.join("; "))
                        .into()
                }
            }));
        }
        chosen.extend(found);
    }
    documents.retain_mut(|document| {
        let mut open: Option<u8> = None;
        let within = |block: &&Block| {
            if block.kind == BlockKind::Heading {
                let heading = document.heading(block);
                let level = level(document, block);
                open = open
                    .filter(|&outer| level > outer)
                    .or(chosen.contains(&heading).then_some(level));
            }
            open.is_some()
        };
        let kept: Vec<_> = document.blocks().iter().filter(within).cloned().collect();
        document.narrow(kept);
        !document.blocks().is_empty()
    });
    Ok(())
}

/// A heading's level. Where the format gives none, its `#` marks or its number do, and a bare line is
/// below all others.
fn level(document: &Document, heading: &Block) -> u8 {
    let first = document.text()[heading.span].split_whitespace().next().unwrap_or_default();
    match heading.level {
        0 if first.starts_with('#') => first.len().min(9) as u8,
        0 if first.starts_with(char::is_numeric) => 10 + words(first).len().min(9) as u8,
        0 => u8::MAX,
        level => level,
    }
}

fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}
