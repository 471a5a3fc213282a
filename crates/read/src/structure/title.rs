//! A document's title, where the heading that opens it is not that: a court's name, `Exhibit 10.1`, `Introduction`.

use gistmill_core::document::fold_whitespace;
use gistmill_core::language::lists;
use gistmill_core::split::is_punctuated;
use gistmill_core::{BlockKind, Document, words};

use super::cues::{after, is_name, lines};

/// The title stands among this many lines, above the first long paragraph.
const OPENING: usize = 40;

/// Sets the title, unless the one that the document has so far is right.
pub fn mark(document: &mut Document) {
    let text = document.text();
    let is_prose = |span| {
        let block: &str = &text[span];
        block.len() > 160
            && is_punctuated(block)
            && block.bytes().filter(u8::is_ascii_uppercase).count() * 4 < block.len()
    };
    let blocks = document
        .blocks()
        .iter()
        .take_while(|block| !block.kind.is_content() || !is_prose(block.span));
    let shown = blocks
        .filter(|block| block.kind != BlockKind::Code)
        .flat_map(|block| lines(text, block.span));
    let opening = Vec::from_iter(
        shown
            .take(OPENING)
            .map(|span| text[span].trim_start_matches(['#', ' ']))
            .filter(|line| line.len() < 240),
    );
    let current = document.title();
    // A party's name may stand above the name of its agreement.
    let head = document.blocks().iter().skip_while(|block| block.kind == BlockKind::Boilerplate);
    let mut head = head.take_while(|block| block.kind == BlockKind::Heading && block.level == 0);
    let is_letterhead = document.title.is_none()
        && head.position(|block| names_kind(&text[block.span])).is_some_and(|at| at > 0);
    let is_wrong =
        is_letterhead || current.is_none_or(|title| names_nothing(title) || is_court(title));
    if !is_wrong || opening.is_empty() {
        return;
    }
    let found = case(&opening)
        .or_else(|| labelled(&opening))
        .or_else(|| opening.iter().find(|line| names_kind(line)).map(|line| fold_whitespace(line)));
    if found.is_some() || current.is_some_and(names_nothing) {
        document.title = Some(found.unwrap_or_default());
    }
}

/// Gives a document that shows no title the one that its file stores.
pub fn or_stored(document: &mut Document, stored: Option<String>) {
    if let Some(stored) = stored
        .map(|title| fold_whitespace(&title))
        .filter(|title| document.title().is_none() && !names_nothing(title))
    {
        document.title = Some(stored);
    }
}

fn lower_words(line: &str) -> impl DoubleEndedIterator<Item = String> {
    line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// Whether a heading could open any document: that of a usual section, a page's number or a file's name.
fn names_nothing(heading: &str) -> bool {
    let label = heading.split(':').next().unwrap_or(heading);
    let is_file = !heading.contains(' ') && crate::Format::from_path(heading).is_some();
    let is_field = label.len() < heading.len()
        && lower_words(label)
            .next_back()
            .is_some_and(|word| matches!(&*word, "date" | "time" | "title"));
    is_file
        || is_field
        || !words::has_words(heading)
        || lists::NOT_TITLES.is_in_any_language(heading.trim_matches(|c: char| !c.is_alphabetic()))
}

fn is_court(line: &str) -> bool {
    lists::COURTS.in_any_language().iter().any(|court| after(line, court).is_some())
        && words::count(line) <= 12
        && !line.contains(" v")
}

/// `Loan Agreement` or `Minutes`, set apart as a title is.
fn names_kind(line: &str) -> bool {
    !is_punctuated(line)
        && !line.ends_with([':', ','])
        && (2..=16).contains(&words::count(line))
        && is_name(&line.replace(" to ", " "))
        && lower_words(line)
            .next_back()
            .is_some_and(|word| lists::DOCUMENT_KINDS.is_in_any_language(&word))
}

/// What follows `Title:`, or stands under `Title`.
fn labelled(opening: &[&str]) -> Option<String> {
    opening.iter().enumerate().find_map(|(at, line)| {
        let (label, title) = line.split_once([':', '\t']).unwrap_or((line, ""));
        let title = if title.trim().is_empty() { opening.get(at + 1)? } else { title };
        label.trim().eq_ignore_ascii_case("title").then(|| fold_whitespace(title))
    })
}

/// The name of a lawsuit, from the caption of a court's decision.
fn case(opening: &[&str]) -> Option<String> {
    let opening = &opening[opening.iter().position(|line| is_court(line))?..];
    // A caption has a column of marks down its middle, and the case's number beside that.
    let cells = Vec::from_iter(opening.iter().filter_map(|line| {
        line.split(['\t', ':', ')', '§'])
            .map(|cell| cell.trim_matches([' ', ',', ';']))
            .find(|cell| cell.contains(char::is_alphabetic))
    }));
    let is_name = |cell: &&&str| {
        let is_other =
            |word: String| lists::CAPTION_WORDS.is_in_any_language(word.trim_end_matches('s'));
        !is_court(cell)
            && !cell.split(',').next().is_some_and(|name| name.contains(char::is_numeric))
            && !lower_words(cell).any(is_other)
    };
    let party = |names: &str| fold_whitespace(names.split([',', ';']).next().unwrap_or(names));
    let is_versus = |cell: &str| {
        ["v", "vs", "versus", "against"]
            .contains(&&*cell.trim_matches(['.', '-', ' ']).to_lowercase())
    };
    let at = cells
        .iter()
        .position(|cell| is_versus(cell) || cell.to_lowercase().starts_with("in re"))?;
    if is_versus(cells[at]) {
        let (first, second) =
            cells[..at].iter().find(is_name).zip(cells[at + 1..].iter().find(is_name))?;
        return Some(format!("{} v. {}", party(first), party(second)));
    }
    // The name of a matter runs on, in capitals, with the docket's number beside it.
    let is_capitals = |cell: &&&str| {
        cell.split(' ').next().is_some_and(|word| !word.contains(char::is_lowercase))
            && !names_kind(cell)
            && !cell.starts_with("OPINION")
    };
    let name = [&cells[at]].into_iter().chain(
        cells[at + 1..]
            .iter()
            .take_while(is_capitals)
            .filter(|cell| cells[at].len() > 6 || cell.contains(','))
            .take(2),
    );
    Some(party(&Vec::from_iter(name.filter_map(|cell| cell.split(" Docket").next())).join(" ")))
}
