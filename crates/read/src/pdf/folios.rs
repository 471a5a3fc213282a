//! The number that each page bears: its label in the file, or else the folio that is printed in its margin.

use std::collections::BTreeMap;

use gistmill_core::numerals;
use gistmill_core::split::is_punctuated;
use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::object::{self, Array, Dict, Name};

use super::lines::Line;
use super::paragraphs::Page;
use super::strings;

/// The share of a page's height, at its top and at its foot, in which a folio stands.
const MARGIN: f32 = 0.25;

/// Gives each page the number that it bears, where that is not its place in the file.
pub fn assign(pdf: Option<&Pdf>, pages: &mut [Page]) {
    let labels = pdf.map_or_default(labels);
    for page in pages.iter_mut() {
        page.label = labels
            .range(..page.number)
            .next_back()
            .and_then(|(first, range)| label(range, page.number - 1 - first));
    }
    // Many programs label every file from 1, whatever its pages say.
    let is_own =
        |page: &Page| page.label.as_ref().is_some_and(|label| *label != page.number.to_string());
    if !pages.iter().any(is_own) {
        assign_printed(pages);
    }
    pages.iter_mut().filter(|page| !is_own(page)).for_each(|page| page.label = None);
}

/// The ranges of the catalog's number tree, by the index of their first pages.
fn labels(pdf: &Pdf) -> BTreeMap<usize, Dict<'_>> {
    let catalog = pdf.xref().get::<Dict>(pdf.xref().root_id());
    let (mut ranges, mut nodes) =
        (BTreeMap::new(), Vec::from_iter(catalog.and_then(|it| it.get::<Dict>("PageLabels"))));
    // A tree may be a cycle.
    for _ in 0..1000 {
        let Some(node) = nodes.pop() else { break };
        nodes.extend(
            node.get::<Array>("Kids").iter().flat_map(|kids| kids.filter_iter::<Dict>()).take(1000),
        );
        let pairs = node.get::<Array>("Nums").unwrap_or_default();
        let mut pairs = pairs.flex_iter();
        while let Some((first, range)) =
            pairs.next::<u32>().and_then(|first| Some((first, pairs.next::<Dict>()?)))
        {
            ranges.insert(first as usize, range);
        }
    }
    ranges
}

/// The label of a range's page. One without a number, such as `Cover` or a slide's title, cites nothing.
fn label(range: &Dict, index: usize) -> Option<String> {
    let number = range.get::<u32>("St").unwrap_or(1) as usize + index;
    let prefix = range
        .get::<object::String>("P")
        .map_or_default(|prefix| strings::decode(prefix.as_bytes()));
    let numeral = match range.get::<Name>("S").as_deref() {
        Some(b"r") => numerals::roman(number),
        Some(b"R") => numerals::roman(number).to_uppercase(),
        Some(b"a") => numerals::letters(number),
        Some(b"A") => numerals::letters(number).to_uppercase(),
        Some(_) => number.to_string(),
        None if prefix.contains(char::is_numeric) || numerals::from_roman(&prefix).is_some() => {
            String::new()
        }
        None => return None,
    };
    Some(prefix + &numeral)
        .filter(|label| label.len() <= 12 && !label.contains(|c: char| c.is_control() || c == ' '))
}

/// A number in the margin is a folio if those on pages nearby are as far from their own places in the file.
fn assign_printed(pages: &mut [Page]) {
    let offsets: Vec<_> = pages.iter().map(offsets).collect();
    // Among many pages, two agree by chance.
    let least = if pages.len() > 4 { 2 } else { 1 };
    let agreed = |at: usize| {
        let near = (at.saturating_sub(4)..offsets.len().min(at + 5)).filter(|&other| other != at);
        let votes = |offset: &&(bool, isize)| {
            near.clone().filter(|&other| offsets[other].contains(offset)).count()
        };
        offsets[at].iter().filter(|offset| votes(offset) >= least).max_by_key(votes).copied()
    };
    let agreed: Vec<_> = (0..pages.len()).map(agreed).collect();
    for (at, page) in pages.iter_mut().enumerate() {
        // The first page of a chapter or an article often has none.
        let offset = agreed[at]
            .or(agreed.get(at + 1).copied().flatten())
            .or(agreed.get(at.wrapping_sub(1)).copied().flatten());
        page.label = offset.and_then(|(is_roman, offset)| {
            let number = page.number.checked_add_signed(offset).filter(|&number| number > 0)?;
            Some(if is_roman { numerals::roman(number) } else { number.to_string() })
        });
    }
}

/// For each number in the page's outermost lines that may be a folio: whether it is Roman, and how far it
/// is from the page's place.
fn offsets(page: &Page) -> Vec<(bool, isize)> {
    let baselines = page.lines.iter().map(|line| line.baseline);
    let (top, foot) = (baselines.clone().fold(f32::MAX, f32::min), baselines.fold(0.0, f32::max));
    let is_outermost = |line: &&Line| {
        line.baseline > foot - line.size * 1.5 && line.baseline > page.height * (1.0 - MARGIN)
            || line.baseline < top + line.size * 1.5 && line.baseline < page.height * MARGIN
    };
    // A running head has a left, a middle and a right at most, and no rows like it beside it.
    let is_row = |line: &Line| {
        let is_alike = |other: &&Line| {
            other.cells.count() == line.cells.count()
                && (other.baseline - line.baseline).abs() < line.size * 5.0
        };
        line.cells.count() > 3
            || line.cells.count() > 1 && page.lines.iter().filter(is_alike).count() > 2
    };
    let lines = page.lines.iter().filter(is_outermost).take(16);
    // A footnote opens with a number too.
    let lines = lines
        .filter(|line| !is_row(line) && (line.cells.count() > 1 || !is_punctuated(&line.text)));
    let number = |word: &str| {
        let word = word.trim_matches(['-', '–', '[', ']', '(', ')']);
        word.parse::<u16>()
            .ok()
            .map(|number| (false, usize::from(number)))
            .or_else(|| Some((true, numerals::from_roman(word)?)))
    };
    lines
        .flat_map(|line| line.text.split(['\t', '|']))
        .flat_map(candidates)
        .filter_map(number)
        .map(|(is_roman, number)| (is_roman, number as isize - page.number as isize))
        .collect()
}

/// The words of a cell that stand where a folio does: at its ends, or before the count of pages.
fn candidates(cell: &str) -> Vec<&str> {
    let words = cell.split(' ').filter(|word| word.contains(char::is_alphanumeric));
    let words = Vec::from_iter(words);
    let is_year = |word: &str| word.parse().is_ok_and(|year: u16| (1900..2100).contains(&year));
    let is_count = |word: &str| word.parse::<u16>().is_ok() && !is_year(word);
    match words[..] {
        [] => Vec::new(),
        // `7 July 2015`
        [_, _, year] if is_year(year) => Vec::new(),
        // `3/12`, which has one stroke fewer than a date.
        [.., last]
            if let Some((page, count)) = last.split_once('/')
                && is_count(count) =>
        {
            vec![page]
        }
        // `3 / 12`
        [.., page, count] if cell.contains(" / ") && is_count(page) && is_count(count) => {
            vec![page]
        }
        // `Page 3 of 12`
        [.., page, _, last] if is_count(last) => vec![words[0], page, last],
        [first, ..] => vec![first, words[words.len() - 1]],
    }
}
