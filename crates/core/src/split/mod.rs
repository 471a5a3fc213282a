//! Sentence splitting.
//!
//! Each terminal mark is judged by the words on either side of it, and by nothing further off, so a
//! stray quotation mark or bracket cannot merge the sentences after it.

mod abbreviations;
mod run_on;
mod thai;

use crate::language::lists;
use abbreviations::Abbreviation;

use crate::document::{Span, trim};
use crate::language::Language;
use crate::words::{has_words, is_unspaced};

/// How far a rule looks for a word or an opening mark, which keeps splitting linear.
const REACH: usize = 400;

/// Splits the blocks of one document into sentences.
pub struct Splitter {
    language: Language,
    /// Whether capitals tell anything: not in all-lower-case or all-capital text.
    cased: bool,
}

impl Splitter {
    /// A splitter for blocks of this text.
    pub fn new(text: &str, language: Language) -> Self {
        let (mut upper, mut lower) = (0, 0);
        let head = &text.as_bytes()[..text.len().min(600)];
        if head.is_ascii() {
            // The compiler vectorizes this.
            upper = head.iter().filter(|byte| byte.is_ascii_uppercase()).count();
            lower = head.iter().filter(|byte| byte.is_ascii_lowercase()).count();
        } else {
            for c in text.chars().take(600) {
                upper += usize::from(c.is_uppercase());
                lower += usize::from(c.is_lowercase());
            }
        }
        Self { language, cased: upper * 300 > lower && lower * 4 > upper }
    }

    /// Calls `visit` with each sentence of the block. Together they hold all of its words.
    pub fn split(&self, text: &str, block: impl Into<Span>, mut visit: impl FnMut(Span)) {
        let block = block.into();
        let text = &text[..block.end];
        let mut unit = |span| run_on::divide(text, span, self.language, &mut visit);
        let mut emit = |span| match self.language.code() {
            "th" => thai::divide(text, span, self.language, &mut unit),
            _ => unit(trim(text, span)),
        };
        let (mut start, mut at) = (block.start, block.start);
        let mut worded = false;
        while let Some(mark) = next_terminal(text, at) {
            worded = worded || has_words(&text[at..mark]);
            let marks = mark..skip(text, mark, is_terminal);
            at = after_closers(text, start, marks.end);
            // Marks with no word of their own stay with a neighbour.
            if worded
                && self.ends_sentence(
                    &text[start..mark],
                    &text[marks.clone()],
                    &text[marks.end..at],
                    &text[at..],
                )
            {
                emit((start..at).into());
                (start, worded) = (at, false);
            }
        }
        emit((start..block.end).into());
    }

