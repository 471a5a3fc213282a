//! Finding the cues: in SubRip and WebVTT, and in a transcript that has a time on or above each line.

use gistmill_core::document::Time;
use gistmill_core::split::is_punctuated;

use crate::structure::turns::has_speaker_label;
use crate::time::{cue_times, timestamp};

pub struct Cue<'a> {
    pub times: (Time, Time),
    /// The line of a transcript on which its words start.
    pub line: Option<usize>,
    pub lines: Vec<&'a str>,
}

/// Files in the wild keep to neither format's rules: a cue is a line of times and the lines under it.
pub fn of_captions(source: &str) -> Vec<Cue<'_>> {
    let mut after_blank = false;
    let filled = source.split('\n').map(str::trim).filter_map(|line| {
        let opens_block = std::mem::replace(&mut after_blank, line.is_empty());
        (!line.is_empty()).then_some((line, opens_block))
    });
    let (mut raw, mut cues, mut in_cue) = (filled.peekable(), Vec::<Cue>::new(), false);
    while let Some((line, opens_block)) = raw.next() {
        let is_number = line.bytes().all(|byte| byte.is_ascii_digit());
        let names_cue = raw.peek().map_or(is_number && opens_block, |(next, apart)| {
            cue_times(next).is_some()
                && if *apart { is_number && opens_block } else { is_number || opens_block }
        });
        if let Some(times) = cue_times(line) {
            cues.push(Cue { times, line: None, lines: Vec::new() });
            in_cue = true;
        } else if opens_block
            && ["NOTE", "STYLE", "REGION"].contains(&line.split(' ').next().unwrap_or(line))
        {
            in_cue = false;
        } else if let Some(cue) = cues.last_mut().filter(|_| in_cue && !names_cue) {
            cue.lines.push(line);
        }
    }
    cues
}

/// The cues of a text whose times cut through its sentences, and the lines above the first.
pub fn of_transcript(source: &str) -> Option<(Vec<&str>, Vec<Cue<'_>>)> {
    /// A title and a few notes may stand above the first time, and one cue has no more lines.
    const UNTIMED: usize = 12;
    let (mut above, mut cues) = (Vec::new(), Vec::<Cue>::new());
    let lines = source
        .lines()
        .zip(1..)
        .flat_map(|(line, number)| split_at_times(line).map(move |piece| (piece, number)));
    let (mut last_number, mut within_lines) = (0, false);
    for (line, number) in lines {
        within_lines |= std::mem::replace(&mut last_number, number) == number;
        let mut words = line;
        if let Some((times, rest)) = leading_times(line) {
            cues.push(Cue { times, line: None, lines: Vec::new() });
            words = rest;
        }
        let lines = match cues.last_mut() {
            Some(_) if words.is_empty() => continue,
            Some(cue) => {
                cue.line.get_or_insert(number);
                &mut cue.lines
            }
            None => &mut above,
        };
        lines.push(words);
        if lines.len() > UNTIMED {
            return None;
        }
    }
    let cuts = |[a, b]: &&[Cue; 2]| {
        a.lines.last().is_some_and(|line| !is_punctuated(line))
            && b.lines.first().is_some_and(|line| {
                line.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase())
            })
    };
    let labelled = cues
        .iter()
        .filter(|cue| cue.lines.first().is_some_and(|line| has_speaker_label(line)))
        .count();
    // A log or a timetable has times too, but those of a recording start near zero, or come as ranges.
    let (start, end) = cues.first()?.times;
    let is_recording =
        (start < end || start.0 < 300_000) && cues.is_sorted_by_key(|cue| cue.times.0);
    let is_cut = cues.array_windows().filter(cuts).count() * 10 >= cues.len()
        || start < end && cues.len() > 1 && cues.iter().all(|cue| cue.lines.len() == 1);
    let is_spoken = cues.len() > 2
        && cues.iter().all(|cue| cue.lines.last().is_some_and(|line| is_punctuated(line)));
    (is_recording
        && (within_lines && cues.len() > 2 || (is_cut || is_spoken) && labelled * 2 < cues.len()))
    .then_some((above, cues))
}

/// The pieces of a line, each of which but the first opens with a time in square brackets.
fn split_at_times(line: &str) -> impl Iterator<Item = &str> {
    let is_time = move |at: &usize| {
        !line[..*at].ends_with(": ")
            && line[*at..line.floor_char_boundary(at + 16)]
                .split_once(']')
                .is_some_and(|(time, _)| timestamp(&time[1..]).is_some())
    };
    let ends = memchr::memchr_iter(b'[', line.as_bytes()).filter(is_time).chain([line.len()]);
    let pieces =
        ends.scan(0, move |start, end| Some(line[std::mem::replace(start, end)..end].trim()));
    pieces.filter(|piece| !piece.is_empty())
}

/// The times in a leading `[0:07 - 0:10]`, `(0:07)` or `0:07`, and the words after them.
fn leading_times(line: &str) -> Option<((Time, Time), &str)> {
    fn time(text: &str) -> Option<(Time, &str)> {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || ":.,".contains(c));
        Some((timestamp(text[..text.len() - rest.len()].trim_end_matches([':', ',']))?, rest))
    }
    let (start, rest) = time(line.trim_start_matches(['[', '(', '\u{feff}']))?;
    let (end, rest) = time(rest.trim_start_matches([' ', '-', '–', '>'])).unwrap_or((start, rest));
    let words = rest.trim_start_matches([']', ')']);
    (words.is_empty() || words.len() < rest.len() || words.starts_with(char::is_whitespace))
        .then(|| ((start, end), words.trim_start().trim_prefix("- ")))
}
