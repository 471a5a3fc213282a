//! The tokenizers of sacrebleu, for BLEU and METEOR.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How BLEU and METEOR find tokens.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Tokenize {
    /// That of `mteval-v13a.pl`, which parts words from most ASCII punctuation.
    #[serde(rename = "13a")]
    V13a,
    /// At white space alone, for text that is tokenized already.
    None,
    /// Each character, for scripts without spaces.
    Char,
}

/// White space, as Python's `split` has it.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1c'..='\x1f')
}

impl Tokenize {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::V13a => "13a",
            Self::None => "none",
            Self::Char => "char",
        }
    }

    /// Calls `visit` with each token, in order.
    pub(crate) fn for_each(self, text: &str, mut visit: impl FnMut(&str)) {
        match self {
            Self::V13a => split_13a(&unescape(text.trim_end_matches(is_space)), visit),
            Self::None => text.split(is_space).filter(|token| !token.is_empty()).for_each(visit),
            Self::Char => text.matches(|c| !is_space(c)).for_each(&mut visit),
        }
    }
}

fn unescape(text: &str) -> Cow<'_, str> {
    #[rustfmt::skip]
    const REPLACEMENTS: [(&str, &str); 6] =
        [("<skipped>", ""), ("-\n", ""), ("&quot;", "\""), ("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">")];
    let marked = text.bytes().fold(false, |marked, byte| marked | (byte == b'<') | (byte == b'&'));
    if !marked && !text.contains("-\n") {
        return text.into();
    }
    REPLACEMENTS.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new)).into()
}

/// One pass that does what the tool's four substitutions do.
fn split_13a(text: &str, mut visit: impl FnMut(&str)) {
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let mut emit = |from: usize, to: usize| {
        if from < to {
            visit(&text[from..to]);
        }
    };
    // How many stops and commas stand in a row here, plus one if a digit is before them.
    let (mut start, mut marks) = (0, 0);
    for (at, c) in text.char_indices().filter(|(_, c)| !c.is_ascii_alphanumeric()) {
        let alone = match c {
            '.' | ',' => {
                let goes_on = at > 0 && matches!(bytes[at - 1], b'.' | b',');
                marks = 1 + if goes_on { marks } else { usize::from(is_digit(at.wrapping_sub(1))) };
                // The substitutions consume two characters at a time, so of the marks in a row
                // every second one escapes them and stays with a digit that follows.
                marks % 2 == 1 || !is_digit(at + 1)
            }
            '-' => is_digit(at.wrapping_sub(1)),
            '\'' => false,
            _ => c.is_ascii_punctuation(),
        };
        if alone || is_space(c) {
            emit(start, at);
            start = at + c.len_utf8();
            emit(if alone { at } else { start }, start);
        }
    }
    emit(start, text.len());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_equal_those_of_sacrebleu() {
        for (text, expected) in [
            ("It's 3.5, or 1,000.", "It's 3.5 , or 1,000 ."),
            ("well-known 3-1 (a/b)", "well-known 3 - 1 ( a / b )"),
            ("a..5 1..5 1...5 .5", "a . .5 1 . . 5 1 . . .5 . 5"),
            ("auto-\nmatic &amp;lt; <skipped>x-\n", "automatic < x-"),
            ("été\u{a0}“là”.", "été “là” ."),
        ] {
            let mut tokens = Vec::new();
            Tokenize::V13a.for_each(text, |token| tokens.push(token.to_owned()));
            assert_eq!(tokens.join(" "), expected);
        }
    }
}
