//! Boilerplate inside a news story's paragraphs: the leading dateline and the trailing sources.

use gistmill_core::language::lists;
use gistmill_core::{Block, Span};

use super::cues::{is_name, is_one_of, mark_boilerplate};

const MAX_LENGTH: usize = 90;

pub fn mark(text: &str, blocks: &mut Vec<Block>) {
    let mut content = blocks.iter().filter(|block| block.kind.is_content());
    let dateline = |block: &Block| {
        let story = story(&text[block.span]).filter(|story| !story.is_empty())?;
        Some(Span { end: block.span.end - story.len(), ..block.span })
    };
    // A teaser or a note may stand above the story.
    let mut spans: Vec<_> = content.clone().take(3).filter_map(dateline).collect();
    spans.extend(content.next_back().and_then(|block| trailing_sources(text, block.span)));
    mark_boilerplate(text, blocks, &spans);
}

/// The paragraph without its dateline, if it has one.
fn story(text: &str) -> Option<&str> {
    let head = &text[..text.floor_char_boundary(MAX_LENGTH)];
    if head.starts_with(['【', '[', '(']) {
        let (tag, _) = head.split_once(['】', ']', ')'])?;
        if tag.starts_with('【') || tag.contains('=') && !tag.is_ascii() {
            return Some(text[tag.len()..].trim_start_matches(['】', ']', ')', ' ']));
        }
    }
    after_agency(text, head).or_else(|| after_place(text, head))
}

/// `LONDON, March 3 (Reuters) - `
fn after_agency<'a>(text: &'a str, head: &str) -> Option<&'a str> {
    let (place, rest) = head.split_once('(')?;
    let (agency, _) = rest.split_once(')')?;
    let rest = &text[place.len() + agency.len() + 2..];
    let words = place.split_whitespace().filter(|word| *word != ",").count();
    let cased = head.contains(char::is_uppercase);
    let is_place = if cased { words <= 7 && is_name(place) } else { words <= 4 };
    let named =
        agency.trim().starts_with(char::is_uppercase) && is_name(agency) && agency.len() < 30;
    let story = match after_dash(rest) {
        Some(story) if named => story,
        story if is_one_of(agency, lists::NEWS_AGENCIES) => story.unwrap_or(rest.trim_start()),
        _ => return None,
    };
    (is_place && !(cased && story.starts_with(char::is_lowercase))).then_some(story)
}

/// `SAN JOSE, Calif. — `
fn after_place<'a>(text: &'a str, head: &str) -> Option<&'a str> {
    let capitals = head.chars().take_while(|c| c.is_uppercase() || " .'".contains(*c));
    if capitals.filter(|c| c.is_uppercase()).count() < 4 {
        return None;
    }
    let dash = ["—", "–", "--", " - ", ": "].iter().filter_map(|dash| head.find(dash)).min()?;
    let place = &text[..dash];
    // A colon follows other labels too, unless the place has its region.
    let story = after_dash(&text[dash..])
        .or(text[dash..].strip_prefix(": ").filter(|_| place.contains(',')))?;
    let is_place = place.split_whitespace().count() <= 7 && is_name(place);
    (is_place && !story.starts_with(char::is_lowercase)).then_some(story)
}

fn after_dash(text: &str) -> Option<&str> {
    let dashes = ['-', '–', '—', '\u{97}'];
    Some(text.trim_start().strip_prefix(dashes)?.trim_start_matches(dashes).trim_start())
}

/// Japanese and Chinese cite a work as `『title』。publisher、2006年4月8日。`, and run such entries on.
fn trailing_sources(text: &str, span: Span) -> Option<Span> {
    let body = text[span].strip_suffix('。')?;
    let cites = |part: &&str| {
        let part = part.trim_end_matches([')', '）', '】']);
        part.ends_with(['』', '」', '》']) || part.ends_with(['日', '月']) && part.contains('年')
    };
    let entries = body.rsplit('。').take_while(cites);
    let (count, length) =
        entries.fold((0, 0), |(n, sum), part| (n + 1, sum + part.len() + '。'.len_utf8()));
    let sources = Span { start: span.end - length, ..span };
    (count >= 2 && text[sources].contains("日。")).then_some(sources)
}
