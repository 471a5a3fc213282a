//! Tokens as the English treebanks of Universal Dependencies have them: marks, clitics and the parts
//! of most hyphenated words stand alone. Text that is tokenized already keeps its tokens.

use std::ops::Range;

use gistmill_core::Span;
use gistmill_core::language::lists;
use gistmill_core::words::{for_each_word, is_unspaced};

const BRACKETS: [&str; 6] = ["-lrb-", "-rrb-", "-lsb-", "-rsb-", "-lcb-", "-rcb-"];
/// The most marks in a row that stay apart.
const LONGEST_RUN: usize = 32;

/// What corpora write in place of a rare word.
pub const UNKNOWN: &str = "<unk>";

/// The tokens of one sentence.
pub fn tokens(sentence: &str) -> Vec<Span> {
    let mut tokens = Vec::with_capacity(sentence.len() / 4);
    let last_word = sentence.rfind(char::is_alphanumeric).unwrap_or(0);
    for piece in sentence.split_whitespace() {
        let start = piece.as_ptr().addr() - sentence.as_ptr().addr();
        let mut push = |span: Range<usize>| {
            tokens.extend(
                (!span.is_empty())
                    .then_some(Span { start: start + span.start, end: start + span.end }),
            )
        };
        if piece.contains(is_unspaced) {
            let mut end = 0;
            let marks = |span: Range<usize>| {
                let marks = piece[span.clone()].char_indices();
                marks.map(move |(at, mark)| span.start + at..span.start + at + mark.len_utf8())
            };
            for_each_word(piece, |word| {
                marks(std::mem::replace(&mut end, word.end)..word.start)
                    .chain([word.into()])
                    .for_each(&mut push)
            });
            marks(end..piece.len()).for_each(push);
            continue;
        }
        let (mut at, last) = (0, start + piece.len() > last_word);
        while at < piece.len() {
            let end = at + next_token(&piece[at..], at == 0, last);
            let clitic = at + before_clitic(&piece[at..end]);
            push(at..clitic);
            push(clitic..end);
            at = end;
        }
    }
    if tokens.len() > LONGEST_RUN { with_runs_joined(sentence, &tokens) } else { tokens }
}

/// A long run of marks is a drawing or noise, and is one token with its spaces: each would take as long to parse as a word.
fn with_runs_joined(sentence: &str, tokens: &[Span]) -> Vec<Span> {
    let is_mark = |token: &Span| !sentence[*token].contains(char::is_alphanumeric);
    let mut joined = Vec::new();
    for run in tokens.chunk_by(|a, b| is_mark(a) && is_mark(b)) {
        match run {
            [first, .., last] if run.len() > LONGEST_RUN => {
                joined.push(Span { start: first.start, end: last.end })
            }
            _ => joined.extend_from_slice(run),
        }
    }
    joined
}

fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// A letter or digit, or an accent or vowel sign that goes with one.
fn is_wordy(c: char) -> bool {
    c.is_alphanumeric()
        || matches!(c, '#' | '_' | '\u{ad}' | '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}')
}

/// The length of the token at the start of a piece without spaces.
fn next_token(piece: &str, opens: bool, last: bool) -> usize {
    let first = piece.chars().next().unwrap_or_default();
    let rest = &piece[first.len_utf8()..];
    if piece.get(..5).is_some_and(|start| is_one_of(start, &BRACKETS)) || piece.starts_with(UNKNOWN)
    {
        return 5;
    }
    if matches!(first, '\'' | '’') && is_one_of(rest, lists::CLITICS.english()) {
        return piece.len();
    }
    if ["http://", "https://", "www."].iter().any(|scheme| piece.starts_with(scheme)) {
        return piece.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '/').len();
    }
    let signed = opens && "-+.".contains(first) && rest.starts_with(|c: char| c.is_ascii_digit());
    if !is_wordy(first) && !signed {
        let run = "-.!?*=`'".contains(first);
        return piece.len() - if run { rest.trim_start_matches(first) } else { rest }.len();
    }
    let (mut previous, mut chars) = (first, piece.char_indices().skip(1).peekable());
    while let Some((at, c)) = chars.next() {
        let next = chars.peek().map_or(' ', |&(_, next)| next);
        let numeric = previous.is_ascii_digit() && next.is_ascii_digit();
        let joins = match c {
            ',' | ':' | '/' => numeric,
            '-' => {
                next.is_alphabetic()
                    && is_one_of(&piece[..at], lists::HYPHENATED_PREFIXES.english())
            }
            '\'' | '’' | '&' | '@' => is_wordy(next),
            // Within a sentence a dot belongs to an abbreviation. The last may also, as in `U.S.`.
            '.' if !is_wordy(next) => {
                let dotted =
                    at >= 3 && piece.as_bytes()[at - 2] == b'.' && previous.is_alphabetic();
                return at + usize::from(next != '.' && (!last || dotted));
            }
            _ => c == '.' || is_wordy(c),
        };
        if !joins {
            return at;
        }
        previous = c;
    }
    piece.len()
}

/// The length of a token without its clitic: `do` of `don't`.
fn before_clitic(token: &str) -> usize {
    match token.rsplit_once(['\'', '’']) {
        Some((stem, clitic)) if is_one_of(clitic, lists::CLITICS.english()) => stem.len(),
        Some((stem, "t" | "T")) if stem.ends_with(['n', 'N']) => stem.len() - 1,
        None if token.eq_ignore_ascii_case("cannot") => 3,
        _ => token.len(),
    }
}

/// A token as models know it: in lower case, with one spelling for each mark and for all numbers.
pub fn normalize(token: &str) -> String {
    let lower = token.to_lowercase();
    let mark = match &*lower {
        "``" | "''" | "“" | "”" | "„" | "«" | "»" => "\"",
        "`" | "‘" => "'",
        "-lrb-" | "-lsb-" | "-lcb-" => "(",
        "-rrb-" | "-rsb-" | "-rcb-" => ")",
        "—" | "–" => "--",
        "…" => "...",
        "£" | "€" | "¥" => "$",
        _ if !lower.contains(|c: char| c.is_ascii_digit() || c == '#' || c == '’') => {
            return lower;
        }
        _ => "",
    };
    let mut normal = String::from(mark);
    for c in lower.chars().filter(|_| mark.is_empty()) {
        match c {
            '0'..='9' | '#' if normal.ends_with('0') => {}
            '0'..='9' | '#' => normal.push('0'),
            '’' => normal.push('\''),
            _ => normal.push(c),
        }
    }
    normal
}
