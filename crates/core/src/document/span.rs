//! Ranges of text.

/// A range of UTF-8 bytes in a document's text.
pub type Span = std::range::Range<usize>;

/// The span without white space or a byte-order mark at its ends.
pub fn trim(text: &str, span: impl Into<Span>) -> Span {
    let span = span.into();
    let blank = |c: char| c.is_whitespace() || c == '\u{feff}';
    let rest = text[span].trim_start_matches(blank);
    let start = span.end - rest.len();
    (start..start + rest.trim_end_matches(blank).len()).into()
}

/// The text with each run of white space as one space.
pub fn fold_whitespace(text: &str) -> String {
    let is_odd = |(&a, &b): (&u8, &u8)| (a.wrapping_sub(32) > 94) | (a == b' ') & (b == b' ');
    let bytes = text.as_bytes();
    // Most sentences are folded already, which a vectorized pass can tell.
    if let [b'!'..=b'~', .., b'!'..=b'~'] = bytes
        && !bytes.iter().zip(&bytes[1..]).fold(false, |odd, pair| odd | is_odd(pair))
    {
        return text.into();
    }
    let mut folded = String::with_capacity(text.len());
    for piece in text.split_whitespace() {
        if !folded.is_empty() {
            folded.push(' ');
        }
        folded.push_str(piece);
    }
    folded
}
