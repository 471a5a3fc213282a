//! Live and automatic captions roll: each cue shows the end of the one before it again.

use gistmill_core::words::{self, is_unspaced};

use super::markup::Speech;

/// No cue that rolls is longer.
const LONGEST: usize = 600;

/// Removes from each cue what it repeats.
pub fn remove_repeats(cues: &mut [Vec<Speech>]) {
    let joined = |cue: &Vec<Speech>| Vec::from_iter(cue.iter().map(|line| &*line.text)).join(" ");
    let texts: Vec<_> = cues.iter().map(joined).collect();
    let repeat = |(at, [before, text]): (usize, &[String; 2])| {
        let is_same_voice =
            cues[at].last().zip(cues[at + 1].first()).is_some_and(|(a, b)| a.voice == b.voice);
        if is_same_voice { overlap(before, text) } else { 0 }
    };
    let repeats: Vec<_> = texts.array_windows().enumerate().map(repeat).collect();
    // Elsewhere, words that come twice were said twice.
    let rolled = texts
        .iter()
        .skip(1)
        .zip(&repeats)
        .filter(|&(text, &length)| words::count(&text[..length]) > 1);
    let rolls = rolled.count() * 3 >= repeats.len();
    for (at, mut length) in repeats.into_iter().enumerate() {
        let (before, text, cue) = (&texts[at], &texts[at + 1], &mut cues[at + 1]);
        let is_lines = cue
            .first()
            .is_some_and(|first| length >= first.text.len() && (rolls || !first.changes_speaker));
        if is_lines || rolls && (length == before.len() || words::count(&text[..length]) > 1) {
            for line in cue.iter_mut() {
                let repeated = length.min(line.text.len());
                length = length.saturating_sub(line.text.len() + 1);
                line.changes_speaker &= repeated == 0;
                line.text = line.text[repeated..].trim_start().into();
            }
            cue.retain(|line| !line.text.is_empty());
        }
    }
}

/// The length of the longest run of whole words with which one text ends and the next begins.
fn overlap(before: &str, text: &str) -> usize {
    let is_edge = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric() || is_unspaced(c));
    let repeats = |&length: &usize| {
        let head = text.get(..length).and_then(|head| before.strip_suffix(head));
        head.is_some_and(|rest| {
            is_edge(rest.chars().next_back()) && is_edge(text[length..].chars().next())
        })
    };
    (1..=before.len().min(text.len()).min(LONGEST)).rev().find(repeats).unwrap_or(0)
}
