//! The date and time that open a line of a chat, a transcript or a log, as any locale writes them.

use std::borrow::Cow;

use gistmill_core::document::Time;
use gistmill_core::language::lists;

use crate::time::timestamp;

/// No stamp is longer.
const LONGEST: usize = 64;

/// The time in a leading `[00:12:03]`, `0:12`, `2026-05-04T16:17:13Z` or `19/7/26, 11:26 p. m. -`, and what follows it.
pub fn leading(line: &str) -> Option<(Time, &str)> {
    let line = line.trim_start_matches(['\u{200e}', '\u{200f}']);
    if !line.starts_with(|c: char| c.is_numeric() || c == '[' || c == '(') && !has_month(line) {
        return None;
    }
    let (mut time, mut rest, mut stamped) = (None, line, line);
    while line.len() - rest.len() < LONGEST && !rest.is_empty() {
        let (piece, tail) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let bare = piece.trim_matches(['[', ']', '(', ')', ',', '،']);
        let is_bracketed = line.starts_with('[')
            && !line[..line.len() - rest.len()].contains(']')
            && rest[..rest.floor_char_boundary(LONGEST)].contains(']');
        let found = clock(bare, rest.len() < line.len());
        let is_date = time.is_none()
            && (bare.starts_with(char::is_numeric)
                && bare.bytes().filter(u8::is_ascii_alphabetic).count() == 0
                || rest == line && has_month(line));
        let is_zone = bare.starts_with(['+', '-'])
            && bare.len() == 5
            && bare[1..].bytes().all(|byte| byte.is_ascii_digit());
        let is_dash = matches!(bare, "-" | "–" | "-->" | "|");
        if !(found.is_some()
            || is_date
            || is_zone
            || is_dash
            || is_bracketed
            || bare.len() < 10 && lists::DAY_PERIODS.is_in_any_language(bare))
        {
            break;
        }
        (time, rest) = (time.or(found), tail.trim_start());
        stamped = rest;
        // What follows the mark that closes a stamp is a name, be it a telephone number.
        if time.is_some()
            && (piece.ends_with([']', ')']) || is_dash && !is_bracketed)
            && !rest.starts_with(['-', '–'])
            && rest.split(' ').next().and_then(timestamp).is_none()
        {
            break;
        }
    }
    Some((time?, stamped))
}

/// Whether a line opens as syslog's do, with `May  4`.
fn has_month(line: &str) -> bool {
    const MONTHS: [&str; 12] = [
        "Jan ", "Feb ", "Mar ", "Apr ", "May ", "Jun ", "Jul ", "Aug ", "Sep ", "Oct ", "Nov ",
        "Dec ",
    ];
    line.get(..4).is_some_and(|month| MONTHS.contains(&month))
        && line.as_bytes().get(9) == Some(&b':')
}

/// The time in `16:17`, `下午4:17`, `4:17pm` or `2026-05-04T16:17:13Z`, or after a date in `16.17`.
fn clock(piece: &str, follows_date: bool) -> Option<Time> {
    // The zeros of Arabic, Persian, Devanagari and Bengali.
    let digit = |c: char| {
        [0x660, 0x6f0, 0x966, 0x9e6]
            .iter()
            .find_map(|zero| char::from_digit(u32::from(c).wrapping_sub(*zero), 10))
    };
    let piece: Cow<str> = if piece.is_ascii() {
        piece.into()
    } else {
        piece.chars().map(|c| digit(c).unwrap_or(c)).collect()
    };
    let piece = &*piece;
    let piece = piece
        .split_once('T')
        .filter(|(date, _)| date.len() == 10 && date.starts_with(char::is_numeric))
        .map_or(piece, |(_, time)| time);
    let start = piece.trim_start_matches(|c: char| !c.is_ascii());
    let rest = start.trim_start_matches(|c: char| c.is_ascii_digit() || ":.,".contains(c));
    let digits = start[..start.len() - rest.len()].trim_end_matches([':', '.', ',']);
    let is_end = rest.is_empty()
        || rest.starts_with(['Z', '+', '-'])
        || lists::DAY_PERIODS.is_in_any_language(rest);
    let dotted =
        || timestamp(&digits.replace('.', ":")).filter(|_| follows_date && digits.len() <= 8);
    timestamp(digits).or_else(dotted).filter(|_| is_end)
}
