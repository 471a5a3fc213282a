//! What is spoken in a cue: its lines without their tags and their descriptions of sounds.

use gistmill_core::document::fold_whitespace;
use gistmill_core::language::lists;
use gistmill_core::split::is_punctuated;
use gistmill_core::words::has_words;

const TAGS: &[&str] =
    &["b", "br", "c", "em", "font", "i", "lang", "rt", "ruby", "s", "span", "strong", "u", "v"];
#[rustfmt::skip]
const ENTITIES: [(&str, &str); 12] = [
    ("&gt;", ">"), ("&lt;", "<"), ("&nbsp;", " "), ("&quot;", "\""), ("&#39;", "'"), ("&apos;", "'"), ("&lrm;", ""),
    ("&rlm;", ""), ("\\N", " "), ("\\h", " "), ("&#x27;", "'"), ("&amp;", "&"),
];
const BRACKETS: [(char, char); 7] =
    [('[', ']'), ('(', ')'), ('（', '）'), ('【', '】'), ('［', '］'), ('♪', '♪'), ('♫', '♫')];
/// No tag and no description of a sound is longer.
const LONGEST: usize = 200;

/// One line of speech.
pub struct Speech {
    pub text: String,
    /// The name in a `<v>` tag, or in brackets before the words.
    pub voice: Option<String>,
    /// A dash or `>>` says that someone else speaks.
    pub changes_speaker: bool,
}

pub fn speech(lines: &[&str]) -> Vec<Speech> {
    let mut spoken = Vec::new();
    for (voice, mut text) in voices(&lines.join("\n")) {
        if text.contains(['&', '\\']) {
            text = ENTITIES.iter().fold(text, |text, (entity, c)| text.replace(entity, c));
        }
        let (mut voice, mut changes_speaker, mut rest) = (voice, false, text.trim());
        while !rest.is_empty() {
            let is_negative =
                rest.starts_with(['-', '>']) && rest[1..].starts_with(char::is_numeric);
            let words =
                if is_negative { rest } else { rest.trim_start_matches(['-', '–', '>', ' ']) };
            changes_speaker |= words.len() < rest.len();
            let (name, mut text, tail) = line(words);
            if text.strip_circumfix('*', '*').is_some_and(|sound| !sound.contains('*')) {
                text.clear();
            }
            voice = name.map(String::from).or(voice);
            if has_words(&text) {
                spoken.push(Speech { text, voice: voice.clone(), changes_speaker });
                changes_speaker = false;
            }
            rest = tail.trim_start();
        }
    }
    spoken
}

/// The stretches of a cue without their tags, each with its voice. `<5` and `a < b` are no tags.
fn voices(cue: &str) -> Vec<(Option<String>, String)> {
    let (mut stretches, mut rest) = (vec![(None, String::new())], cue);
    while let Some((_, text)) = stretches.last_mut() {
        let (plain, marked) = rest.split_at(rest.find(['<', '{']).unwrap_or(rest.len()));
        *text += plain;
        let Some(open) = marked.get(..1) else { break };
        let near = &marked[1..marked.floor_char_boundary(LONGEST)];
        let inner = near.split_once(if open == "<" { '>' } else { '}' }).map(|(inner, _)| inner);
        let Some(inner) =
            inner.filter(|inner| if open == "<" { is_tag(inner) } else { is_override(inner) })
        else {
            *text += open;
            rest = &marked[1..];
            continue;
        };
        rest = &marked[inner.len() + 2..];
        match inner.split(['.', ' ', '\t']).next() {
            Some("v") => stretches.push((
                inner
                    .split_once([' ', '\t'])
                    .map(|(_, name)| fold_whitespace(name))
                    .filter(|name| !name.is_empty()),
                String::new(),
            )),
            Some("/v") => stretches.push((None, String::new())),
            Some("br" | "br/") => text.push('\n'),
            // A reading above the words, and what is struck out.
            Some("rt" | "s") => {
                rest = &rest[rest[..rest.floor_char_boundary(LONGEST)].find("</").unwrap_or(0)..]
            }
            _ => {}
        }
    }
    stretches
}

fn is_tag(inner: &str) -> bool {
    let name = inner.trim_prefix('/').split(['.', ' ', '\t', '/']).next().unwrap_or_default();
    TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name))
        && (name == "v"
            || name == "lang"
            || !inner.trim().contains(' ')
            || inner.contains(['=', '/']))
        || crate::time::timestamp(inner).is_some()
}

/// `{\an8}` or `{y:i}`.
fn is_override(inner: &str) -> bool {
    matches!(inner.as_bytes(), [b'\\', ..] | [_, b':', ..] | [b'/', _] | [b'b' | b'i' | b'u'])
}

/// The speaker that the first line names in brackets, its words, and the lines after it. A description
/// may run over a line's end.
fn line(text: &str) -> (Option<&str>, String, &str) {
    let (mut name, mut words, mut rest) = (None, String::new(), text);
    loop {
        let at = rest
            .find(|c| c == '\n' || BRACKETS.iter().any(|pair| pair.0 == c))
            .unwrap_or(rest.len());
        words += &rest[..at];
        let mut marked = rest[at..].chars();
        let first = marked.next();
        rest = marked.as_str();
        let Some(&(open, close)) = BRACKETS.iter().find(|pair| Some(pair.0) == first) else {
            break;
        };
        let is_song = open == close;
        let near = &rest[..rest.floor_char_boundary(LONGEST)];
        let end = near.find(close).or(is_song.then(|| near.find('\n').unwrap_or(near.len())));
        let Some((inner, after)) = end.map(|end| (&rest[..end], rest[end..].trim_prefix(close)))
        else {
            words.push(open);
            continue;
        };
        let opens = words.len() < LONGEST && !has_words(&words);
        let ends =
            !after.chars().take(LONGEST).take_while(|&c| c != '\n').any(char::is_alphanumeric);
        let is_shouted = inner.chars().filter(|c| c.is_uppercase()).count() > 4
            && !inner.contains(char::is_lowercase);
        // In a sentence, round brackets hold the speaker's own aside.
        let is_aside = matches!(open, '(' | '（')
            && !opens
            && !is_shouted
            && !(is_punctuated(&words) && (ends || !is_punctuated(inner)))
            && !lists::SOUNDS.is_in_any_language(inner)
            || open == '('
                && opens
                && !ends
                && (inner.chars().count() < 3 || inner.starts_with(char::is_numeric));
        let goes_on = open == '('
            && inner.starts_with(char::is_uppercase)
            && !crate::structure::is_name(inner)
            && after.trim_start().starts_with(char::is_lowercase);
        if is_aside || goes_on {
            words.push(open);
            continue;
        }
        if opens && !ends && !is_song && is_speaker(inner) {
            name = Some(inner.trim());
        }
        rest = if opens { after.trim_prefix(':') } else { after };
    }
    (name, fold_whitespace(&words), rest)
}

/// A name has a capital and small letters, or is a few characters of a script that has neither.
fn is_speaker(inner: &str) -> bool {
    let is_cased = inner.contains(|c: char| c.is_lowercase() || c.is_uppercase());
    let is_name = match is_cased {
        true => {
            inner.split(' ').count() <= 3
                && crate::structure::is_name(inner)
                && inner.contains(char::is_lowercase)
                || inner.starts_with("SPEAKER")
        }
        false => inner.chars().count() <= 5 && !inner.ends_with(['音', '声']),
    };
    is_name && !lists::SOUNDS.is_in_any_language(inner)
}
