//! Times in recordings, and the dates of documents.

use gistmill_core::document::Time;

/// `1:02:03.5`, `01:02:03,500` or `2:03`.
pub fn timestamp(text: &str) -> Option<Time> {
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
pub fn cue_times(line: &str) -> Option<(Time, Time)> {
    let (start, rest) = line.split_once("->")?;
    let start = timestamp(start.trim_end_matches('-').trim())?;
    Some((start, timestamp(rest.split_whitespace().next()?)?))
}

/// The `2020-03-01` that a date begins with.
pub fn day(date: &str) -> Option<String> {
    let day = date.trim().get(..10)?;
    let fits = |(at, byte): (usize, u8)| {
        if at == 4 || at == 7 { byte == b'-' } else { byte.is_ascii_digit() }
    };
    day.bytes().enumerate().all(fits).then(|| day.into())
}

/// An ISO 8601 date in a form that sorts: its time in UTC where it has one, or else its day.
#[cfg(feature = "documents")]
pub fn instant(date: &str) -> Option<String> {
    let timed = mail_parser::DateTime::parse_rfc3339(date)
        .filter(|time| date.contains('T') && time.is_valid());
    timed.map(|time| utc(time.to_timestamp())).or_else(|| day(date))
}

/// Seconds since 1970, as `2020-03-01T14:05:00Z`.
#[cfg(feature = "documents")]
pub fn utc(seconds: i64) -> String {
    mail_parser::DateTime::from_timestamp(seconds).to_rfc3339()
}
