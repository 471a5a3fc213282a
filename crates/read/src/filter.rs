//! Filters that keep some of the pages or sections of a document.

use std::ops::RangeInclusive;
use std::str::FromStr;

use gistmill_core::language::lists;
use gistmill_core::split::Splitter;
use gistmill_core::{Block, Document, Language, Message, Section};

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
    let mut kept = Vec::new();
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
        kept.extend(spans.into_iter().map(|span| Block { span, ..block.clone() }));
    }
    if kept.is_empty() {
        let message = format!("those pages have no text; its last page with any is {last}");
        return Err(ErrorKind::NoSuchPart(message.into()));
    }
    document.narrow(kept);
    Ok(())
}

/// Keeps the sections with these names or numbers, with their subsections. A name that no heading has in full may
/// be part of one. A thread of mail is a section, under its subject.
pub fn keep_sections(documents: &mut Vec<Document>, names: &[String]) -> Result<(), ErrorKind> {
    let all = || {
        documents.iter().enumerate().flat_map(|(index, document)| {
            document.sections().iter().map(move |section| (index, section))
        })
    };
    let mut chosen = vec![Vec::new(); documents.len()];
    for name in names {
        let wanted = words(name);
        let is_exact = |document: &Document, section: &Section| {
            let (text, reference) = (document.text(), words(&document.reference(section)));
            let spellings = [
                words(&document.heading(section)),
                words(&text[section.title]),
                words(&text[section.number]),
            ];
            // `7.2` and `Section 7.2` are the same clause.
            spellings.contains(&wanted)
                || !reference.is_empty() && without_keyword(&reference) == without_keyword(&wanted)
        };
        let is_partial = |document: &Document, section: &Section| {
            words(&document.heading(section)).join(" ").contains(&wanted.join(" "))
        };
        let matching =
            |test: &dyn Fn(&Document, &Section) -> bool| {
                Vec::from_iter(all().filter(|&(index, section)| {
                    !wanted.is_empty() && test(&documents[index], section)
                }))
            };
        let found = Some(matching(&is_exact))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| matching(&is_partial));
        if found.is_empty() {
            let titled = all().filter(|(_, section)| {
                section.is_heading || section.level == 1 || !section.title.is_empty()
            });
            let headings = Vec::from_iter(
                titled.take(20).map(|(index, section)| documents[index].heading(section)),
            );
            return Err(ErrorKind::NoSuchPart(match &headings[..] {
                [] => Message::new("it has no headings; ask for no section").option("sections"),
                some => {
                    format!("it has no section `{name}`; its headings begin: {}", some.join("; "))
                        .into()
                }
            }));
        }
        found.into_iter().for_each(|(index, section)| chosen[index].push(section.span.start));
    }
    for (document, mut starts) in documents.iter_mut().zip(chosen) {
        starts.sort_unstable();
        let is_chosen = |section: &Section| starts.binary_search(&section.span.start).is_ok();
        let kept = document
            .blocks()
            .iter()
            .filter(|block| document.sections_at(block.span.start).any(is_chosen));
        document.narrow(kept.cloned().collect());
    }
    documents.retain(|document| !document.blocks().is_empty());
    Ok(())
}

fn without_keyword(words: &[String]) -> &[String] {
    match words {
        [first, rest @ ..]
            if lists::CLAUSE_WORDS.in_any_language().has(first) && !rest.is_empty() =>
        {
            rest
        }
        _ => words,
    }
}

fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}