    /// Whether a sentence ends after `before`, its terminal `marks` and the `closers` behind them.
    fn ends_sentence(&self, before: &str, marks: &str, closers: &str, after: &str) -> bool {
        let after = &after[..after.floor_char_boundary(REACH)];
        let next = after.trim_start();
        let Some(first) = next.chars().find(|c| c.is_alphanumeric()) else { return false };
        if next.starts_with([',', ';', ':', '，', '、', ')'])
            || next.starts_with(is_terminal) && !next.starts_with("..")
        {
            return false;
        }
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..];
        let unspaced = before.ends_with(is_unspaced) || is_unspaced(first);
        if marks.contains(|c: char| !c.is_ascii() && c != '…') || unspaced && marks != "." {
            return ends_wide_sentence(before, marks, closers, next);
        }
        let word = last_piece(before.trim_end());
        let following = first_word(next);
        if next.len() == after.len() {
            return self.lacks_only_a_space(word, marks, closers, next, following);
        }
        let lower = self.cased && first.is_lowercase();
        if marks.contains(['!', '?']) {
            let quoted = !closers.is_empty();
            return !(quoted && (lower || is_attribution(next))
                || lower && is_name_with_mark(word));
        }
        if marks != "." || word.ends_with('.') {
            return self.cased && !lower && following != "I" || marks == ".." && !self.cased;
        }
        // Tokenized text sets the full stop apart, and leaves an abbreviation's dot on it.
        if before.ends_with(' ') && !word.contains('.') {
            return true;
        }
        let opens = || self.opens_sentence(next, following);
        let alone = word.len() == before.trim().len();
        match abbreviations::classify(word, self.language, self.cased) {
            _ if alone && is_enumerator(word) => false,
            // Korean closes a date with a dot, and a sentence with a verb.
            _ if self.language.code() == "ko" && word.ends_with(|c: char| c.is_ascii_digit()) => {
                false
            }
            Some(Abbreviation::Leading) => !closers.is_empty() && opens(),
            Some(Abbreviation::BeforeNumber) if first.is_numeric() => false,
            Some(Abbreviation::InCitation)
                if abbreviations::continues_citation(next, self.language) =>
            {
                false
            }
            _ if closers.is_empty() && is_within_aside(before, word, next) => false,
            Some(Abbreviation::Trailing) => opens() || !closers.is_empty() && self.cased && !lower,
            // An unlisted abbreviation is short; elsewhere a writer has left out the capital.
            _ if lower => {
                let shortest = if self.language == Language::ENGLISH { 2 } else { 7 };
                closers.is_empty() && word.chars().count() >= shortest
            }
            _ => true,
        }
    }

    /// Whether the word after an abbreviation is one that begins sentences rather than names.
    fn opens_sentence(&self, next: &str, word: &str) -> bool {
        let lower = word.to_lowercase();
        if !self.cased {
            return matches!(&*lower, "the" | "he" | "she" | "it" | "we" | "they" | "but" | "this");
        }
        let initial = word.chars().count() == 1 && next.starts_with(&format!("{word}.")[..]);
        let kind = abbreviations::classify(word, self.language, true);
        let title = word != "I" && kind.is_some_and(|kind| kind != Abbreviation::InCitation);
        // `US` and `IT` are names.
        let acronym = word.chars().count() > 1 && !word.contains(char::is_lowercase);
        word.starts_with(char::is_uppercase)
            && !initial
            && !title
            && !acronym
            && self.language.is_stop_word(&lower)
    }

    /// `It rained.Crews left.` has two sentences; `example.com` and `System.Text` have none.
    fn lacks_only_a_space(
        &self,
        word: &str,
        marks: &str,
        closers: &str,
        next: &str,
        following: &str,
    ) -> bool {
        if next.starts_with(is_unspaced) {
            return !word.ends_with(|c: char| c.is_ascii_digit());
        }
        let piece = next.split(char::is_whitespace).next().unwrap_or_default();
        let mut letters = following.chars();
        let capitalized = letters.next().is_some_and(char::is_uppercase)
            && letters.all(char::is_lowercase)
            && piece.trim_start_matches(['"', '“', '‘']).starts_with(following);
        let technical = |piece: &str| piece.contains(['/', '@', '_', '=', '\\', '(', ':']);
        let abbreviated = abbreviations::classify(word, self.language, true);
        if !capitalized
            || technical(word)
            || technical(piece)
            || marks.starts_with(['…'])
            || marks.starts_with("..")
        {
            return false;
        }
        if matches!(abbreviated, Some(Abbreviation::Leading | Abbreviation::Trailing))
            || word.starts_with("www")
        {
            return false;
        }
        let plain = word.chars().all(char::is_lowercase) && following.chars().count() > 1;
        marks != "."
            || !closers.is_empty()
            || plain && !word.is_empty()
            || self.opens_sentence(next, following)
    }
}

/// The marks of scripts other than Latin end a sentence, unless it goes on after a quotation.
fn ends_wide_sentence(before: &str, marks: &str, closers: &str, next: &str) -> bool {
    if marks.starts_with(['…', '.']) || marks == "．" && next.starts_with(char::is_numeric) {
        return false;
    }
    if closers.is_empty() {
        let bracket =
            |text: &str| text.chars().rev().take(40).find(|c| "「」『』（）《》()".contains(*c));
        return !matches!(bracket(before), Some('「' | '『' | '（' | '《' | '('));
    }
    !next.starts_with(['と', 'っ', 'の', 'を', 'が', 'は', 'に', 'で', 'な', '的', '，'])
}

/// Whether the character can end a sentence.
pub fn is_terminal(c: char) -> bool {
    matches!(
        c,
        '.' | '!'
            | '?'
            | '…'
            | '。'
            | '！'
            | '？'
            | '．'
            | '｡'
            | '؟'
            | '۔'
            | '।'
            | '॥'
            | '։'
            | '።'
            | '။'
            | '។'
            | '\u{37e}'
    )
}

/// Whether the character can close a quotation or an aside.
pub(crate) fn is_closer(c: char) -> bool {
    matches!(
        c,
        '"' | '\''
            | ')'
            | ']'
            | '”'
            | '’'
            | '“'
            | '‘'
            | '»'
            | '«'
            | '」'
            | '』'
            | '）'
            | '*'
            | '_'
    )
}

/// Whether the text ends as a sentence does.
pub fn is_punctuated(text: &str) -> bool {
    let mut text = text.trim_end_matches(|c: char| is_closer(c) && c != ']' || c.is_whitespace());
    while let Some((rest, _)) = text.strip_suffix(']').and_then(|text| text.rsplit_once('[')) {
        if text.trim_end_matches(']').ends_with(is_terminal) {
            return true;
        }
        text = rest;
    }
    text.trim_end_matches(is_closer).ends_with(is_terminal)
}

