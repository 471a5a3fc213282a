//! Times in recordings, as transcripts and subtitles write them.

use gistmill_core::document::Time;

/// `1:02:03.5`, `01:02:03,500` or `2:03`.
pub fn clock(text: &str) -> Option<Time> {
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    let number = |digits: &str| {
        let plain = digits.len() <= 9 && digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse::<u64>().ok().filter(|_| plain)
    };
    if !(2..=3).contains(&whole.split(':').count()) {
        return None;
    }
    let seconds = whole.split(':').try_fold(0, |sum, part| Some(sum * 60 + number(part)?))?;
    Some(Time(seconds * 1000 + number(fraction)? * 1000 / 10u64.pow(fraction.len() as u32)))
}

/// The start and end of a cue: `00:01.000 --> 00:04.000`, perhaps with settings after it.
pub fn timing(line: &str) -> Option<(Time, Time)> {
    let (start, rest) = line.split_once("->")?;
    let start = clock(start.trim_end_matches('-').trim())?;
    Some((start, clock(rest.split_whitespace().next()?)?))
}
