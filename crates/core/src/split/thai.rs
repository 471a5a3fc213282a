//! Thai, which ends a sentence with a space, and sets clauses and names apart in the same way.

use crate::document::{Span, trim};

/// A sentence has at least this many bytes, which is about six words.
const SHORTEST: usize = 72;
/// Words that go on with the sentence before a space.
const CONTINUING: &str = "และ หรือ แต่ ซึ่ง โดย เพื่อ ว่า ที่ จึง ก็ ของ คือ ได้ เป็น จะ กับ เพราะ เนื่องจาก \
    รวมทั้ง พร้อม เช่น กล่าว ทำให้ ให้ แล้ว ๆ ฯ";
/// Words that leave a sentence open.
const OPEN: &str = "ว่า คือ ได้แก่ เช่น และ หรือ ของ ที่ โดย กับ";

fn is_thai(c: char) -> bool {
    ('\u{e01}'..='\u{e4e}').contains(&c)
}

/// Calls `visit` with the span's parts between the spaces that end a sentence.
pub fn divide(text: &str, span: Span, mut visit: impl FnMut(Span)) {
    let mut start = span.start;
    for at in text[span].match_indices([' ', '\n']).map(|(at, _)| span.start + at) {
        let (before, after) = (&text[start..at], &text[at + 1..span.end]);
        if before.len().min(after.len()) >= SHORTEST
            && before.ends_with(is_thai)
            && after.starts_with(is_thai)
            && !OPEN.split(' ').any(|word| before.ends_with(word))
            && !CONTINUING.split_whitespace().any(|word| after.starts_with(word))
        {
            visit(trim(text, start..at));
            start = at;
        }
    }
    visit(trim(text, start..span.end));
}