fn next_terminal(text: &str, from: usize) -> Option<usize> {
    /// The first bytes of the terminal marks.
    static LEADS: [bool; 256] = {
        let mut table = [false; 256];
        let (leads, mut index) = (b".!?\xcd\xd6\xd8\xdb\xe0\xe1\xe2\xe3\xef", 0);
        while index < leads.len() {
            table[leads[index] as usize] = true;
            index += 1;
        }
        table
    };
    // Beyond ASCII, the first byte of each terminal mark is at least 0xcd.
    let may_open = |byte: u8| (byte == b'.') | (byte == b'!') | (byte == b'?') | (byte >= 0xcd);
    let mut at = from;
    loop {
        let rest = &text.as_bytes()[at..];
        // A block without such a byte is passed in one step, which the compiler vectorizes.
        let is_plain =
            |block: &&[u8; 16]| !block.iter().fold(false, |any, &byte| any | may_open(byte));
        let plain = 16 * rest.as_chunks().0.iter().take_while(is_plain).count();
        at += plain + rest[plain..].iter().position(|&byte| LEADS[byte as usize])?;
        if text[at..].starts_with(is_terminal) {
            return Some(at);
        }
        at += 1;
    }
}

fn skip(text: &str, from: usize, matches: impl Fn(char) -> bool) -> usize {
    text.len() - text[from..].trim_start_matches(matches).len()
}

/// The end of the quotation marks, brackets and citations that belong to the sentence before `at`.
fn after_closers(text: &str, start: usize, mut at: usize) -> usize {
    let open_quote = |at: usize| {
        let sentence = &text.as_bytes()[start.max(at.saturating_sub(REACH))..at];
        sentence.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
    };
    loop {
        let rest = &text[at..];
        let gap =
            rest.len() - rest.strip_prefix([' ', '\n', '\u{a0}', '\u{202f}']).unwrap_or(rest).len();
        let end = skip(text, at + gap, is_closer);
        let closers = &text[at + gap..end];
        let ends_piece = text[end..]
            .chars()
            .next()
            .is_none_or(|c| c.is_whitespace() || c.is_ascii_punctuation());
        let closes = match closers {
            "" => false,
            "\"" if gap > 0 || !ends_piece => (gap == 0 || ends_piece) && open_quote(at),
            _ if gap > 0 => ends_piece && matches!(closers, "''" | "'" | ")" | "]" | "»" | "”"),
            _ => ends_piece || !closers.starts_with(['“', '‘', '«', '\'', '*', '_']),
        };
        let citation = rest.strip_prefix('[').map(|_| skip(text, at + 1, |c| c.is_ascii_digit()));
        at = match citation {
            _ if closes => end,
            Some(end) if end > at + 1 && text[end..].starts_with(']') => end + 1,
            _ => return at,
        };
    }
}

/// The last piece between white space, without the marks that open it.
fn last_piece(text: &str) -> &str {
    let piece = text.rsplit(char::is_whitespace).next().unwrap_or_default();
    piece.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '.')
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or_default()
}

/// Whether the dot after a short word is inside brackets that close before any other stop, as in `(vgl. Tabelle 2)`.
/// No language lists all of its abbreviations.
fn is_within_aside(before: &str, word: &str, next: &str) -> bool {
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(word.len() + 12))..];
    word.chars().count() <= 5
        && near.rfind('(') > near.rfind(')')
        && next
            .split_once(')')
            .is_some_and(|(rest, _)| rest.len() < 40 && !rest.contains(is_terminal))
}

/// `3`, `2.1` or `iv`, which number the sentence that follows.
fn is_enumerator(word: &str) -> bool {
    let number =
        word.split('.').all(|part| part.len() <= 2 && part.bytes().all(|b| b.is_ascii_digit()));
    number || word.len() <= 4 && word.bytes().all(|byte| b"IVXivx".contains(&byte))
}

/// `Yahoo!` or `Jeopardy!` in the middle of a sentence.
fn is_name_with_mark(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
}

/// `Mary asked`, after a quoted question.
fn is_attribution(next: &str) -> bool {
    let words =
        next.split_whitespace().take(3).take_while(|word| !word.starts_with(['"', '“', '`']));
    let clauses = words.filter_map(|word| word.strip_suffix(['.', ',']));
    clauses.take(1).any(|word| {
        lists::SPEECH_VERBS.english().iter().any(|verb| verb.eq_ignore_ascii_case(word))
    })
}
