//! Cutting a sentence that is longer than the whole budget.

use super::Limit;
use crate::document::fold_whitespace;
use crate::error::Error;
use crate::words::for_each_word;

/// The mark of a cut. It joins the last word, so it adds none.
pub const ELLIPSIS: char = '…';

impl Limit {
    /// As much of the sentence's start as fits, with the mark of the cut, and the bytes of it that are kept.
    pub(crate) fn truncate(&self, sentence: &str) -> Result<(String, usize), Error> {
        let start = |end: usize| format!("{}{ELLIPSIS}", fold_whitespace(&sentence[..end]));
        let end =
            longest_start(sentence, |&end| self.fits(&start(end))).ok_or(Error::BudgetTooSmall)?;
        Ok((start(end), end))
    }
}

/// The longest start of the sentence that fits with its mark, in bytes: up to a clause's end if that
/// keeps most of what fits, else up to a word's, else up to a character's.
fn longest_start(sentence: &str, fits: impl Fn(&usize) -> bool + Copy) -> Option<usize> {
    let mut ends = Vec::new();
    for_each_word(sentence, |word| {
        // `well` of `well-known` and `3` of `3.5` would say something else.
        let mut rest = sentence[word.end..].chars();
        let joined = rest.next().is_some_and(|c| "-'’.,/:".contains(c))
            && rest.next().is_some_and(|c| c.is_ascii_alphanumeric());
        if !joined {
            ends.push(word.end + usize::from(sentence[word.end..].starts_with('%')));
        }
    });
    let words = longest(&ends, fits);
    let ends_clause = |&&end: &&usize| {
        sentence[end..].trim_start().starts_with([',', ';', ':', '—', '(', '，', '；', '、', '،'])
    };
    let clause = words.iter().skip(words.len() * 3 / 5).rev().find(ends_clause);
    clause.copied().filter(fits).or(words.last().copied()).or_else(|| {
        let first_word = &sentence[..ends.first().copied().unwrap_or(sentence.len())];
        let letters = first_word.char_indices().filter(|(_, c)| !c.is_whitespace());
        let ends: Vec<_> = letters.map(|(at, c)| at + c.len_utf8()).collect();
        longest(&ends, fits).last().copied()
    })
}

/// The ends up to the last that fits. Token counts can fall as text grows, so the search's result
/// is checked.
fn longest(ends: &[usize], fits: impl Fn(&usize) -> bool) -> &[usize] {
    let ends = &ends[..ends.partition_point(&fits)];
    &ends[..ends.iter().rposition(fits).map_or(0, |last| last + 1)]
}
