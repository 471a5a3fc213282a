//! What a subject's prefixes say: whether the message answers another, or passes one on.

use gistmill_core::document::fold_whitespace;
use gistmill_core::language::{Language, lists};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    New,
    Reply,
    Forward,
}

/// The subject without its prefixes and tags, and what the latest of those says. Where none does, a
/// message that refers to another answers it. `has_header` says whether its body quotes a header of some name.
pub fn parse(subject: &str, refers: bool, has_header: impl Fn(&str) -> bool) -> (String, Purpose) {
    let (mut rest, mut purpose) = (subject.trim(), None);
    if let Some(before) = rest.strip_suffix("(fwd)") {
        (rest, purpose) = (before, Some(Purpose::Forward));
    }
    loop {
        let head = &rest[..rest.floor_char_boundary(60)];
        if let Some((prefix, _)) = head.split_once([':', '：'])
            && let Some(found) = purpose_of(prefix.trim_start_matches('['), &has_header)
        {
            purpose = purpose.or(Some(found));
            rest = rest[prefix.len()..].trim_start_matches([':', '：', ' ']);
            rest = if prefix.starts_with('[') { rest.trim_suffix(']') } else { rest };
        } else if let Some(after) = after_tag(rest, head) {
            rest = after;
        } else {
            break;
        }
    }
    // What a prefix in another language passes on is better kept than lost.
    let has_prefix = rest.split_once(':').is_some_and(|(prefix, _)| {
        prefix.chars().count() <= 6 && prefix.chars().all(char::is_alphabetic)
    });
    let unmarked = match () {
        () if refers => Purpose::Reply,
        () if has_prefix => Purpose::Forward,
        () => Purpose::New,
    };
    (fold_whitespace(rest), purpose.unwrap_or(unmarked))
}

fn purpose_of(prefix: &str, has_header: impl Fn(&str) -> bool) -> Option<Purpose> {
    // `Re[2]` counts the replies.
    let prefix = prefix.trim_end_matches(|c: char| !c.is_alphabetic()).trim().to_lowercase();
    let mut answering =
        Language::all().filter(|language| language.words(lists::REPLY_PREFIXES).has(&prefix));
    if !lists::FORWARD_PREFIXES.is_in_any_language(&prefix) {
        return answering.next().map(|_| Purpose::Reply);
    }
    // `VS` forwards in Danish and answers in Finnish.
    let answers = answering
        .any(|language| language.words(lists::SENDER_HEADERS).iter().any(|name| has_header(name)));
    Some(if answers { Purpose::Reply } else { Purpose::Forward })
}

/// What follows a list's `[tag]` or a gateway's `EXTERNAL:`, if anything does.
fn after_tag<'a>(subject: &'a str, head: &str) -> Option<&'a str> {
    let end = match head.chars().next()? {
        '[' => head.find(']')?,
        '*' => head.trim_start_matches('*').find("* ")? + head.find(|c| c != '*')?,
        _ => head.find(':').filter(|&end| {
            ["ext", "external", "spam"].iter().any(|tag| head[..end].eq_ignore_ascii_case(tag))
        })?,
    };
    Some(subject[end + 1..].trim_start()).filter(|rest| !rest.is_empty())
}
