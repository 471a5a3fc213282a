//! The one mutator of all fuzzers.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

/// What any parser might trip on: marks, spaces, letters that change their length with their case, and
/// numbers at the ends of their types.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    ".", ". ", "...", "…", "?!", "。", "\"", "“", "”", "'", "(", ")", "[", "]", "[1]", "<", ">", ":", "：", ",", ";",
    "-", "--", "—", "*", "#", "|", "\\", " ", "\t", "\n", "\n\n", "\r", "\r\n", "\u{c}", "\u{85}", "\u{a0}",
    "\u{2028}", "\u{200b}", "\u{feff}", "\u{ad}", "\u{301}", "\u{4}", "\u{1f}", "İ", "ß", "ǅ", "ﬃ", "¼", "٣", "é",
    "🦉", "大桥", "สะพาน", "다리", "A", "a", "0", "1", "-1", "255", "4294967296", "18446744073709551615", "1e39",
];
const FLOATS: [f32; 6] = [0.0, -1.0, 1e20, f32::MAX, f32::INFINITY, f32::NAN];

/// Gives `check` changed copies of the seeds, and a generator for its own choices. `pieces` are the
/// format's own words. It fails with the inputs on which `check` panicked.
pub fn fuzz(
    rounds: u64,
    seeds: &[impl AsRef<[u8]>],
    pieces: &[&str],
    check: impl Fn(&[u8], &mut Rng),
) {
    let times = std::env::var("GISTMILL_FUZZ").map_or(1, |times| times.parse().unwrap());
    let pieces = [PIECES, pieces, pieces].concat();
    let failure = |round| {
        let rng = &mut Rng::with_seed(round);
        let mut bytes = rng.choice(seeds).unwrap().as_ref().to_vec();
        // A binary format notices at once that anything has moved, so half of the copies keep their length.
        let in_place = rng.bool();
        for _ in 0..1 << rng.u8(..5) {
            let other = rng.choice(seeds).unwrap().as_ref();
            change(&mut bytes, in_place, other, &pieces, rng);
        }
        catch_unwind(AssertUnwindSafe(|| check(&bytes, rng))).err()?;
        let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(2000)]);
        Some(format!("round {round}: {shown:?}"))
    };
    let failures: Vec<_> = (0..rounds * times).filter_map(failure).take(5).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn change(bytes: &mut Vec<u8>, in_place: bool, other: &[u8], pieces: &[&str], rng: &mut Rng) {
    let length = bytes.len();
    let mut at = rng.usize(..=length);
    // Most formats say what matters at the start of a line, or in a number.
    at += match rng.u8(..4) {
        0 => bytes[at..].iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1),
        1 => bytes[at..].iter().position(u8::is_ascii_digit).unwrap_or(0),
        _ => 0,
    };
    let stretch = |from: &[u8], rng: &mut Rng| {
        let start = rng.usize(..=from.len());
        from[start..from.len().min(start + (1 << rng.u8(..9)))].to_vec()
    };
    let piece = rng.choice(pieces).unwrap().as_bytes();
    let (gone, new) = match rng.u8(..16) {
        0 => (1, vec![rng.u8(..)]),
        1 => (4, rng.choice(FLOATS).unwrap().to_le_bytes().into()),
        2 => (1, vec![rng.digit(10) as u8]),
        3 | 4 => (1 << rng.u8(..8), Vec::new()),
        5 if rng.bool() => (length, Vec::new()),
        6 | 7 => (0, stretch(other, rng)),
        8 => (0, piece.repeat(1 << rng.u8(..8))),
        _ => (rng.usize(..2), piece.into()),
    };
    let end = length.min(at + if in_place { new.len() } else { gone });
    let count = if in_place { end - at } else { new.len() };
    bytes.splice(at..end, new.into_iter().take(count));
}
