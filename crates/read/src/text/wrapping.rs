//! Which line breaks are hard wraps, and which end a unit.
//!
//! A wrap leaves a line too full for the next word, in text that ends its sentences. A list or a chat
//! has ragged lines and no end punctuation.

use gistmill_core::language::lists;
use gistmill_core::split::{is_punctuated, is_terminal};
use gistmill_core::words::is_unspaced;

use super::line::{Line, Shape};
use crate::structure::turns::has_speaker_label;

/// Nobody wraps wider than this, so longer lines are whole paragraphs.
const WIDEST_WRAP: usize = 200;
/// Even lines of at least this width are wrapped, punctuated or not.
const USUAL_WRAP: usize = 50;

/// What a run of lines looks like as a whole.
struct Layout {
    width: usize,
    /// It ends a sentence, so its other sentences should be punctuated too.
    punctuated: bool,
    /// Nearly all of its lines are full.
    even: bool,
    chat: bool,
    items: usize,
}

/// Groups consecutive lines of prose into blocks.
pub fn blocks<'a>(text: &str, lines: &'a [Line]) -> Vec<&'a [Line]> {
    if lines.len() == 1 {
        return vec![lines];
    }
    let texts: Vec<_> = lines.iter().map(|line| &text[line.span]).collect();
    let layout = Layout::new(&texts, lines);
    let (mut blocks, mut first) = (Vec::new(), 0);
    for next in 1..lines.len() {
        if !layout.joins(texts[first], texts[next - 1], texts[next], lines[next].shape) {
            blocks.push(&lines[first..next]);
            first = next;
        }
    }
    blocks.push(&lines[first..]);
    blocks
}

impl Layout {
    fn new(texts: &[&str], lines: &[Line]) -> Self {
        // A long address cannot be wrapped, and says nothing of the width.
        let wrappable = texts.iter().filter(|line| line.contains(' ') || !line.is_ascii());
        let width = wrappable.map(|line| line.chars().count()).max().unwrap_or(0);
        let mut layout = Self {
            width,
            punctuated: texts.last().is_some_and(|last| is_punctuated(last) || ends_clause(last)),
            even: false,
            chat: texts.iter().filter(|line| has_speaker_label(line)).count() * 2 > texts.len(),
            items: lines.iter().filter(|line| line.shape != Shape::Prose).count(),
        };
        let full = texts.array_windows().filter(|[line, next]| layout.is_full(line, next)).count();
        layout.even = full * 10 >= (texts.len() - 1) * 8;
        let ends_sentence_within = |line: &&str| line.contains(". ") || line.contains('。');
        layout.punctuated |= layout.even && texts.iter().any(ends_sentence_within);
        layout
    }

    /// Whether the next line's first word would have come near the margin on this one.
    fn is_full(&self, line: &str, next: &str) -> bool {
        let word = || next.chars().take_while(|&c| !c.is_whitespace() && !is_unspaced(c)).count();
        self.width <= WIDEST_WRAP && (line.chars().count() + 1 + word()) * 10 > self.width * 9
    }

    /// Whether `next` goes on from `line`, in a block that began with `first`.
    fn joins(&self, first: &str, line: &str, next: &str, next_shape: Shape) -> bool {
        let (full, ended) = (self.is_full(line, next), is_punctuated(line) || line.ends_with(':'));
        if next.starts_with(is_terminal) || !gistmill_core::words::has_words(next) {
            return true;
        }
        if next_shape != Shape::Prose {
            // A dash or a number can land at the start of a wrapped line.
            let is_reference = next.starts_with(char::is_numeric)
                && lists::CLAUSE_WORDS.is_in_any_language(last_word(line));
            return full
                && !ended
                && self.width >= 30
                && (self.items == 1 && self.even || is_reference);
        }
        if self.chat && has_speaker_label(next) || (ended || !full) && opens_clause(next) {
            return false;
        }
        let lower = next.starts_with(char::is_lowercase);
        if ended {
            // The splitter judges a mark at a wrap; an abbreviation or a quotation may go on.
            return full && self.even
                || ends_in_title(line)
                || lower && !first.starts_with(char::is_lowercase);
        }
        let capitalized = !first.starts_with(char::is_lowercase) && self.items == 0;
        ends_open(line) && (lower || self.punctuated && (full || !line.ends_with(',')))
            || full
                && (self.punctuated && (self.even || self.width >= USUAL_WRAP)
                    || self.even && self.width >= USUAL_WRAP && lower)
            || lower && self.punctuated && (capitalized || self.items > 0)
            || lower && self.items > 0 && full
// The first line of an indented clause is short by its indent.
|| self.items == 1 && self.punctuated && line.len() >= USUAL_WRAP - 10 && self.width <= WIDEST_WRAP
    }
}

/// Whether it ends as a lead-in or an item of a clause does.
fn ends_clause(line: &str) -> bool {
    line.ends_with(':') || line.trim_suffix(" and").trim_suffix(" or").ends_with(';')
}

/// `2.4.1 The parties`, but not `2.4 million`.
fn opens_clause(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let number = line[..line.len() - rest.len()].trim_matches('.');
    number.contains('.')
        && rest.starts_with([' ', '\t'])
        && rest.trim_start().starts_with(|c: char| c.is_uppercase() || "\"“".contains(c))
}

fn last_word(line: &str) -> &str {
    line.rsplit(' ').next().unwrap_or(line)
}

fn ends_in_title(line: &str) -> bool {
    matches!(last_word(line), "Mr." | "Mrs." | "Ms." | "Dr." | "Prof.")
}

/// Whether no sentence could end so.
fn ends_open(line: &str) -> bool {
    line.ends_with([',', '，', '、'])
        || line.contains(' ')
            && lists::LINE_CONTINUERS
                .in_any_language()
                .iter()
                .any(|word| word.eq_ignore_ascii_case(last_word(line)))
}
