//! Truncating a text to a limit in words or bytes.

use super::settings::{Limit, Profile};
use super::words::{for_each_unicode, is_unspaced};

/// The lines of a text, up to the limit. `per_line` gives each line the whole limit, as ROUGE-1.5.5
/// does by mistake with the bytes of its sentence lists.
pub fn lines(
    text: &str,
    limit: Option<Limit>,
    profile: Profile,
    per_line: bool,
) -> impl Iterator<Item = &str> {
    let mut left = limit.map_or(usize::MAX, |(Limit::Words(most) | Limit::Bytes(most))| most);
    text.split('\n').map_while(move |line| {
        let line = if profile == Profile::Perl { line } else { line.trim_end_matches('\r') };
        let end = match limit {
            _ if left == 0 => return None,
            None => line.len(),
            Some(Limit::Words(_)) => spend_words(line, profile, &mut left),
            Some(Limit::Bytes(_)) if per_line && line.len() < left => line.len(),
            Some(Limit::Bytes(_)) => {
                let end = line.floor_char_boundary(left);
                left = left.saturating_sub(line.len());
                end
            }
        };
        Some(&line[..end])
    })
}

/// Takes the line's pieces from what is left, and returns where the last one that fits ends.
fn spend_words(line: &str, profile: Profile, left: &mut usize) -> usize {
    let perl = profile == Profile::Perl;
    let is_space = |c: char| c.is_whitespace() && (c.is_ascii() || !perl);
    let (mut start, mut end) = (0, 0);
    let mut spend = |to| {
        if *left > 0 {
            (*left, end) = (*left - 1, to);
        }
    };
    for spaced in line.trim_end_matches(is_space).split_inclusive(is_space) {
        let piece = spaced.trim_end_matches(is_space);
        if profile == Profile::Unicode && piece.contains(is_unspaced) {
            for_each_unicode(piece, |word| spend(start + word.end));
        } else if !piece.is_empty() || perl && start == 0 {
            // To Perl's `split`, a line that starts with a space has an empty first piece.
            spend(start + piece.len());
        }
        start += spaced.len();
    }
    end
}
