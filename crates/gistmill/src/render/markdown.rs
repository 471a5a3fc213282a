//! Markdown, with a source reference after each passage.

use gistmill_core::document::fold_whitespace;
use gistmill_core::{Document, Summary};

use super::{citation, printable, reason, title};

/// A list of the passages, under the title if one document has one.
pub fn markdown(summary: &Summary, documents: &[Document]) -> String {
    let mut out = String::new();
    if let [document] = documents
        && let Some(title) = title(document)
    {
        out += &format!("# {}\n\n", escape_markdown(&title));
    }
    for passage in &summary.passages {
        out += &format!("- {}", escape_markdown(&passage.text));
        let source = citation(passage, documents, true);
        if !source.is_empty() {
            out += &format!(" *({})*", escape_markdown(&source));
        }
        if let Some(why) = &passage.explanation {
            out += &format!("\n  - {}", escape_markdown(&reason(passage, why)));
        }
        out.push('\n');
    }
    out
}

/// The text on one line, as Markdown that shows just that text.
pub fn escape_markdown(text: &str) -> String {
    let text = fold_whitespace(&printable(text));
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        let starts_block = at == 0 && "+-=".contains(c)
            || at == digits && at > 0 && ".)".contains(c) && !rest.starts_with(char::is_numeric);
        let starts_entity = c == '&' && !rest.starts_with(' ');
        if starts_block || starts_entity || "\\`*_[]<>#|~".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
